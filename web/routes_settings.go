package web

import (
	"net/http"
)

const settingsPages = projectPages + "/settings"

func (s *server) settingsRoutes() []route {
	return []route{
		{http.MethodGet, settingsPages, s.admin, s.pages.Settings, nil},
		{http.MethodPost, settingsPages, s.admin, s.pages.SaveSettings, nil},
		{http.MethodGet, settingsPages + "/team", s.owner, s.pages.Team, nil},
		{http.MethodPost, settingsPages + "/team", s.owner, s.pages.Invite, nil},
		{http.MethodPost, settingsPages + "/team/:id", s.owner, s.pages.ChangeRole, nil},
		{http.MethodPost, settingsPages + "/team/:id/remove", s.owner, s.pages.RemoveTeammate, nil},
		{http.MethodPost, settingsPages + "/invitations/:id/revoke", s.owner, s.pages.RevokeInvitation, nil},
		{http.MethodGet, settingsPages + "/keys", s.admin, s.pages.Keys, nil},
		{http.MethodPost, settingsPages + "/keys", s.admin, s.pages.CreateKey, nil},
		{http.MethodPost, settingsPages + "/keys/:id/revoke", s.admin, s.pages.RevokeKey, nil},
		{http.MethodGet, settingsPages + "/audit", s.admin, s.pages.AuditLog, nil},
	}
}
