package command

import (
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

func TestAccountCommands(t *testing.T) {
	a := testapp.New(t)
	operator, viewer := a.SignIn(), a.Project("clips", "UTC").SignInAs(models.Viewer)
	first, second := AccountEmail{operator.Account.Email}, AccountEmail{strings.ToUpper(viewer.Account.Email)}

	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	a.Must(err)
	os.Stdout, out = out, os.Stdout
	err = AccountResetPassword{second}.Run(t.Context(), a.App)
	os.Stdout, out = out, os.Stdout
	a.Must(errors.Join(err, out.Close()))
	printed, err := os.ReadFile(out.Name())
	a.Must(err)
	signedIn, _, _ := a.Stranger().Post("/sign-in", url.Values{"email": {second.Email}, "password": {strings.TrimSpace(string(printed))}})
	if old, _, _ := viewer.Post("/account", nil); signedIn != http.StatusSeeOther || old != http.StatusUnauthorized {
		t.Errorf("the new password gave %d, and the old login %d", signedIn, old)
	}

	if err := (AccountOperator{first, true}).Run(t.Context(), a.App); !errors.Is(err, models.ErrLastOperator) {
		t.Errorf("the last operator stepped down: %v", err)
	}
	a.Must(AccountOperator{second, false}.Run(t.Context(), a.App))
	a.Must(AccountDelete{first}.Run(t.Context(), a.App))
	if err := (AccountDelete{first}).Run(t.Context(), a.App); err == nil || !strings.Contains(err.Error(), first.Email) {
		t.Errorf("deleted twice: %v", err)
	}
}
