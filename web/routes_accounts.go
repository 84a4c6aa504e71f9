package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
)

func (s *server) accountRoutes() []route {
	accounts := handlers.NewAccounts(s.pages)
	return []route{
		{http.MethodGet, "/setup/:token", s.browser, accounts.Setup, nil},
		{http.MethodPost, "/setup/:token", s.browser, accounts.Setup, nil},
		{http.MethodGet, "/sign-in", s.browser, accounts.SignInForm, nil},
		{http.MethodPost, "/sign-in", s.browser, accounts.SignIn, nil},
		{http.MethodGet, "/sign-in/:token", s.browser, accounts.SignInByLink, nil},
		{http.MethodPost, "/sign-out", s.browser, accounts.SignOut, nil},
		{http.MethodGet, "/", s.signedIn, s.pages.Home, nil},
		{http.MethodGet, "/projects", s.signedIn, s.pages.Projects, nil},
		{http.MethodGet, "/new-project", s.operator, s.pages.NewProject, nil},
		{http.MethodPost, "/new-project", s.operator, s.pages.CreateProject, nil},
	}
}
