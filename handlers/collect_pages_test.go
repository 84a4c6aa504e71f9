package handlers_test

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

const collectingPage = "/projects/site/collecting"

func (c *collector) shows(page string, texts ...string) {
	c.t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, html.EscapeString(text)) {
			c.t.Errorf("%q is not in %s", text, page)
		}
	}
}

func (c *collector) saved() *models.Project {
	c.t.Helper()
	project, err := c.DB.ProjectByID(c.t.Context(), c.project.ID)
	c.Must(err)
	return project
}

func TestCollectingSettings(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	admin := c.SignIn()
	c.project.Send(
		testapp.Event{"event_type": "page-view", "visitor": "a", "url": "https://example.com/", "referrer": "https://pay.example.org/"},
		testapp.Event{"event_type": "Plan Renewed", "user": "u"})
	c.expect("referrer", "visitors", "pay.example.org 1", "- 1")

	form := url.Values{
		"origins": {"Example.com/\r\n\r\nhttps://example.com, *.example.com"}, "domains": {"https://www.example.org"},
		"parameters": {"v"}, "passive": {"Plan Renewed"}, "signed_users": {"on"},
	}
	if status, _, page := admin.Post(collectingPage, form); status != http.StatusSeeOther {
		t.Fatalf("%d %s", status, page)
	}
	c.shows(admin.Page(collectingPage), "https://example.com\nhttps://*.example.com", c.project.SigningSecret)
	c.shows(admin.Page("/projects/site/install"), `data-params="v"`)
	c.expect("referrer", "visitors", "- 1") // the past is derived again

	for name, bad := range map[string]string{"origins": "example.com/<b>", "domains": "not a domain", "parameters": "?v=", "passive": strings.Repeat("a", 257)} {
		status, _, page := admin.Post(collectingPage, url.Values{name: {bad}})
		if c.shows(page, bad, `"`+bad[:3]); status != http.StatusBadRequest || !c.saved().SignedUsers {
			t.Errorf("%s: %d, or the rest of the form was saved", name, status)
		}
	}
	if admin.Post(collectingPage+"/signing-secret", nil); c.saved().SigningSecret == c.project.SigningSecret || c.saved().HashKey != c.project.HashKey {
		t.Error("want a new signing secret, and the same key for hashes")
	}
	if admin.Post(collectingPage, nil); len(c.saved().Origins) > 0 || c.saved().SignedUsers {
		t.Error("an empty form did not clear the settings")
	}
	for _, path := range []string{"", "/rules", "/signing-secret"} {
		if status, _, _ := c.Stranger().Post(collectingPage+path, form); status != http.StatusUnauthorized {
			t.Errorf("a stranger at %s: %d", path, status)
		}
	}
}

func TestRulesPage(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	admin := c.SignIn()
	submit := func(rules, sample, button string, texts ...string) {
		t.Helper()
		_, _, page := admin.Post(collectingPage+"/rules", url.Values{"rules": {rules}, "sample": {sample}, button: {"1"}})
		c.shows(page, texts...)
	}
	submit("# mine\r\nset a <script>", `{"event_type": "x"}`, "try", "would be stored", "Line 2", "<script>", "not saved yet")
	submit("drop if ip in 203.0.113.0/24", "", "try", "would be dropped")
	submit("remove event_type", "", "try", "would be refused: event_type is required")
	submit("", "{", "try", "unreadable JSON")
	submit("hash a\nhush b", "", "save", "Nothing was saved: line 2", "hush b")
	if rules := c.saved().IngestRules; rules != "" {
		t.Errorf("%q was saved", rules)
	}
	submit("rename uid user", "", "save", "Saved.")
	c.shows(admin.Page(collectingPage+"/rules?lang=ko"), "rename uid user", "1행")
	c.counted("")
}

// The snippets are run as the page gives them, and what they send shows in its list with no reload.
func TestInstallPage(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.SetNow(time.Now())
	admin := c.SignIn()
	snippet := func(name string) string {
		return html.UnescapeString(regexp.MustCompile(`(?s)<pre>(.*?)</pre>`).FindStringSubmatch(admin.Page("/projects/site/install?with=" + name))[1])
	}
	_, component, _ := strings.Cut(snippet("react"), "export ")
	pages := map[string]string{
		"/html":  snippet("html"),
		"/react": `<script>const useEffect = (effect) => effect(); ` + component + `; Turnout({ userId: "u7" })</script>`,
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html>"+pages[r.URL.Path])
	}))
	defer site.Close()

	browser := browsertest.New(t)
	for path := range pages {
		browser.Open(site.URL + path)
		browser.Wait(`window.turnout?.loaded && window.turnoutMedia`)
	}
	browser.Open(admin.Link("/projects/site/install"))
	browser.Wait(`document.querySelector("#arrival")`)
	backEnd := exec.CommandContext(t.Context(), "node", "--input-type=module", "-e", snippet("back_end"))
	backEnd.Env = append(os.Environ(), "TURNOUT_SECRET_KEY="+c.project.SecretKey)
	if output, err := backEnd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	c.postBeacon(`{"event_type": "<b>bold</b>", "duration_ms": -1}`)
	for _, text := range []string{"page-view /html", "page-view /react", "content-upload v42", "<b>bold</b>", "is not a number from 0"} {
		browser.Wait(`document.querySelector("#arrival").innerText.includes("` + text + `")`)
	}

	c.beacon(strings.Repeat(pageView+"\n", 50))
	c.Must(c.Ingester.Tally.Flush(t.Context()))
	if page := admin.Page("/projects/site/install"); strings.Count(page, "<li>") != models.MaxGlimpses+1 || !strings.Contains(page, "is not a number") {
		t.Errorf("want the latest events, and the refusal still there: %s", page)
	}
}
