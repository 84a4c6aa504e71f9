package models

import (
	"context"
	"crypto/rand"
	"time"
)

// LoginLifetime is how long a browser stays signed in.
const LoginLifetime = 30 * 24 * time.Hour

// CreateLogin signs an account in, and gives the token for its cookie.
func (db *DB) CreateLogin(ctx context.Context, accountID int32, now time.Time) (string, error) {
	token := rand.Text()
	_, err := db.ExecContext(ctx, `
		WITH expired AS (DELETE FROM logins WHERE expires_at <= ?)
		INSERT INTO logins (hash, account_id, expires_at) VALUES (?, ?, ?)`, now, hashToken(token), accountID, now.Add(LoginLifetime))
	return token, err
}

// AccountByLogin finds the account that a cookie's token signs in.
func (db *DB) AccountByLogin(ctx context.Context, token string, now time.Time) (*Account, error) {
	return db.account(ctx, "id = (SELECT account_id FROM logins WHERE hash = ? AND expires_at > ?)", hashToken(token), now)
}

// DeleteLogin revokes a token.
func (db *DB) DeleteLogin(ctx context.Context, token string) error {
	_, err := db.ExecContext(ctx, "DELETE FROM logins WHERE hash = ?", hashToken(token))
	return err
}
