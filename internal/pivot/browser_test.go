package pivot_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testwait"
)

// person uses the pages through a browser.
type person struct {
	*browsertest.Browser
	t *testing.T
}

func sit(t *testing.T, look browsertest.Look) person {
	return person{browsertest.Browse(t, "UTC", look), t}
}

// onward does something that leads to another page, and waits for that.
func (p person) onward(do func()) {
	p.t.Helper()
	p.Exec("window.left = true")
	do()
	p.Wait(`!window.left && document.readyState == "complete"`)
}

func (p person) follow(selector string) {
	p.t.Helper()
	p.onward(func() { p.t.Helper(); p.Click(selector) })
}

func (p person) choose(selector, value string) {
	p.Exec(fmt.Sprintf(`{ const select = document.querySelector(%q); select.value = %q; select.dispatchEvent(new Event("input", { bubbles: true })) }`, selector, value))
}

// add searches one of the builder's menus, and takes what comes first.
func (p person) add(menu, search string) {
	p.Click(menu + " summary")
	p.onward(func() { p.Type(menu+" [type=search]", search+"\n") })
}

// table gives the rows that are in sight.
func (p person) table() string {
	return browsertest.Eval[string](p.Browser, `[...document.querySelectorAll(".nested :is(tbody, tfoot) tr:not([hidden])")]
		.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).join("|")).join("; ")`)
}

func (p person) wantTable(want string) {
	p.t.Helper()
	if got := p.table(); got != want {
		p.t.Errorf("the table is %s, not %s", got, want)
	}
}

// download clicks a link, and gives the path of the file that the browser has saved under a name.
func (p person) download(selector, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder})
		return err
	}))
	p.Click(selector)
	path := filepath.Join(folder, name)
	testwait.For(p.t, "the download of "+name, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}

func TestRevenuePerBuyerByItem(t *testing.T) {
	a, project := shop(t)
	p := sit(t, browsertest.Light)
	p.Open(a.SignIn().Link(site + "reports?" + march))
	p.follow(".heading .primary")

	define := func(label, function string, fill func()) {
		p.Click("#metrics summary")
		p.follow(".define")
		p.Type("[name=label]", label)
		p.choose("[name=function]", function)
		fill()
		p.follow(".definition .primary")
	}
	ofPurchases := func(dimension string) func() {
		return func() {
			p.choose("[name=dimension]", dimension)
			p.Click("[data-do=test]")
			p.Type(".test input", "purch")
			p.Wait(`document.querySelector(".conditions datalist").innerHTML == '<option value="purchase"></option>'`)
			p.Type(".test input", "ase")
		}
	}
	define("Revenue", "sum", ofPurchases("prop.price"))
	define("Buyers", "distinct", ofPurchases("user"))
	define("Revenue per buyer", "quotient", func() {
		p.choose("[name=dividend]", "revenue")
		p.choose("[name=divisor]", "buyers")
	})
	p.add("#dimensions", "item")
	const rows = "Mug|37|2|18.50; Cap|5|1|5.00; =1+1|2|1|2.00; Total|44|3|14.67"
	p.wantTable(rows)

	p.Click("#save summary")
	if name := browsertest.Eval[string](p.Browser, `document.querySelector("#save input").value`); name != "Revenue, buyers and revenue per buyer by item" {
		t.Errorf("the name on offer is %q", name)
	}
	p.Exec(`document.querySelector("#save input").value = "Shop"`)
	p.follow("#save [value=save]")
	p.Click("#pin summary")
	p.onward(func() { p.Type("#pin [name=name]", "Weekly review\n") })
	if title := p.Text("h1"); title != "Weekly review" {
		t.Errorf("pinning led to %s", title)
	}
	p.wantTable(rows)

	p.follow(".pinned h2 a")
	file, err := os.ReadFile(p.download("a[href*='download=csv']", "site_shop_2026-03-01_2026-03-31.csv"))
	a.Must(err)
	wantIn(t, lines(t, string(file)), "item|Revenue|Buyers|Revenue per buyer; Mug|37|2|18.5; Cap|5|1|5; '=1+1|2|1|2")
	book, err := excelize.OpenFile(p.download("a[href*='download=xlsx']", "site_shop_2026-03-01_2026-03-31.xlsx"))
	a.Must(err)
	cells, err := book.GetRows("Rows", excelize.Options{RawCellValue: true})
	a.Must(err)
	wantIn(t, joined(cells), "item|Revenue|Buyers|Revenue per buyer; Mug|37|2|18.5; Cap|5|1|5; =1+1|2|1|2")
	if formula, err := book.GetCellFormula("Rows", "A4"); formula != "" || err != nil {
		t.Errorf("an item became the formula %q: %v", formula, err)
	}

	p.Click("#api summary")
	address := strings.Split(p.Text("#api pre"), "'")[1]
	_, _, reply := a.Call(http.MethodGet, strings.TrimPrefix(address, a.URL), nil, "Authorization", "Bearer "+project.SecretKey)
	wantIn(t, string(reply), `"rows":[{"prop.item":"Mug","revenue":37,"buyers":2,"revenue_per_buyer":18.5},{"prop.item":"Cap","revenue":5,"buyers":1,"revenue_per_buyer":5},`+
		`{"prop.item":"=1+1","revenue":2,"buyers":1,"revenue_per_buyer":2}]`)
}

