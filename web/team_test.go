package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

const settings = "/projects/clips/settings"

// submit posts a form of names and values in turn, and fails the test on any other status. It keeps a cookie that it is given.
func submit(t *testing.T, v *testapp.Visitor, want int, path string, fields ...string) string {
	t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	status, header, page := v.Post(path, form)
	if status != want {
		t.Fatalf("%s %v: %d, want %d: %s", path, form, status, want, page)
	}
	if cookie, _, found := strings.Cut(header.Get("Set-Cookie"), ";"); found {
		v.Cookie = cookie
	}
	return page
}

func expect(t *testing.T, v *testapp.Visitor, want int, path string) {
	t.Helper()
	if status, _, page := v.Get(path); status != want {
		t.Errorf("%s: %d, want %d: %s", path, status, want, page)
	}
}

func shows(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("%q is missing from %s", text, page)
		}
	}
}

func find(t *testing.T, page, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindString(page)
	if found == "" {
		t.Fatalf("%s is missing from %s", pattern, page)
	}
	return found
}

func invite(t *testing.T, owner *testapp.Visitor, email, role string) string {
	t.Helper()
	return find(t, submit(t, owner, http.StatusOK, settings+"/team", "email", email, "role", role), `/join/\w+`)
}

func TestInvitations(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	owner, outsider := a.Project("clips", "UTC").SignInAs(models.Owner), a.Project("other", "UTC").SignInAs(models.Owner)
	submit(t, owner, http.StatusBadRequest, settings+"/team", "email", "nobody", "role", "viewer")
	submit(t, owner, http.StatusBadRequest, settings+"/team", "email", "new@example.com", "role", "king")

	replaced, link, newcomer := invite(t, owner, "New@example.com", "owner"), invite(t, owner, "new@example.com", "viewer"), a.Stranger()
	expect(t, newcomer, http.StatusForbidden, replaced)
	shows(t, newcomer.Page(link), "new@example.com", "Viewer")
	submit(t, newcomer, http.StatusBadRequest, link, "password", "short")
	submit(t, newcomer, http.StatusSeeOther, link, "password", "a long enough one")
	submit(t, a.Stranger(), http.StatusForbidden, link, "password", "a long enough one")
	expect(t, newcomer, http.StatusOK, "/projects/clips")
	expect(t, newcomer, http.StatusForbidden, settings)
	if page := newcomer.Page("/projects"); strings.Contains(page, "/projects/other") || strings.Contains(page, "new-project") {
		t.Errorf("a viewer is offered too much: %s", page)
	}

	// A link for an account that exists neither opens it nor serves another.
	link = invite(t, owner, outsider.Account.Email, "admin")
	submit(t, a.Stranger(), http.StatusUnauthorized, link, "password", "taken over at last")
	submit(t, newcomer, http.StatusUnauthorized, link)
	submit(t, outsider, http.StatusSeeOther, link)
	expect(t, outsider, http.StatusOK, settings)

	// No invitation lowers a role.
	submit(t, owner, http.StatusSeeOther, invite(t, owner, owner.Account.Email, "viewer"))

	link = invite(t, owner, "revoked@example.com", "viewer")
	submit(t, owner, http.StatusSeeOther, find(t, owner.Page(settings+"/team"), settings+`/invitations/\d+/revoke`))
	expect(t, a.Stranger(), http.StatusForbidden, link)
	link = invite(t, owner, "late@example.com", "viewer")
	a.SetNow(time.Now().Add(models.InvitationLifetime))
	expect(t, a.Stranger(), http.StatusForbidden, link)
	shows(t, owner.Page(settings+"/audit"), "Joined as an admin", "Revoked an invitation", "late@example.com", owner.Account.Email)
}

func teammate(v *testapp.Visitor) string { return fmt.Sprint(settings, "/team/", v.Account.ID) }

func TestTheLastOwnerStays(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	first, second := p.SignInAs(models.Owner), p.SignInAs(models.Admin)
	shows(t, submit(t, first, http.StatusBadRequest, teammate(first)+"/remove"), "last owner")
	submit(t, first, http.StatusBadRequest, teammate(first), "role", "admin")
	submit(t, first, http.StatusBadRequest, "/account/delete")
	submit(t, first, http.StatusNotFound, teammate(a.Project("other", "UTC").SignInAs(models.Viewer)), "role", "owner")

	backDoor := invite(t, first, "again@example.com", "owner")
	submit(t, first, http.StatusSeeOther, teammate(second), "role", "owner")
	submit(t, second, http.StatusSeeOther, teammate(first)+"/remove")
	expect(t, first, http.StatusNotFound, "/projects/clips")
	expect(t, a.Stranger(), http.StatusForbidden, backDoor)

	var leaving sync.WaitGroup
	for _, v := range []*testapp.Visitor{second, p.SignInAs(models.Owner), p.SignInAs(models.Owner), p.SignInAs(models.Owner)} {
		leaving.Go(func() { v.Post(teammate(v)+"/remove", nil) })
	}
	leaving.Wait()
	team, err := a.DB.Team(t.Context(), p.ID)
	if a.Must(err); len(team) != 2 || team[0].Role+team[1].Role != models.Owner {
		t.Errorf("after all owners left at once, the operator and one of them should remain: %v", team)
	}
}
