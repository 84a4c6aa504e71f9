package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

func TestFirstAccount(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	start, v := time.Now(), a.Stranger()
	token, err := a.DB.CreateSetupLink(t.Context(), start.Add(time.Hour))
	a.Must(err)
	long := strings.Repeat("긴암호다", 20)
	post := func(path, password string, want int, headers ...string) http.Header {
		t.Helper()
		status, header, page := v.Post(path, url.Values{"email": {"Owner@example.com"}, "password": {password}}, headers...)
		if status != want {
			t.Fatalf("%s: %d, want %d: %s", path, status, want, page)
		}
		return header
	}

	post("/sign-in", "", http.StatusUnauthorized)
	post("/setup/guess", long, http.StatusForbidden)
	post("/setup/"+token, "short", http.StatusBadRequest)
	a.SetNow(start.Add(2 * time.Hour))
	post("/setup/"+token, long, http.StatusForbidden)
	a.SetNow(start)
	post("/setup/"+token, long, http.StatusSeeOther)
	post("/setup/"+token, long, http.StatusForbidden)

	post("/sign-in", long[:len(long)-3], http.StatusUnauthorized)
	post("/sign-in", long, http.StatusForbidden, "Sec-Fetch-Site", "cross-site")
	for next, want := range map[string]string{"/projects?x=1": "/projects?x=1", "https://other.example/a": "/a", "///other.example": "/other.example", `/\other.example`: "/%5Cother.example"} {
		header := post("/sign-in?next="+url.QueryEscape(next), long, http.StatusSeeOther)
		if got := header.Get("Location"); got != want {
			t.Errorf("next %s led to %s", next, got)
		}
		v.Cookie, _, _ = strings.Cut(header.Get("Set-Cookie"), ";")
	}
	v.Page("/projects")
	post("/sign-out", "", http.StatusSeeOther)
	if status, header, _ := v.Get("/projects"); status != http.StatusSeeOther || header.Get("Location") != "/sign-in?next=%2Fprojects" {
		t.Errorf("a revoked cookie gave %d %v", status, header)
	}
}

func TestAPagesAddressMayEndInASlash(t *testing.T) {
	v := testapp.New(t).Stranger()
	for path, want := range map[string]string{"/projects/clips/?range=7d": "/projects/clips?range=7d", "//example.com/": "/example.com"} {
		if _, header, _ := v.Get(path, "Accept", "text/html"); header.Get("Location") != want {
			t.Errorf("%s leads to %q", path, header.Get("Location"))
		}
	}
}

func TestCreateProject(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	v, form := a.SignIn(), url.Values{"name": {"<b>Clips"}, "slug": {"clips"}, "timezone": {"Asia/Seoul"}}
	if status, _, _ := a.Stranger().Post("/new-project", form); status != http.StatusUnauthorized {
		t.Errorf("a stranger got %d", status)
	}
	if _, _, page := v.Post("/new-project", form); !strings.Contains(page, "sk_") || strings.Contains(page, "<b>") {
		t.Errorf("created: %s", page)
	}
	if status, _, page := v.Post("/new-project", form); status != http.StatusBadRequest || !strings.Contains(page, "already exists") {
		t.Errorf("created again: %d %s", status, page)
	}
	if page := v.Page("/projects/clips/install", "Accept-Language", "ko"); !strings.Contains(page, "pk_") || !strings.Contains(page, `<html lang="ko"`) {
		t.Errorf("install: %s", page)
	}
	if status, header, _ := v.Get("/projects/other"); status != http.StatusNotFound || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("an unknown project gave %d %v", status, header)
	}
}
