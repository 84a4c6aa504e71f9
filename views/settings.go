package views

import (
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

// MaxNameLength bounds, in characters, the name of a project, key or link.
const MaxNameLength = 100

// settingsTab is one page of a project's settings. Its path lies under the project's first page, and its label is a message.
type settingsTab struct {
	path, label string
	needs       models.Role
}

// settingsTabs lists the settings that the account may open.
func (f *Frame) settingsTabs() []settingsTab {
	return slices.DeleteFunc([]settingsTab{
		{"settings", "settings.general", models.Admin},
		{"collecting", "nav.collecting", models.Admin},
		{"collecting/rules", "rules.title", models.Admin},
		{"catalogue", "catalogue.title", models.Admin},
		{"settings/team", "team.title", models.Owner},
		{"settings/keys", "keys.title", models.Admin},
		{"settings/links", "share.title", models.Admin},
		{"export", "export.title", models.Admin},
		{"webhooks", "webhooks.title", models.Admin},
		{"data", "nav.data", models.Admin},
		{"storage", "storage.title", models.Admin},
		{"settings/audit", "audit_log.title", models.Admin},
	}, func(tab settingsTab) bool { return !f.Role.AtLeast(tab.needs) })
}

// settingsPath gives the path of the tab that the page lies under, or "".
func (f *Frame) settingsPath() (path string) {
	for _, tab := range f.settingsTabs() {
		if len(tab.path) > len(path) && strings.HasPrefix(f.URL.Path+"/", f.Base+"/"+tab.path+"/") {
			path = tab.path
		}
	}
	return path
}

// stamp writes an instant to the minute, in the project's zone.
func (f *Frame) stamp(t time.Time) string { return t.In(f.Project.Zone).Format("2006-01-02 15:04") }

// actionName words an action of the audit log.
func (f *Frame) actionName(action string) string {
	if f.Has("audit." + action) {
		return f.T("audit." + action)
	}
	return action
}
