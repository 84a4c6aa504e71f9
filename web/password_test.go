package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/password"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

const email, secret = "owner@example.com", "the first password"

func signIn(t *testing.T, a *testapp.App, typed string) *testapp.Visitor {
	t.Helper()
	v := a.Stranger()
	submit(t, v, http.StatusSeeOther, "/sign-in", "email", email, "password", typed)
	return v
}

func TestChangingAPasswordAndRevokingLogins(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	_, err := a.DB.CreateAccount(t.Context(), email, password.Hash(secret))
	a.Must(err)
	here, lost := signIn(t, a, secret), signIn(t, a, secret)
	revoke := find(t, here.Page("/account"), `/account/logins/\d+/revoke`)
	submit(t, a.SignIn(), http.StatusSeeOther, revoke)
	expect(t, lost, http.StatusOK, "/account")
	submit(t, here, http.StatusSeeOther, revoke)
	expect(t, lost, http.StatusSeeOther, "/account")

	elsewhere, korean := signIn(t, a, secret), strings.Repeat("긴암호다", 20)
	submit(t, here, http.StatusBadRequest, "/account", "password", "a wrong guess", "chosen", korean)
	submit(t, here, http.StatusBadRequest, "/account", "password", secret, "chosen", "short")
	submit(t, here, http.StatusSeeOther, "/account", "password", secret, "chosen", korean)
	expect(t, here, http.StatusOK, "/account")
	expect(t, elsewhere, http.StatusSeeOther, "/account")
	submit(t, a.Stranger(), http.StatusUnauthorized, "/sign-in", "email", email, "password", secret)

	_, header, _ := a.Stranger().Post("/sign-in", url.Values{"email": {email}, "password": {korean}}, "X-Forwarded-Proto", "https")
	shows(t, header.Get("Set-Cookie"), "HttpOnly", "Secure", "SameSite=Lax")
}

func TestADeletedAccountsCookie(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	operator := a.SignIn()
	shows(t, submit(t, operator, http.StatusBadRequest, "/account/delete"), "only operator")
	admin := a.Project("clips", "UTC").SignInAs(models.Admin)
	cookie := admin.Cookie
	submit(t, admin, http.StatusSeeOther, "/account/delete")
	admin.Cookie = cookie
	submit(t, admin, http.StatusUnauthorized, settings+"/keys", "name", "Mine", "scope", "admin")
}

func TestSignInIsThrottled(t *testing.T) {
	t.Parallel()
	a := testapp.New(t, func(s *app.Settings) { s.TrustedProxies = []string{"127.0.0.1"} })
	_, err := a.DB.CreateAccount(t.Context(), email, password.Hash(secret))
	a.Must(err)
	try := func(email, typed, from string) int {
		status, _, _ := a.Stranger().Post("/sign-in", url.Values{"email": {email}, "password": {typed}}, "X-Forwarded-For", from)
		return status
	}
	var guesses sync.WaitGroup
	var checked atomic.Int32
	for i := range 25 {
		guesses.Go(func() {
			if try(email, "guess", fmt.Sprint("2001:db8::", i)) != http.StatusTooManyRequests {
				checked.Add(1)
			}
		})
	}
	guesses.Wait()
	for checked.Load() <= 10 && try(" OWNER@example.com", "guess", "2001:db8::1") == http.StatusUnauthorized {
		checked.Add(1)
	}
	if checked.Load() != 10 {
		t.Errorf("%d guesses from one network were checked", checked.Load())
	}
	if same, other := try(email, secret, "2001:db8::1"), try(email, secret, "203.0.113.7"); same != http.StatusTooManyRequests || other != http.StatusSeeOther {
		t.Errorf("the right password gave the guesser %d, and the owner %d", same, other)
	}
	a.SetNow(time.Now().Add(models.TryWindow))
	if status := try(email, secret, "2001:db8::1"); status != http.StatusSeeOther {
		t.Errorf("after the wait: %d", status)
	}
}
