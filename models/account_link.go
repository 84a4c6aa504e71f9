package models

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/uptrace/bun"
)

// CreateSetupLink gives the token of a link that creates the first account.
func (db *DB) CreateSetupLink(ctx context.Context, expires time.Time) (string, error) {
	return db.createLink(ctx, nil, expires)
}

// CreateSignInLink gives the token of a link that signs an account in, as often as it is opened.
func (db *DB) CreateSignInLink(ctx context.Context, accountID int32, expires time.Time) (string, error) {
	return db.createLink(ctx, &accountID, expires)
}

func (db *DB) createLink(ctx context.Context, accountID *int32, expires time.Time) (string, error) {
	token := rand.Text()
	_, err := db.ExecContext(ctx, "INSERT INTO account_links (hash, account_id, expires_at) VALUES (?, ?, ?)", hashToken(token), accountID, expires)
	return token, err
}

// AccountBySignInLink finds the account that a link signs in.
func (db *DB) AccountBySignInLink(ctx context.Context, token string, now time.Time) (*Account, error) {
	return db.account(ctx, "id = (SELECT account_id FROM account_links WHERE hash = ? AND expires_at > ?)", hashToken(token), now)
}

// SetupLinkWorks reports whether SetUp would take the token.
func (db *DB) SetupLinkWorks(ctx context.Context, token string, now time.Time) (bool, error) {
	return db.NewSelect().Table("account_links").
		Where("hash = ? AND account_id IS NULL AND expires_at > ? AND NOT EXISTS (SELECT FROM accounts)", hashToken(token), now).Exists(ctx)
}

// SetUp creates the first account and ends every set-up link. A token that does not work gives ErrNotFound.
func (db *DB) SetUp(ctx context.Context, token, email, passwordHash string, now time.Time) (account *Account, err error) {
	err = db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		// Of two who set up at once, the second waits here and then finds no link.
		var works []bool
		err := tx.NewRaw(`
			DELETE FROM account_links WHERE account_id IS NULL AND NOT EXISTS (SELECT FROM accounts)
			RETURNING hash = ? AND expires_at > ?`, hashToken(token), now).Scan(ctx, &works)
		if err != nil {
			return err
		}
		if !slices.Contains(works, true) {
			return ErrNotFound
		}
		account, err = createAccount(ctx, tx, email, passwordHash)
		return err
	})
	return account, err
}
