package models

import (
	"context"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Account is someone who may sign in to the dashboard.
type Account struct {
	bun.BaseModel `bun:"table:accounts"`

	ID    int32 `bun:",pk,autoincrement"`
	Email string
	// PasswordHash is empty where no password opens the account.
	PasswordHash string
	// Operator is set on those who run the installation: they create projects, and have an owner's rights in all.
	Operator  bool
	CreatedAt time.Time `bun:",nullzero"`
}

func normalEmail(email string) string { return strings.ToLower(strings.TrimSpace(event.Clean(email))) }

// CreateAccount makes an account. The installation's first is its operator.
func (db *DB) CreateAccount(ctx context.Context, email, passwordHash string) (*Account, error) {
	return createAccount(ctx, db, email, passwordHash)
}

func createAccount(ctx context.Context, db bun.IDB, email, passwordHash string) (*Account, error) {
	account := &Account{Email: normalEmail(email), PasswordHash: passwordHash}
	_, err := db.NewInsert().Model(account).Value("operator", "NOT EXISTS (SELECT FROM accounts)").Returning("*").Exec(ctx)
	return account, err
}

// HasAccounts reports whether set-up has been done.
func (db *DB) HasAccounts(ctx context.Context) (bool, error) {
	return db.NewSelect().Model((*Account)(nil)).Exists(ctx)
}

// AccountByEmail finds an account, in any letter case.
func (db *DB) AccountByEmail(ctx context.Context, email string) (*Account, error) {
	return db.account(ctx, "email = ?", normalEmail(email))
}

func (db *DB) account(ctx context.Context, where string, values ...any) (*Account, error) {
	account := &Account{}
	if err := db.NewSelect().Model(account).Where(where, values...).Scan(ctx); err != nil {
		return nil, err
	}
	return account, nil
}
