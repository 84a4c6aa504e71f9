package dashboard_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

var (
	benchEvents = flag.Int("events", 200_000, "the size of the community that BenchmarkPages reads")
	benchData   = flag.String("data", "", "a data folder that keeps that community between runs")
)

// BenchmarkPages times each page with all its cards, from the request to the last byte over loopback, with warm caches.
// "filtered" tests sessions. "mixed" tests the member and the content of every event, and may leave a panel empty.
// The page of one piece of content, category or creator is that of the most watched.
func BenchmarkPages(b *testing.B) {
	a := testapp.New(b, func(s *app.Settings) { s.Data = *benchData })
	options := community.Options{Seed: 1, Events: *benchEvents, End: time.Date(2026, 9, 20, 12, 0, 0, 0, time.UTC)}
	slug := fmt.Sprint("bench-", options.Events)
	loaded := filepath.Join(cmp.Or(*benchData, b.TempDir()), slug+".loaded")
	if _, err := os.Stat(loaded); errors.Is(err, fs.ErrNotExist) {
		a.Project(slug, "Asia/Seoul").Populate(options)
		a.Must(os.WriteFile(loaded, nil, 0o600))
	}
	a.SetNow(options.End)
	v := a.SignIn()

	run := func(name, link string, filters map[string]string) {
		for _, span := range []string{"365d", "30d"} {
			for _, narrowing := range []string{"all", "filtered", "mixed"} {
				b.Run(name+"/"+span+"/"+narrowing, func(b *testing.B) {
					link := link + "&range=" + span + filters[narrowing]
					if page := v.Page(link); strings.Contains(page, `class="empty`) && name != "live" && narrowing != "mixed" {
						b.Fatalf("%s has a failed or empty panel", link)
					}
					for b.Loop() {
						if status, _, _ := v.Get(link, "Accept-Encoding", "gzip"); status != http.StatusOK {
							b.Fatal(status)
						}
					}
					b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/page")
				})
			}
		}
	}
	for _, page := range dashboard.Pages() {
		name, link := cmp.Or(page.Path, "overview"), path.Join("/projects", slug, page.Path)+"?tz=Asia/Seoul"
		filters := map[string]string{"filtered": "&is.country=KR&is.device=Mobile", "mixed": "&is.member.plan=free&not.category=Music"}
		if name == "members" { // its counts take no others
			filters["filtered"] = "&is.member.gender=female&is.member.region=Seoul"
			filters["mixed"] = "&is.member.plan=free"
		}
		run(name, link, filters)
		if page.Subject != "" {
			leader := readCSV(b, v, link+"&csv=top."+page.Subject)[1][0]
			run(page.Subject+"-detail", link+"&id="+url.QueryEscape(leader), filters)
		}
	}
}
