package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

// shelved is a project whose events name Jazz (1), Music (2) and Pets (3), and leave c4 and 5 without a category.
type shelved struct {
	*testapp.Project
	app *testapp.App
	t   *testing.T
}

func newShelved(t *testing.T) shelved {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))
	s := shelved{a.Project("site", "UTC"), a, t}
	s.Send(
		`{"event_type":"content-upload","timestamp":"2026-02-01","user":"ann","content":"c1","title":"Blue","category":"Jazz"}`,
		`{"event_type":"content-upload","timestamp":"2026-02-02","user":"ann","content":"c2","title":"Loud","category":"Music"}`,
		`{"event_type":"content-upload","timestamp":"2026-02-03","user":"bo","content":"c3","title":"Cat","category":"Pets"}`,
		`{"event_type":"content-upload","timestamp":"2026-02-04","user":"bo","content":"c4","title":"ÉTUDE for cats","url":"https://site.example/%EC%9D%8C%EC%95%85/4"}`,
		playOf("2026-01-05", "v1", "c1"), playOf("2026-03-01", "v1", "c2"), playOf("2026-03-01", "v2", "c3"), playOf("2026-03-01", "v2", "c4"), playOf("2026-03-01", "v2", "5"))
	return s
}

func playOf(day, visitor, content string) testapp.Event {
	return testapp.Event{"event_type": "content-play", "timestamp": day, "visitor": visitor, "content": content}
}

// gives checks a request, written as "METHOD path body", by its status and a part of its reply.
func (s shelved) gives(request string, wantStatus int, want string) {
	s.t.Helper()
	words := append(strings.SplitN(request, " ", 3), "")
	if status, reply := s.Call(words[0], words[1], words[2]); status != wantStatus || !strings.Contains(string(reply), want) {
		s.t.Errorf("%s: %d %s, want %d with %s", request, status, reply, wantStatus, want)
	}
}

func (s shelved) do(requests ...string) {
	s.t.Helper()
	for _, request := range requests {
		s.gives(request, http.StatusOK, "")
	}
}

// views checks the views of 2026 by a dimension, as "NAME:VIEWS ...".
func (s shelved) views(dimension, want string) {
	s.t.Helper()
	for _, engine := range []string{"segments", "summary"} {
		if engine == "summary" && dimension == "category_then" {
			continue
		}
		rows := s.Rows(`{"metrics":["views"],"dimensions":["` + dimension + `"],"begin":"2026-01-01","end":"2026-12-31","engine":"` + engine + `"}`)
		if got := strings.NewReplacer(`{"`+dimension+`":`, "", `,"views"`, "", "},", " ", `"`, "", "}]", "", "[", "").Replace(rows); got != want {
			s.t.Errorf("%s by %s: %s, want %s", engine, dimension, got, want)
		}
	}
}

func TestCategoriesKeepCatchingEventsUnderOldNames(t *testing.T) {
	s := newShelved(t)
	s.gives("GET categories", 200, `{"id":1,"name":"Jazz","position":1,"path":["Jazz"],"archived":false,"contents":1}`)
	s.do(`PATCH categories/2 {"name":" Songs "}`, `POST categories/1/merge {"into":2}`)
	s.views("category", "Songs:2 null:2 Pets:1")

	s.app.SetNow(s.app.Now().AddDate(0, 1, 0))
	s.Send(`{"event_type":"content-update","content":"c4","category":"Jazz"}`, `{"event_type":"content-update","content":5,"category":"Music"}`, playOf("2026-06-02", "v1", "c1"))
	s.views("category", "Songs:5 Pets:1")
	s.views("category_then", "Songs:3 Jazz:2 Pets:1")

	s.do("POST categories/1/unmerge")
	s.views("category", "Jazz:3 Songs:2 Pets:1")
	s.gives(`PATCH categories/2 {"name":"Music"}`, 200, `"former_names":["Songs"]`)

	entries, err := s.app.DB.AuditLog(t.Context(), s.ID, 0, 10)
	s.app.Must(err)
	var logged string
	for _, entry := range entries {
		logged = entry.Action + " " + entry.Subject + "; " + logged
	}
	if want := "category_renamed Music → Songs; category_merged Jazz → Songs; category_unmerged Jazz; category_renamed Songs → Music; "; logged != want {
		t.Errorf("the audit log has %s", logged)
	}
}

func TestAnAdminsChoiceOutlastsEventsAndARebuild(t *testing.T) {
	s := newShelved(t)
	s.gives(`POST contents/move {"contents":["c1",5,"c1"],"category_id":3}`, 200, `{"moved":2}`)
	s.gives(`POST contents/move {"contents":["c1"],"category_id":3}`, 200, `{"moved":0}`)
	s.app.SetNow(s.app.Now().AddDate(0, 1, 0))
	s.Send(`{"event_type":"content-update","content":"c1","category":"Music"}`, playOf("2026-07-01", "v1", "c1"))
	s.app.Must(s.app.DB.Rebuild(t.Context(), s.ID))
	s.Settle()
	s.views("category", "Pets:4 Music:1 null:1")
	s.views("category_then", "Pets:2 null:2 Jazz:1 Music:1")
	s.gives("GET contents?content=5", 200, `[{"content":"5","category":"Pets","category_id":3,"filed_by":"admin","deleted":false}]`)

	s.gives(`POST contents/move {"contents":["c1","c2",5],"category_id":0}`, 200, `{"moved":2}`)
	s.views("category", "Music:3 null:2 Pets:1")
}

