package web

import (
	"net/http"

	"github.com/turnout-analytics/turnout/handlers"
	"github.com/turnout-analytics/turnout/internal/segmentio"
	"github.com/turnout-analytics/turnout/static"
)

func (s *server) collectRoutes() []route {
	return []route{
		{http.MethodPost, projectAPI + "/events", s.secretKey, s.collect.Events, handlers.DescribeEvents},
		{http.MethodPost, "/api/v1/beacon", s.publicKey, s.collect.Beacon, handlers.DescribeBeacon},
		{http.MethodGet, "/turnout.js", anyone, handlers.Script("text/javascript", static.Tracker), nil},
		{http.MethodGet, "/turnout-media.js", anyone, handlers.Script("text/javascript", static.MediaTracker), nil},
		{http.MethodGet, "/turnout.d.ts", anyone, handlers.Script("text/plain", static.TrackerTypes), nil},

		// These check the write key themselves, since it may be in the body.
		{http.MethodPost, "/v1/track", anyone, s.collect.Segment("track", s.writeKey), nil},
		{http.MethodPost, "/v1/page", anyone, s.collect.Segment("page", s.writeKey), nil},
		{http.MethodPost, "/v1/screen", anyone, s.collect.Segment("screen", s.writeKey), nil},
		{http.MethodPost, "/v1/identify", anyone, s.collect.Segment("identify", s.writeKey), nil},
		{http.MethodPost, "/v1/alias", anyone, s.collect.Segment("alias", s.writeKey), nil},
		{http.MethodPost, "/v1/group", anyone, s.collect.Segment("group", s.writeKey), nil},
		{http.MethodPost, "/v1/batch", anyone, s.collect.Segment(segmentio.Batch, s.writeKey), nil},
		{http.MethodPost, "/v1/b", anyone, s.collect.Segment(segmentio.Batch, s.writeKey), nil},
		{http.MethodGet, "/v1/projects/:key/settings", anyone, s.collect.SegmentSettings(s.writeKey), nil},
	}
}
