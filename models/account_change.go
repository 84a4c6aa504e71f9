package models

import (
	"cmp"
	"context"
	"errors"

	"github.com/uptrace/bun"
)

// ErrLastOperator refuses a change that would leave no one to run the installation.
var ErrLastOperator = errors.New("that would leave the installation with no operator; make someone else one first")

// SetPassword replaces a password. It ends the account's logins and sign-in links, and forgets wrong tries.
func (db *DB) SetPassword(ctx context.Context, account *Account, passwordHash string) error {
	account.PasswordHash = passwordHash
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		// This waits for a login that is being made with the old password, so that the next statement sees it.
		if _, err := tx.NewUpdate().Model(account).Column("password_hash").WherePK().Exec(ctx); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			WITH links AS (DELETE FROM account_links WHERE account_id = ?0), tries AS (DELETE FROM password_tries WHERE target = ?1)
			DELETE FROM logins WHERE account_id = ?0`, account.ID, hashToken(account.Email))
		return err
	})
}

// SetOperator says whether an account runs the installation.
func (db *DB) SetOperator(ctx context.Context, account *Account, operator bool) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if !operator {
			if err := stepDown(ctx, tx, account.ID); err != nil {
				return err
			}
		}
		account.Operator = operator
		_, err := tx.NewUpdate().Model(account).Column("operator").WherePK().Exec(ctx)
		return err
	})
}

// stepDown checks that the installation can do without an account as its operator, and ends the invitations that it made as one.
func stepDown(ctx context.Context, tx bun.Tx, accountID int32) error {
	if err := lockRoles(ctx, tx); err != nil {
		return err
	}
	if other, err := tx.NewSelect().Table("accounts").Where("operator AND id <> ?", accountID).Exists(ctx); err != nil || !other {
		return cmp.Or(err, ErrLastOperator)
	}
	_, err := tx.ExecContext(ctx, `
		DELETE FROM invitations WHERE inviter_id = ?0
		AND project_id NOT IN (SELECT project_id FROM roles WHERE account_id = ?0 AND role = 'owner')`, accountID)
	return err
}

// DeleteAccount deletes an account with its roles and logins, unless it is the last operator or a project's last owner.
func (db *DB) DeleteAccount(ctx context.Context, accountID int32) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if err := stepDown(ctx, tx, accountID); err != nil {
			return err
		}
		if last, err := ownsAlone(tx, accountID).Exists(ctx); err != nil || last {
			return cmp.Or(err, ErrLastOwner)
		}
		_, err := tx.ExecContext(ctx, "DELETE FROM accounts WHERE id = ?", accountID)
		return err
	})
}
