package web_test

import (
	"bytes"
	"encoding/base64"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/web"
)

// rules says whom each rule admits. Every other caller must be refused.
var rules = map[string][]string{
	"anyone":     nil,
	"token":      {}, // the path holds a secret, which none of the callers has
	"signed-in":  {"viewer", "admin", "owner", "operator", "other owner"},
	"viewer":     {"viewer", "admin", "owner", "operator"},
	"admin":      {"admin", "owner", "operator"},
	"owner":      {"owner", "operator"},
	"operator":   {"operator"},
	"share":      {"share link"},
	"studio":     {"creator link"},
	"send-key":   {"send key", "admin key"},
	"read-key":   {"read key", "admin key"},
	"admin-key":  {"admin key"},
	"public-key": {"public key"},
	// The key names the project, so another project's key writes to that one.
	"write-key": {"public key", "send key", "admin key", "other key"},
	// Likewise for reading.
	"any-read-key": {"read key", "admin key", "other key"},
}

// entries reads testdata/access, where each feature has a file of lines such as "admin POST /projects/:slug/keys".
func entries(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	files, _ := filepath.Glob("testdata/access/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(bytes.TrimSpace(text))) {
			fields := strings.Fields(line)
			if len(fields) == 0 {
				continue
			}
			if _, known := rules[fields[0]]; !known || len(fields) != 3 {
				t.Fatalf("%s: %q is not RULE METHOD PATH with one of %v", file, line, slices.Sorted(maps.Keys(rules)))
			}
			found[fields[1]+" "+fields[2]] = fields[0]
		}
	}
	return found
}

// caller is one kind of client. It offers what it has wherever a route could look for it.
type caller struct{ cookie, key, link string }

func callers(t *testing.T, a *testapp.App, p *testapp.Project) map[string]caller {
	t.Helper()
	share, studio := path.Base(shareLink(t, p)), path.Base(studioLink(t, p, `{"uploader": "ann"}`))
	other := a.Project("other", "UTC")
	return map[string]caller{
		"stranger":     {},
		"viewer":       {cookie: p.SignInAs(models.Viewer).Cookie},
		"admin":        {cookie: p.SignInAs(models.Admin).Cookie},
		"owner":        {cookie: p.SignInAs(models.Owner).Cookie},
		"operator":     {cookie: a.SignIn().Cookie},
		"other owner":  {cookie: other.SignInAs(models.Owner).Cookie},
		"public key":   {key: p.PublicKey},
		"send key":     {key: p.Key(models.SendKey)},
		"read key":     {key: p.Key(models.ReadKey)},
		"admin key":    {key: p.SecretKey},
		"share link":   {key: share, link: share},
		"creator link": {key: studio, link: studio},
		"other key":    {key: other.SecretKey},
	}
}

var parameter = regexp.MustCompile(`:\w+|\*`)

func (who caller) ask(t *testing.T, server http.Handler, route, rule string) *httptest.ResponseRecorder {
	t.Helper()
	method, target, _ := strings.Cut(route, " ")
	values := map[string]string{":slug": "clips", ":key": who.key, ":token": who.link, ":share": who.link, ":studio": who.link}
	target = parameter.ReplaceAllStringFunc(target, func(name string) string {
		if values[name] == "" {
			return "1"
		}
		return values[name]
	})
	request := httptest.NewRequestWithContext(t.Context(), method, target+"?key="+who.key, strings.NewReader(`{"batch": []}`))
	request.Header.Set("Cookie", who.cookie)
	request.Header.Set("Authorization", "Bearer "+who.key)
	if rule == "write-key" {
		request.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(who.key+":")))
	}
	reply := httptest.NewRecorder()
	server.ServeHTTP(reply, request)
	return reply
}

// refusal gives the statuses with which a caller may be turned away.
func refusal(name, rule string) []int {
	switch signedIn := slices.Contains(rules["signed-in"], name); {
	case rule == "token" || rule == "share" || rule == "studio":
		return []int{http.StatusForbidden}
	case strings.HasSuffix(rule, "-key"):
		return []int{http.StatusUnauthorized, http.StatusForbidden}
	case !signedIn:
		return []int{http.StatusUnauthorized}
	case name == "other owner" && rule != "operator":
		return []int{http.StatusNotFound}
	}
	return []int{http.StatusForbidden}
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	everyone := callers(t, a, a.Project("clips", "UTC"))
	whole, guards, unseen := web.New(a.App), web.GuardsOnly(a.App), entries(t)
	for _, r := range guards.Routes() {
		route := r.Method + " " + r.Path
		rule, listed := unseen[route]
		if delete(unseen, route); !listed {
			t.Errorf("%s has no entry in web/testdata/access", route)
			continue
		}
		checksItself := rule == "token" || rule == "write-key"
		for name, who := range everyone {
			admitted := rule == "anyone" || slices.Contains(rules[rule], name)
			if !checksItself {
				if got := who.ask(t, guards, route, rule).Code; (got == web.Reached) != admitted {
					t.Errorf("%s is for %s, but its guard gave the %s %d", route, rule, name, got)
					continue
				}
				if admitted && r.Method != http.MethodGet {
					continue // it could destroy what the other routes need
				}
			}
			reply := who.ask(t, whole, route, rule)
			refused := reply.Code == http.StatusUnauthorized || reply.Code == http.StatusForbidden
			if admitted && (refused || reply.Code >= 500) || !admitted && !slices.Contains(refusal(name, rule), reply.Code) {
				t.Errorf("%s is for %s, but gave the %s %d %s", route, rule, name, reply.Code, reply.Body)
			}
		}
	}
	for route := range unseen {
		t.Errorf("%s has an entry, but is no route", route)
	}
}
