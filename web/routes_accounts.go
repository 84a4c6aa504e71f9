package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
)

func (s *server) accountRoutes(accounts *handlers.Accounts) []route {
	return []route{
		{http.MethodGet, "/setup/:token", s.browser, accounts.Setup, nil},
		{http.MethodPost, "/setup/:token", s.browser, accounts.Setup, nil},
		{http.MethodGet, "/sign-in", s.browser, accounts.SignInForm, nil},
		{http.MethodPost, "/sign-in", s.browser, accounts.SignIn, nil},
		{http.MethodGet, "/sign-in/:token", s.browser, accounts.SignInByLink, nil},
		{http.MethodPost, "/sign-out", s.browser, accounts.SignOut, nil},
		{http.MethodGet, "/join/:token", s.browser, accounts.Join, nil},
		{http.MethodPost, "/join/:token", s.browser, accounts.Join, nil},
		{http.MethodGet, "/account", s.signedIn, accounts.Own, nil},
		{http.MethodPost, "/account", s.signedIn, accounts.ChangePassword, nil},
		{http.MethodPost, "/account/logins/:id/revoke", s.signedIn, accounts.RevokeLogin, nil},
		{http.MethodPost, "/account/delete", s.signedIn, accounts.DeleteOwn, nil},
		{http.MethodGet, "/", s.signedIn, s.pages.Home, nil},
		{http.MethodGet, "/projects", s.signedIn, s.pages.Projects, nil},
		{http.MethodGet, "/new-project", s.operator, s.pages.NewProject, nil},
		{http.MethodPost, "/new-project", s.operator, s.pages.CreateProject, nil},
	}
}
