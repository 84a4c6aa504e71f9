package handlers

import (
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// Scope is how much of a project a request's pages may show. A guard decides it, and pages read nothing else.
type Scope struct {
	// Project is nil where a link opens nothing.
	Project *models.Project
	// Role is empty for those who come by a link.
	Role models.Role
	// Base is the link to the first page, under which all others lie.
	Base string
	// Nav lists the pages on offer. The dashboard serves no others.
	Nav []views.NavItem
	// Limits bound the answers given to those who come by a link, and Note tells them so.
	Limits *report.Scope
	Note   string
	// FrameAncestors are those who may embed the pages, in a Content Security Policy's terms. Default: no one.
	FrameAncestors string
}

const (
	scopeKey   = "scope"
	accountKey = "account"
)

// SetScope lets a request into a project's pages.
func SetScope(c echo.Context, scope *Scope) {
	c.Set(scopeKey, scope)
	c.SetRequest(c.Request().WithContext(WithProject(c.Request().Context(), scope.Project)))
}

// ScopeOf gives nil outside a project's pages.
func ScopeOf(c echo.Context) *Scope {
	scope, _ := c.Get(scopeKey).(*Scope)
	return scope
}

// SetAccount records who is signed in.
func SetAccount(c echo.Context, account *models.Account) { c.Set(accountKey, account) }

// AccountOf gives nil where no one is signed in.
func AccountOf(c echo.Context) *models.Account {
	account, _ := c.Get(accountKey).(*models.Account)
	return account
}
