package command

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/models"
)

// Account groups the commands on accounts.
type Account struct {
	ResetPassword AccountResetPassword `cmd:"" help:"Give an account a new password, print it, and sign the account out everywhere."`
	Operator      AccountOperator      `cmd:"" help:"Let an account create projects and own all of them."`
	Delete        AccountDelete        `cmd:"" help:"Delete an account."`
}

// AccountEmail is the argument that names an account.
type AccountEmail struct {
	Email string `arg:"" help:"The account's email."`
}

func (c AccountEmail) find(ctx context.Context, a *app.App) (*models.Account, error) {
	account, err := a.DB.AccountByEmail(ctx, c.Email)
	if errors.Is(err, models.ErrNotFound) {
		return nil, fmt.Errorf("there is no account %q", c.Email)
	}
	return account, err
}

// AccountResetPassword makes the password up, so that none passes through a shell's history.
type AccountResetPassword struct{ AccountEmail }

// Run prints the password.
func (c AccountResetPassword) Run(ctx context.Context, a *app.App) error {
	account, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	chosen := strings.ToLower(rand.Text())
	if err := a.DB.SetPassword(ctx, account, password.Hash(chosen)); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "The new password of %s, to be changed on the Account page:\n", account.Email)
	_, err = fmt.Println(chosen)
	return err
}

// AccountOperator makes or unmakes an operator.
type AccountOperator struct {
	AccountEmail
	Revoke bool `env:"-" help:"Take that right away instead."`
}

// Run refuses to unmake the last operator.
func (c AccountOperator) Run(ctx context.Context, a *app.App) error {
	account, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	return a.DB.SetOperator(ctx, account, !c.Revoke)
}

// AccountDelete deletes an account.
type AccountDelete struct{ AccountEmail }

// Run refuses to delete the last operator, or a project's last owner.
func (c AccountDelete) Run(ctx context.Context, a *app.App) error {
	account, err := c.find(ctx, a)
	if err != nil {
		return err
	}
	return a.DB.DeleteAccount(ctx, account.ID)
}
