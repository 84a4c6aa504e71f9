package handlers_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/web"
)

// BenchmarkBeacon gives the time per beacon of one page view, from the router to its commit, with many browsers at once.
func BenchmarkBeacon(b *testing.B) {
	const fiveRules = "drop if page starts_with /admin\ndrop if ip in 192.0.2.0/24\nremove email\nhash visitor\nthrottle 1000 per 1s by visitor"
	for _, variant := range []struct{ name, idField, rules string }{
		{"plain", "visitor", ""}, {"cookieless", "other", ""}, {"rules", "visitor", fiveRules},
	} {
		b.Run(variant.name, func(b *testing.B) {
			a := testapp.New(b, func(s *app.Settings) { s.BeaconLimit = 30_000 })
			project, router := a.Project("site", "Asia/Seoul"), web.New(a.App)
			a.Must(a.DB.SaveIngestRules(b.Context(), project.ID, variant.rules))
			var sent atomic.Int64
			send := func() {
				n := sent.Add(1)
				body := fmt.Sprintf(`[{"event_type":"page-view","event_id":"e%d",%q:"v%d","url":"https://example.com/watch/%d?utm_source=mail",`+
					`"language":"ko-KR","browser_timezone":"Asia/Seoul","referrer":"https://search.naver.com/","age_ms":500}]`, n, variant.idField, n%5000, n%300)
				request, _ := http.NewRequestWithContext(b.Context(), http.MethodPost, "/api/v1/beacon?key="+project.PublicKey, strings.NewReader(body))
				request.RemoteAddr = fmt.Sprintf("198.18.%d.%d:1", n%20, n%251)
				request.Header.Set("User-Agent", browsertest.UserAgent)
				reply := httptest.NewRecorder()
				if router.ServeHTTP(reply, request); !strings.HasPrefix(reply.Body.String(), `{"accepted":1,`) {
					b.Error(reply.Body)
				}
			}
			send()
			b.SetParallelism(128)
			b.ReportAllocs()
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					send()
				}
			})
		})
	}
}
