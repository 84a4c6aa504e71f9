package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/segmentio"
)

// ingestRoutes are those of the role ingest.
func (s *server) ingestRoutes() []route {
	assets := s.pages.Links.Assets
	return []route{
		{http.MethodPost, projectAPI + "/events", s.sendKey, s.collect.Events, handlers.DescribeEvents},
		{http.MethodPost, "/api/v1/beacon", s.publicKey, s.collect.Beacon, handlers.DescribeBeacon},
		{http.MethodGet, "/turnout.js", anyone, handlers.Script("text/javascript", assets["dist/turnout.js"]), nil},
		{http.MethodGet, "/turnout-media.js", anyone, handlers.Script("text/javascript", assets["dist/turnout-media.js"]), nil},
		{http.MethodGet, "/turnout.d.ts", anyone, handlers.Script("text/plain", assets["dist/turnout.d.ts"]), nil},

		// These check the write key themselves, since it may be in the body.
		{http.MethodPost, "/v1/track", anyone, s.collect.Segment("track", s.writeKey), nil},
		{http.MethodPost, "/v1/page", anyone, s.collect.Segment("page", s.writeKey), nil},
		{http.MethodPost, "/v1/screen", anyone, s.collect.Segment("screen", s.writeKey), nil},
		{http.MethodPost, "/v1/identify", anyone, s.collect.Segment("identify", s.writeKey), nil},
		{http.MethodPost, "/v1/alias", anyone, s.collect.Segment("alias", s.writeKey), nil},
		{http.MethodPost, "/v1/group", anyone, s.collect.Segment("group", s.writeKey), nil},
		{http.MethodPost, "/v1/batch", anyone, s.collect.Segment(segmentio.Batch, s.writeKey), nil},
		{http.MethodPost, "/v1/b", anyone, s.collect.Segment(segmentio.Batch, s.writeKey), nil},
		{http.MethodGet, "/v1/projects/:key/settings", anyone, s.collect.SegmentSettings(s.writeKey, s.pages.Links.To("v1")), nil},
	}
}

func (s *server) collectRoutes() []route {
	rules := handlers.RulesPage{Pages: s.pages, Ingester: s.app.Ingester}
	return []route{
		{http.MethodGet, projectPages + "/install", s.admin, s.pages.Install, nil},
		{http.MethodGet, projectPages + "/collecting", s.admin, s.pages.Collecting, nil},
		{http.MethodPost, projectPages + "/collecting", s.admin, s.pages.SaveCollecting, nil},
		{http.MethodPost, projectPages + "/collecting/signing-secret", s.admin, s.pages.RenewSigningSecret, nil},
		{http.MethodGet, projectPages + "/collecting/rules", s.admin, rules.Show, nil},
		{http.MethodPost, projectPages + "/collecting/rules", s.admin, rules.Submit, nil},
	}
}