func TestNestedFiltersAndFolding(t *testing.T) {
	a, _ := shop(t)
	p := sit(t, browsertest.Light)
	p.Open(a.SignIn().Link(site + "reports/new?m=distinct:user&d=prop.item&d=country&" + march))
	const all = "Mug|3; South Korea|2; Japan|1; =1+1|1; Germany|1; Cap|1; Japan|1; Total|4"
	p.wantTable(all)
	p.Click(".fold")
	p.wantTable("Mug|3; =1+1|1; Germany|1; Cap|1; Japan|1; Total|4")

	// Purchases, and none of: from Germany, or under 6.
	const inner, second = ".group .group ", ".group .group .test:nth-child(2) "
	p.Click("[data-do=test]")
	p.Type(".test input", "purchase")
	p.Click(".conditions > .group > .row > [data-do=group]")
	p.choose(inner+"select", "none")
	p.choose(inner+".dimension", "country")
	p.Type(inner+"input", "DE")
	// The driver's own Enter would send the form, as it types the key even where the page has refused it.
	p.Exec(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }))`)
	p.Wait(`document.querySelector("[data-value=DE]")`)
	p.Click(inner + "[data-do=test]")
	p.choose(second+".dimension", "prop.price")
	p.choose(second+".op", "lt")
	p.Type(second+"input", "6")
	p.follow(".apply .primary")
	const narrowed = "Mug|2; Japan|1; South Korea|1; Total|2"
	p.wantTable(narrowed)
	wantIn(t, p.Text(inner+".value"), "Germany")

	p.onward(func() { p.Exec("history.back()") })
	wantIn(t, p.table(), "Total|4")
	p.onward(func() { p.Exec("history.forward()") })

	p.follow("a[href*='catalogue/filter']")
	p.onward(func() { p.Type("[name=name]", "Good sales\n") })
	p.wantTable(narrowed)
	p.follow("nav a[href*='/audience']")
	wantIn(t, p.Text(".chip"), "Saved filter Good sales")
	wantIn(t, p.Text("[data-metric=visitors] b"), "2")
	p.follow(".chip a")
	wantIn(t, p.Text("[data-metric=visitors] b"), "4")
	p.Click("#filter summary")
	p.follow("#filter .saved a")
	wantIn(t, p.Text("[data-metric=visitors] b"), "2")
}

func TestPagesAreDrawnAndAccessible(t *testing.T) {
	a, project := town(t)
	const hostile = `</script><img src=x>`
	project.Send(map[string]any{"event_type": "x", "user": "u", hostile: hostile}, map[string]any{"event_type": "x", "user": "u", hostile: "var(--mono)"})
	where := url.QueryEscape(`{"or": [{"dimension": "prop.` + hostile + `", "op": "is", "values": ["` + hostile + `"]}, {"not": {"or": [{"dimension": "os", "op": "is", "values": ["x"]}]}}]}`)
	v := a.SignIn()
	builder := "reports/new?as=bar&m=events&d=" + url.QueryEscape("prop."+hostile) + "&d=os&where=" + where
	// Each page comes with something to click first.
	for look, pages := range map[browsertest.Look][][2]string{
		browsertest.Light: {{"reports"}, {"reports/boards/1"}, {builder, "#metrics summary"}, {"catalogue/metric?edit=revenue"}},
		browsertest.Dark:  {{"reports/boards/1"}, {builder}, {"reports/2", "#pin summary"}, {"catalogue"}},
	} {
		p := sit(t, look)
		p.Open(v.Link(site + "reports"))
		for _, page := range pages {
			if p.Open(a.URL + site + page[0]); page[1] != "" {
				p.Click(page[1])
			}
			p.Wait(`[...document.querySelectorAll(".chart")].every((chart) => chart.querySelector("canvas"))`)
			p.Audit(`[...document.querySelectorAll("main img, .solo")].map((element) => element.outerHTML)`)
		}
	}
}
