package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Own shows one's own account.
func (h *Accounts) Own(c echo.Context) error { return h.showOwn(c, "") }

func (h *Accounts) showOwn(c echo.Context, problem string) error {
	logins, err := h.DB.Logins(c.Request().Context(), AccountOf(c).ID, cookieValue(c, LoginCookie), h.Now())
	if err != nil {
		return err
	}
	return h.Render(c, statusFor(problem), views.OwnAccount(h.Frame(c), logins, problem))
}

// confirmed runs a change once the account's password, if it has one, has been typed again.
func (h *Accounts) confirmed(c echo.Context, change func(*models.Account) error) error {
	account := AccountOf(c)
	if account.PasswordHash != "" {
		if right, err := h.passwordIsRight(c, account.Email, account.PasswordHash); err != nil {
			return err
		} else if !right {
			return h.showOwn(c, h.Frame(c).T("account.wrong_password"))
		}
	}
	return change(account)
}

// ChangePassword also signs all other browsers out.
func (h *Accounts) ChangePassword(c echo.Context) error {
	chosen := c.FormValue("chosen")
	if problem := checkPassword(h.Frame(c), chosen); problem != "" {
		return h.showOwn(c, problem)
	}
	return h.confirmed(c, func(account *models.Account) error {
		if err := h.DB.SetPassword(c.Request().Context(), account, password.Hash(chosen)); err != nil {
			return err
		}
		return h.logIn(c, account, h.Links.To("account")+"?saved")
	})
}

// RevokeLogin signs one of the account's browsers out.
func (h *Accounts) RevokeLogin(c echo.Context) error {
	if err := h.DB.RevokeLogin(c.Request().Context(), AccountOf(c).ID, int64(recordID(c))); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, h.Links.To("account"))
}

// DeleteOwn deletes one's own account.
func (h *Accounts) DeleteOwn(c echo.Context) error {
	return h.confirmed(c, func(account *models.Account) error {
		switch err := h.DB.DeleteAccount(c.Request().Context(), account.ID); {
		case errors.Is(err, models.ErrLastOwner):
			return h.showOwn(c, h.Frame(c).T("team.last_owner"))
		case errors.Is(err, models.ErrLastOperator):
			return h.showOwn(c, h.Frame(c).T("account.last_operator"))
		case err != nil:
			return err
		}
		return h.SignOut(c)
	})
}
