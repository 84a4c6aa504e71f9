// Package views renders pages: templ components, and the charts in them.
package views

import (
	"net/url"

	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/models"
)

// Frame is what surrounds a page's own content: who is looking, in what language, and where they can go.
type Frame struct {
	*locale.Locale
	Links
	Languages []*locale.Locale
	// URL is the page's own path and query, as the browser sees them.
	URL url.URL
	// Account is nil where no one is signed in, and Project outside a project.
	Account *models.Account
	Project *models.Project
	// Role is the account's in the project. It is empty for those who come by a link.
	Role models.Role
	// Base is the link to the project's first page, and Nav its pages.
	Base string
	Nav  []NavItem
	// Note says what a link's pages leave out.
	Note string
	// Carried is the query that the dashboard's navigation keeps from page to page.
	Carried url.Values
	// OneAddress warns that all beacons seem to come from one private address.
	OneAddress bool
}

// In gives the link to one of the project's pages.
func (f *Frame) In(steps ...string) string { return join(f.Base, steps) }

func (f *Frame) inLanguage(l *locale.Locale) string {
	query := f.URL.Query()
	query.Set("lang", l.Tag.String())
	return WithQuery(f.URL.EscapedPath(), query)
}
