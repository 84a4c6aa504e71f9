package views

import "strings"

// NavItem is one entry in a project's navigation.
type NavItem struct {
	// Path is the page's under the project's first page, Label a message, and Icon one of Icon's names.
	Path, Label, Icon string
	// Manages is set on pages that change the project, as against those that report on it.
	Manages bool
}

// Navigation lists a project's pages in order.
func Navigation() []NavItem {
	return []NavItem{
		{Path: "", Label: "nav.overview", Icon: "overview"},
		{Path: "audience", Label: "nav.audience", Icon: "globe"},
		{Path: "members", Label: "nav.members", Icon: "people"},
		{Path: "retention", Label: "nav.retention", Icon: "return"},
		{Path: "content", Label: "nav.content", Icon: "play"},
		{Path: "categories", Label: "nav.categories", Icon: "folder"},
		{Path: "creators", Label: "nav.creators", Icon: "person"},
		{Path: "live", Label: "nav.live", Icon: "pulse"},
		{Path: "events", Label: "nav.events", Icon: "search"},
		{Path: "funnels", Label: "nav.funnels", Icon: "funnel"},
		{Path: "reports", Label: "nav.reports", Icon: "bars"},
		{Path: "console", Label: "nav.console", Icon: "terminal"},
		{Path: "library", Label: "nav.library", Icon: "list", Manages: true},
		{Path: "install", Label: "nav.install", Icon: "code", Manages: true},
		{Path: "imports", Label: "nav.imports", Icon: "upload", Manages: true},
		{Path: "syncs", Label: "nav.syncs", Icon: "database", Manages: true},
		{Path: "quality", Label: "quality.title", Icon: "check", Manages: true},
		{Path: "settings", Label: "nav.settings", Icon: "settings", Manages: true},
	}
}

func (f *Frame) navLink(item NavItem) string {
	if item.Manages {
		return f.In(item.Path)
	}
	return WithQuery(f.In(item.Path), f.Carried)
}

func (f *Frame) isAt(item NavItem) bool {
	if f.settingsPath() != "" {
		return item.Path == "settings"
	}
	step, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(f.URL.EscapedPath(), f.Base), "/"), "/")
	return step == item.Path
}
