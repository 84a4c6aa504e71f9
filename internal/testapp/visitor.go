package testapp

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"time"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/models"
)

// Visitor asks for pages as a browser would, but follows no redirect.
type Visitor struct {
	// Account is nil for a stranger.
	Account *models.Account
	// Cookie is the Cookie header that it sends.
	Cookie string

	app *App
}

// Stranger gives a visitor who is not signed in.
func (a *App) Stranger() *Visitor { return &Visitor{app: a} }

// SignIn gives a visitor who is signed in to a new operator's account, and so may do everything.
func (a *App) SignIn() *Visitor {
	a.t.Helper()
	return a.signIn(true)
}

// SignInAs gives a visitor who is signed in to a new account that has a role in this project alone.
func (p *Project) SignInAs(role models.Role) *Visitor {
	p.app.t.Helper()
	v := p.app.signIn(false)
	p.app.Must(p.app.DB.Grant(p.app.t.Context(), p.ID, v.Account.ID, role))
	return v
}

// Key makes another secret key.
func (p *Project) Key(scope models.KeyScope) string {
	p.app.t.Helper()
	key, err := p.app.DB.CreateKey(p.app.t.Context(), p.ID, string(scope), scope)
	p.app.Must(err)
	return key
}

func (a *App) signIn(operator bool) *Visitor {
	a.t.Helper()
	if exist, err := a.DB.HasAccounts(a.t.Context()); !exist && !operator {
		a.Must(err)
		a.signIn(true) // the first account is always an operator's
	}
	account, err := a.DB.CreateAccount(a.t.Context(), rand.Text()[:6]+"@example.com", "")
	a.Must(err)
	a.Must(a.DB.SetOperator(a.t.Context(), account, operator))
	token, err := a.DB.CreateLogin(a.t.Context(), account, "", a.Now())
	a.Must(err)
	return &Visitor{account, handlers.LoginCookie + "=" + token, a}
}

// Link gives a URL that signs a real browser in to the visitor's account, and leads on to a path.
func (v *Visitor) Link(path string) string {
	v.app.t.Helper()
	token, err := v.app.DB.CreateSignInLink(v.app.t.Context(), v.Account.ID, v.app.Now().Add(time.Hour))
	v.app.Must(err)
	return v.app.URL + "/sign-in/" + token + "?next=" + url.QueryEscape(path)
}

// Get asks for a page. Headers come as names and values in turn.
func (v *Visitor) Get(path string, headers ...string) (status int, header http.Header, page string) {
	v.app.t.Helper()
	return v.call(http.MethodGet, path, nil, headers)
}

// Post sends a form.
func (v *Visitor) Post(path string, form url.Values, headers ...string) (status int, header http.Header, page string) {
	v.app.t.Helper()
	return v.call(http.MethodPost, path, form.Encode(), append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...))
}

// Page asks for a page, and fails the test unless it comes.
func (v *Visitor) Page(path string, headers ...string) string {
	v.app.t.Helper()
	status, _, page := v.Get(path, headers...)
	if status != http.StatusOK {
		v.app.t.Fatalf("%s: %d %s", path, status, page)
	}
	return page
}

func (v *Visitor) call(method, path string, body any, headers []string) (int, http.Header, string) {
	v.app.t.Helper()
	status, header, page := v.app.Call(method, path, body, append([]string{"Accept", "text/html", "Cookie", v.Cookie}, headers...)...)
	return status, header, string(page)
}