func TestAParentIncludesItsChildren(t *testing.T) {
	s := newShelved(t)
	s.do(`POST categories {"name":"Arts"}`, `PATCH categories/2 {"parent_id":4}`, `PATCH categories/1 {"parent_id":2}`, `PATCH categories/3 {"position":1}`)
	s.views("category_tree", "Arts:2 null:2 Pets:1")
	rows := s.Rows(`{"metrics":["views","viewers"],"begin":"2026-01-01","end":"2026-12-31","filter":{"dimension":"category_tree","op":"is","values":["Music"]}}`)
	if want := `[{"views":2,"viewers":1}]`; rows != want {
		t.Errorf("Music with Jazz: %s, want %s", rows, want)
	}
	s.gives("GET contents?category_id=4&search=ANN&limit=1", 200, `"uploaded_at":"2026-02-02T00:00:00+00:00","deleted":false}],"total":2`)
	s.do(`PATCH categories/4 {"archived":true}`)
	s.gives("GET categories", 200, `[{"id":3,`)
	s.gives("GET categories", 200, `"path":["Arts","Music","Jazz"],"archived":true`)
	s.views("category", "null:2 Jazz:1 Music:1 Pets:1")
}

func TestRulesFileContentWithoutACategory(t *testing.T) {
	s := newShelved(t)
	const rules = `{"rules":[{"field":"url","op":"starts_with","value":"/음악/","category_id":2},{"field":"title","op":"contains","value":"étude","category_id":1}]}`
	s.gives("GET category-rules", 200, `{"rules":[]}`)
	s.gives("POST category-rules/preview "+rules, 200, `"category_id":2,"contents":1,"examples":[{"content":"c4"`)
	s.gives("POST category-rules/preview "+rules, 200, `"category_id":1,"contents":0`)
	s.views("category", "null:2 Jazz:1 Music:1 Pets:1")
	s.do("PUT category-rules " + rules)
	s.gives("GET category-rules", 200, rules)
	s.Send(`{"event_type":"content-update","content":5,"title":"An Étude"}`, `{"event_type":"content-update","content":"c3","title":"Étude"}`)
	s.views("category", "Jazz:2 Music:2 Pets:1")
	s.gives("GET contents?filed_by=rule", 200, `"total":2`)
	s.do(`PUT category-rules {"rules":[]}`)
	s.views("category", "null:2 Jazz:1 Music:1 Pets:1")
}

func TestErasingAnUploaderRemovesTheirRule(t *testing.T) {
	s := newShelved(t)
	s.do(`PUT category-rules {"rules":[{"field":"uploader","op":"is","value":"bo","category_id":3}]}`)
	s.views("category", "Pets:2 Jazz:1 Music:1 null:1")
	_, err := s.app.DB.ErasePerson(t.Context(), s.Project.Project, "bo", s.app.Now())
	s.app.Must(err)
	s.Settle()
	s.gives("GET category-rules", 200, `{"rules":[]}`)
	s.views("category", "Pets:2 Jazz:1 Music:1 null:1")
}

func TestBadChangesToCategoriesAreRefusedWhole(t *testing.T) {
	s := newShelved(t)
	s.do(`PATCH categories/1 {"parent_id":2,"name":"Bebop"}`, `PATCH categories/3 {"archived":true}`)
	_, before := s.Call(http.MethodGet, "categories", nil)
	for request, cause := range map[string]string{
		`POST categories {"name":" "}`:                                                                "needs a name",
		`POST categories {"name":"Music"}`:                                                            "already exists",
		`POST categories {"name":"Jazz"}`:                                                             "former name",
		`POST categories {"name":"` + strings.Repeat("가", 201) + `"}`:                                 "longer than 200",
		`PATCH categories/2 {"name":"Songs","parent_id":1}`:                                           "inside itself",
		`PATCH categories/2 {"parent_id":3}`:                                                          "archived",
		`POST categories/2/merge {"into":2}`:                                                          "into itself",
		`POST categories/2/merge {"into":9}`:                                                          "id 9",
		`POST categories/2/unmerge`:                                                                   "not been merged",
		`POST contents/move {"contents":["c1","typo"],"category_id":2}`:                               "typo",
		`POST contents/move {"contents":["c1"],"category_id":3}`:                                      "archived",
		`GET contents?filed_by=me`:                                                                    "filed_by",
		`PUT category-rules {"rules":[{"field":"title","op":"matches","value":"(","category_id":2}]}`: "regular expression",
		`PUT category-rules {"rules":[{"field":"title","op":"is","value":"\u0000","category_id":2}]}`: "plain text",
		`PUT category-rules {"rules":[{"field":"colour","op":"is","value":"red","category_id":2}]}`:   "colour",
	} {
		s.gives(request, http.StatusBadRequest, cause)
	}
	s.gives(`PATCH categories/9 {}`, http.StatusNotFound, "")
	s.gives("GET categories", 200, string(before))
}
