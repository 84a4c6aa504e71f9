package handlers_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/models"
)

const libraryPath = "/projects/site/library"

func TestMergingCategoriesChangesLastYearsChart(t *testing.T) {
	s := newShelved(t)
	s.Send(playOf("2025-03-10", "v1", "c1"), playOf("2025-03-11", "v1", "c2"), playOf("2025-09-10", "v2", "c1"), playOf("2025-09-11", "v3", "c1"))
	b := browsertest.New(t)
	const lastYear = "/projects/site/categories?begin=2025-01-01&end=2025-12-31&unit=month&tz=UTC"
	drawn := func(want string) {
		t.Helper()
		b.Wait(`echarts.getInstanceByDom(document.querySelector(".chart > div"))?.getOption()?.series.length`)
		lines := browsertest.Eval[string](b, `echarts.getInstanceByDom(document.querySelector(".chart > div")).getOption().series
			.map((line) => line.data.map((point) => point.value).join("")).reverse().join(" ")`)
		if got := strings.Join(strings.Fields(b.Text(".legend")+" "+lines), " "); got != want {
			t.Errorf("the chart has %s, want %s", got, want)
		}
	}
	b.Open(s.SignInAs(models.Admin).Link(lastYear))
	drawn("Jazz Music 001000002000 001000000000")

	b.Click(`nav a[href$="/library"]`)
	b.Click(`a[aria-label="Jazz"]`)
	b.Type(`select[name="into"]`, "Music")
	b.Click(`button[value="merge"]`)
	b.Wait(`document.querySelector("h2")?.textContent === "Merged into Music"`)

	b.Open(s.app.URL + lastYear)
	drawn("Music 002000002000")

	// The keyboard alone reorders, and keeps its place from one page to the next.
	b.Open(s.app.URL + libraryPath)
	b.Type(`[aria-label="Move up: Pets"]`, kb.Enter)
	b.Wait(`document.querySelector("tbody a")?.textContent === "Pets" && document.activeElement.title === "Move up: Pets"`)
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Wait(`document.querySelector("tbody a")?.textContent === "Music"`)
	if errors := b.Errors(); len(errors) > 0 {
		t.Error(errors)
	}
}

// submit posts a form as an admin, follows its redirect, and checks that the page has each text.
func (s shelved) submit(path, form string, wanted ...string) {
	s.t.Helper()
	values, err := url.ParseQuery(form)
	s.app.Must(err)
	admin := s.SignInAs(models.Admin)
	status, header, page := admin.Post(libraryPath+path, values)
	if status == http.StatusSeeOther {
		page = admin.Page(header.Get("Location"))
	}
	s.has(page, wanted...)
}

// has checks that a page has each text, or where that starts with "!", does not.
func (s shelved) has(page string, wanted ...string) {
	s.t.Helper()
	_, page, _ = strings.Cut(page, "<main")
	for _, want := range wanted {
		if text, absent := strings.CutPrefix(want, "!"); strings.Contains(page, text) == absent {
			s.t.Errorf("want %s of %s", want, page)
		}
	}
}

func TestLibraryPages(t *testing.T) {
	s := newShelved(t)
	admin := s.SignInAs(models.Admin)
	s.submit("", "do=create&name=<b>Live&parent=2", "Music › &lt;b&gt;Live", "!<b>", "2 pieces of content have no category")
	s.submit("", "do=create&name=Pets", "already exists", `value="Pets"`)
	s.submit("/categories/3", "do=save&name=Animals&parent=", "Former names: Pets")
	s.submit("/categories/3", "do=save&name=Animals&parent=x", "no category with the id")

	s.submit("/content", "do=ticked&to=4", "Select the content")
	s.submit("/content", "do=ticked&to=4&content=5", "Moved 1 piece of content.")
	s.submit("/content?q=ANN", "do=all&to=3", "Moved 2 pieces of content.", "By an admin", "!c3")
	s.views("category", "Animals:3 <b>Live:1 null:1")
	s.submit("/content?by=admin&in=3", "do=all&to=0", "Moved 2", "No content found")

	const rule = "field=uploader&op=is&value=bo&to=1"
	s.has(admin.Page(libraryPath+"/rules?do=preview&"+rule), "would file 1 piece of content under Jazz", "ÉTUDE", "No rules yet")
	s.submit("/rules", "do=add&"+rule, "Uploader is “bo”")
	s.submit("/rules", "do=add&"+rule, "already a rule")
	s.submit("/rules", "do=add&field=title&op=contains&value=cats&to=3")
	s.views("category", "Jazz:2 <b>Live:1 Animals:1 Music:1")
	s.submit("/rules", "do=down&"+rule)
	s.views("category", "Animals:2 <b>Live:1 Jazz:1 Music:1")
	s.submit("/rules", "do=remove&"+rule, "!Uploader is")

	for _, path := range []string{"", "/categories/2", "/content?page=9", "/rules"} {
		s.has(admin.Page(libraryPath+path, "Accept-Language", "ko"), "카테고리", "!library.")
	}
}

func TestAParentsPageIncludesItsChildren(t *testing.T) {
	s := newShelved(t)
	s.do(`PATCH categories/1 {"parent_id":2}`, `PATCH categories/2 {"name":"Songs"}`, `PATCH categories/3 {"archived":true}`,
		`POST categories {"name":"Zither","parent_id":2}`, `PATCH categories/4 {"position":1}`)
	viewer := s.SignInAs(models.Viewer)
	const pages = "/projects/site/categories?range=year"
	page := viewer.Page(pages + "&id=Music")
	s.has(page, "<h1>Songs</h1>", "Blue", "Loud", "Without its subcategories")
	if strings.Index(page, ">Zither<") > strings.Index(page, ">Jazz<") || !strings.Contains(page, ">Zither<") {
		t.Errorf("Zither does not come first: %s", page)
	}
	s.has("<main"+viewer.Page(pages+"&csv=top.category_tree"), "Songs,2,1,", "Pets,1,1,", "!Jazz")
	_, links, _ := strings.Cut(viewer.Page(pages), `id="relatives"`)
	links, rest, _ := strings.Cut(links, "</p>")
	s.has("<main"+links, "Songs", "!Pets")
	s.has("<main"+rest, "Pets", "Archived")
}
