package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/web"
)

const base = "/stats/of.ours/"

func underBase(s *app.Settings) { s.BasePath = base }

// crawler visits each kind of page once, and fails the test on whatever leads out of the base path.
type crawler struct {
	t       *testing.T
	visitor *testapp.Visitor
	seen    map[string]bool
	pages   []*url.URL
	forms   []*form
}

type form struct {
	action *url.URL
	values url.Values
}

// resolve gives a link on a page as a URL, or nil if it is to another host.
func (c *crawler) resolve(page *url.URL, link string) *url.URL {
	target, err := page.Parse(link)
	if err != nil || target.Host != page.Host {
		return nil
	}
	if !strings.HasPrefix(target.Path, base) || strings.Count(target.Path, base) > 1 {
		c.t.Errorf("%s leads to %s", page.RequestURI(), link)
		return nil
	}
	return target
}

// first reports whether a request is the first with its path and its set of parameters, filters and ranges aside.
func (c *crawler) first(method string, target *url.URL) bool {
	kind := method + target.Path
	for _, name := range []string{"view", "pick", "download", "csv"} {
		if target.Query().Has(name) {
			kind += " " + name
		}
	}
	defer func() { c.seen[kind] = true }()
	return !c.seen[kind]
}

func (c *crawler) follow(page *url.URL, link string) {
	if target := c.resolve(page, link); target != nil && c.first(http.MethodGet, target) {
		c.pages = append(c.pages, target)
	}
}

func (c *crawler) read(page *url.URL, status int, header http.Header, body string) {
	if status >= http.StatusInternalServerError {
		c.t.Errorf("%s: %d", page.RequestURI(), status)
	}
	if location := header.Get("Location"); location != "" {
		c.follow(page, location)
	}
	for _, cookie := range (&http.Response{Header: header}).Cookies() {
		c.resolve(page, cookie.Path)
	}
	links := regexp.MustCompile(regexp.QuoteMeta(page.Host) + `(/[\w./-]*)`) // whole addresses, as in snippets
	if strings.HasPrefix(header.Get("Content-Type"), "text/css") {
		links = regexp.MustCompile(`url\(["']?(/[^"')]*)`)
	}
	for _, match := range links.FindAllStringSubmatch(body, -1) {
		c.resolve(page, strings.TrimSuffix(match[1], "/")+"/")
	}
	if strings.HasPrefix(header.Get("Content-Type"), "text/html") {
		c.readTags(page, html.NewTokenizer(strings.NewReader(body)))
	}
}

func (c *crawler) readTags(page *url.URL, tags *html.Tokenizer) {
	open := &form{values: url.Values{}}
	for tags.Next() != html.ErrorToken {
		tag, attributes := tags.Token(), map[string]string{}
		for _, attribute := range tag.Attr {
			attributes[attribute.Key] = attribute.Val
			switch isData := strings.HasPrefix(attribute.Key, "data-") && strings.HasPrefix(attribute.Val, "/"); {
			case attribute.Key == "href" || attribute.Key == "src":
				c.follow(page, attribute.Val)
			case attribute.Key == "action" || attribute.Key == "formaction" || isData:
				c.resolve(page, attribute.Val)
			}
		}
		if tag.Data == "form" && attributes["method"] == "post" {
			open = &form{c.resolve(page, attributes["action"]), url.Values{}}
			if open.action != nil && c.first(http.MethodPost, open.action) {
				c.forms = append(c.forms, open)
			}
		} else if name := attributes["name"]; name != "" && !open.values.Has(name) {
			open.values.Set(name, attributes["value"])
		}
	}
}

func (c *crawler) drain() {
	for len(c.pages) > 0 {
		page := c.pages[0]
		c.pages = c.pages[1:]
		status, header, body := c.visitor.Get(page.RequestURI())
		c.read(page, status, header, body)
	}
}

func TestNothingLeadsOutOfTheBasePath(t *testing.T) {
	t.Parallel()
	plain, p := clips(t)
	a := plain.Beside(underBase)
	p = p.Through(a)
	share, studio := shareLink(t, p), studioLink(t, p, `{"uploader": "ann"}`)
	home, err := url.Parse(a.URL + base)
	a.Must(err)
	fill := strings.NewReplacer(":slug", "clips", "/share/:share", share, "/studio/:studio", strings.TrimPrefix(studio, a.Settings.Root()))

	for _, visitor := range []*testapp.Visitor{a.Stranger(), a.SignIn()} {
		c := &crawler{t: t, visitor: visitor, seen: map[string]bool{}}
		c.follow(home, studio)
		c.follow(home, "sign-in?lang=ko&next=/outside")
		// The route table finds the pages that nothing links to.
		for _, r := range web.GuardsOnly(a.App).Routes() {
			linked := strings.HasPrefix(r.Path, "/share/") || strings.HasPrefix(r.Path, "/studio/")
			if r.Method == http.MethodGet && !strings.HasPrefix(r.Path, "/api/") && (!linked || visitor.Account == nil) {
				c.follow(home, "."+parameter.ReplaceAllString(fill.Replace(r.Path), "1"))
			}
		}
		c.drain()
		// Forms go last, and last of all those that end the login.
		forms := slices.Clone(c.forms)
		ends := func(f *form) int {
			return strings.Count(f.action.Path, "sign-out") + strings.Count(f.action.Path, "/account/")
		}
		slices.SortStableFunc(forms, func(x, y *form) int { return ends(x) - ends(y) })
		for _, f := range forms {
			status, header, body := visitor.Post(f.action.RequestURI(), f.values)
			c.read(f.action, status, header, body)
			c.drain()
		}
		if t.Logf("%d pages and %d forms", len(c.seen)-len(c.forms), len(forms)); len(c.seen) < 30 || len(forms) == 0 {
			t.Error("the crawl found too little")
		}
	}

	if _, header, _ := a.Stranger().Get(a.Settings.Root()); header.Get("Location") != base {
		t.Errorf("the path with no slash leads to %q", header.Get("Location"))
	}
	if described := a.Stranger().Page(base + "api/v1/openapi.json"); !strings.Contains(described, `"servers":[{"url":"`+a.Settings.Root()+`"}]`) {
		t.Error("the API's description does not name the base path")
	}
}

func TestABrowserUnderTheBasePath(t *testing.T) {
	t.Parallel()
	a := testapp.New(t, underBase)
	p, site := a.Project("clips", "UTC"), http.NewServeMux()
	site.Handle(base, web.New(a.App))
	site.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/article" && r.URL.Path != "/favicon.ico" {
			t.Errorf("the browser asked for %s", r.URL)
		}
		_, _ = io.WriteString(w, `<!doctype html><script src="`+base+`turnout.js" data-key="`+p.PublicKey+`"></script>`)
	})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0") // a headless browser is a bot
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)

	b := browsertest.New(t)
	b.Open(proxy.URL + "/article")
	a.Await("the page view", func() bool { return len(a.Texts("SELECT url FROM events")) > 0 })
	p.Settle()
	b.Open(proxy.URL + base + strings.TrimPrefix(a.SignIn().Link("/outside"), a.URL+"/"))
	b.Wait(`location.pathname === "` + base + `projects/clips" && document.querySelector("main canvas, main [_echarts_instance_]") !== null`)
	if text := b.Text("main"); !strings.Contains(text, "Visits came to 1") || len(b.Errors()) > 0 {
		t.Errorf("%v in:\n%s", b.Errors(), text)
	}
}
