package models

import (
	"context"
	"crypto/rand"
	"time"
)

// LoginLifetime is how long a browser stays signed in.
const LoginLifetime = 30 * 24 * time.Hour

// Login is one browser that is signed in.
type Login struct {
	ID        int64
	Device    string
	CreatedAt time.Time
	// Current is set on the one that asks.
	Current bool
}

// CreateLogin signs an account in on a device, and gives the token for its cookie.
// It gives ErrNotFound if the password has changed since the account was read.
func (db *DB) CreateLogin(ctx context.Context, account *Account, device string, now time.Time) (string, error) {
	var id int64
	token := rand.Text()
	err := db.NewRaw(`
		WITH expired AS (DELETE FROM logins WHERE expires_at <= ?0)
		INSERT INTO logins (hash, account_id, device, created_at, expires_at)
		SELECT ?1, id, ?2, ?0, ?3 FROM accounts WHERE id = ?4 AND password_hash = ?5 FOR SHARE
		RETURNING id`, now, hashToken(token), device, now.Add(LoginLifetime), account.ID, account.PasswordHash).Scan(ctx, &id)
	return token, err
}

// AccountByLogin finds the account that a cookie's token signs in.
func (db *DB) AccountByLogin(ctx context.Context, token string, now time.Time) (*Account, error) {
	return db.account(ctx, "id = (SELECT account_id FROM logins WHERE hash = ? AND expires_at > ?)", hashToken(token), now)
}

// Logins lists an account's logins: the one with the token, then the newest.
func (db *DB) Logins(ctx context.Context, accountID int32, token string, now time.Time) (logins []Login, err error) {
	err = db.NewRaw(`
		SELECT id, device, created_at, hash = ? AS current FROM logins WHERE account_id = ? AND expires_at > ?
		ORDER BY current DESC, id DESC`, hashToken(token), accountID, now).Scan(ctx, &logins)
	return logins, err
}

// DeleteLogin revokes a token.
func (db *DB) DeleteLogin(ctx context.Context, token string) error {
	_, err := db.ExecContext(ctx, "DELETE FROM logins WHERE hash = ?", hashToken(token))
	return err
}

// RevokeLogin signs one of an account's browsers out.
func (db *DB) RevokeLogin(ctx context.Context, accountID int32, id int64) error {
	_, err := db.ExecContext(ctx, "DELETE FROM logins WHERE account_id = ? AND id = ?", accountID, id)
	return err
}
