package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/turnout-analytics/turnout/internal/browsertest"
)

func TestAStudioInsideAnotherSite(t *testing.T) {
	t.Parallel()
	a, p := clips(t)
	platform := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<link rel="icon" href="data:,"><iframe src=%q width="1100" height="800"></iframe>`, a.URL+r.URL.Path+"?tz=UTC")
	}))
	defer platform.Close()
	site := strings.Replace(platform.URL, "127.0.0.1", "localhost", 1)
	link := studioLink(t, p, `{"uploader": "ann", "origin": "`+site+`"}`)

	// The driver reaches into a frame only where it shares the page's process.
	b := browsertest.New(t, chromedp.Flag("disable-site-isolation-trials", true))
	inFrame := func() chromedp.QueryOption {
		return chromedp.FromNode(browsertest.Run(b, chromedp.Nodes(chromedp.CSS("iframe")))[0])
	}
	text := func(selector string) string {
		return browsertest.Run(b, chromedp.Text(chromedp.CSS(selector), inFrame()))
	}
	b.Open(site + link)
	b.Do(chromedp.WaitReady(chromedp.CSS(".chart canvas"), inFrame()))
	if views, all := text("[data-metric=views] b"), text("body"); views != "7" || !strings.Contains(all, "South Korea") || strings.Contains(all, "Zq") {
		t.Errorf("%s views in %s", views, all)
	}
	b.Exec(`document.querySelector("iframe").onload = () => { window.followed = true }; 0`)
	b.Do(chromedp.Click(chromedp.CSS(`a[title="Morning song"]`), inFrame()))
	b.Wait("window.followed")
	b.Do(chromedp.WaitReady(chromedp.CSS("[data-panel=curve] canvas"), inFrame()))
	if title := text("h1"); title != "Morning song" || len(b.Errors()) > 0 {
		t.Errorf("opened %q, with errors %q", title, b.Errors())
	}

	for _, refused := range []string{platform.URL + link, site + "/sign-in"} {
		b.Open(refused)
		if page := text("body"); strings.Contains(page, "Your studio") || strings.Contains(page, "Password") {
			t.Errorf("%s could be framed: %s", refused, page)
		}
	}
}
