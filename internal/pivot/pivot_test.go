package pivot_test

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/pivot"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

func some(t *rapid.T, least, most int, names ...string) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(names), least, most, rapid.ID).Draw(t, "names")
}

func anyQuestion(t *rapid.T) catalogue.Question {
	q := catalogue.Question{
		Metrics:     some(t, 1, 3, "visitors", "views", "likes", "revenue_per_buyer", "like_rate", "bounce_rate", "watch_time", "p90:prop.price", "last_seen", "first:page"),
		Dimensions:  some(t, 0, 3, "country", "device", "category_tree", "content", "prop.item", "member.age", "days_since_debut"),
		Granularity: rapid.SampledFrom([]query.Granularity{"", "", query.Daily, query.Weekly}).Draw(t, "unit"),
		Shape:       rapid.SampledFrom(catalogue.Shapes()).Draw(t, "shape"),
		Top:         rapid.IntRange(0, 4).Draw(t, "top"),
		Filter:      rapid.SampledFrom([]*query.Filter{nil, query.Not(query.Is("os", "iOS")), query.Is("country", "nowhere")}).Draw(t, "filter"),
	}
	if q.Order.By = rapid.SampledFrom(slices.Concat([]string{"", "", "time"}, q.Metrics, q.Dimensions)).Draw(t, "order"); q.Order.By != "" {
		q.Order.Descending = rapid.Bool().Draw(t, "descending")
	}
	return q
}

// Each row of a table, subtotal or not, and each cell of a chart, is what a query for just that gives.
func TestEveryNumberIsThatOfItsOwnQuery(t *testing.T) {
	a, p := town(t)
	r, err := a.Reporter.Open(t.Context(), p.Project)
	a.Must(err)
	defer r.Close(t.Context())
	own, err := r.Catalogue(t.Context())
	a.Must(err)
	words, checked := locale.Load().Locales[0], 0
	rapid.Check(t, func(t *rapid.T) {
		v, err := dashboard.Open(dashboard.Request{Source: r, Catalogue: *own, Words: words, Now: r.Now, Zone: p.Zone})
		a.Must(err)
		q := anyQuestion(t)
		answer := pivot.Load(t.Context(), v, q, false)
		if answer.Err != nil {
			t.Fatal(answer.Err)
		}
		check := func(metrics []string, levels []string, rows []dashboard.Row, got ...query.Datum) {
			alone := query.Query{Metrics: metrics, Filter: q.Filter, Period: v.Period}
			for i, row := range rows {
				if levels[i] != pivot.Time {
					alone.Filter = query.All(alone.Filter, query.Is(levels[i], row.Key))
					continue
				}
				edges, _ := v.Period.Edges(pivot.Unit(q, v.Period))
				day, err := query.ParsePeriod(row.Key, row.Key, p.Zone)
				a.Must(err)
				alone.Period.Begin, alone.Period.End = day.Begin, edges[slices.Index(edges, day.Begin)+1]
			}
			result, err := r.Query(t.Context(), alone)
			a.Must(err)
			for m, want := range result.Rows[0].Values {
				if checked++; got[m].Text != want.Text || got[m].IsNull() != want.IsNull() || math.Abs(got[m].Number-want.Number) > 1e-6 {
					t.Fatalf("%v of %v has %v, not %v", metrics[m], rows, got[m], want)
				}
			}
		}
		if answer.Table != nil {
			check(q.Metrics, nil, nil, answer.Table.Root.Data...)
			every, visited := 1+answer.Table.Size/10, 0
			answer.Table.Walk(func(trail []*pivot.Node) {
				var rows []dashboard.Row
				for _, node := range trail {
					rows = append(rows, node.Row)
				}
				if visited++; visited%every == 0 {
					check(q.Metrics, answer.Table.Levels, rows, trail[len(trail)-1].Data...)
				}
			})
		}
		if c := answer.Chart; c != nil && len(c.Rows) > 0 && len(c.Columns) > 0 {
			row, column := rapid.SampledFrom(c.Rows).Draw(t, "row"), rapid.IntRange(0, len(c.Columns)-1).Draw(t, "column")
			check([]string{c.Metric.Name}, c.Levels, []dashboard.Row{row, {Key: c.Columns[column].Name}}[:len(c.Levels)], query.Datum{Number: row.Values[column]})
		}
	})
	if checked < 500 {
		t.Errorf("only %d numbers were checked", checked)
	}
}

func TestEveryQuestionIsDrawnAndDownloaded(t *testing.T) {
	_, p := town(t)
	v := p.SignInAs(models.Viewer)
	rapid.Check(t, func(t *rapid.T) {
		params := dashboard.Params{"range": some(t, 1, 1, "today", "7d", "month", "last_month"), "lang": some(t, 1, 1, "en", "ko")}
		link := site + "reports/new?" + url.Values(pivot.Write(params, anyQuestion(t))).Encode()
		if page := v.Page(link); strings.Contains(page, "empty failed") || strings.Contains(page, "NaN") || strings.Contains(page, "∞") || strings.Contains(page, `method="post" action="`+site) {
			t.Fatalf("%s: %s", link, text(page))
		}
		v.Page(link + "&download=" + some(t, 1, 1, "csv", "xlsx")[0])
	})
}

func TestTheTopOfEachGroupAndItsSubtotals(t *testing.T) {
	a, _ := shop(t)
	v, link := a.SignIn(), site+"reports/new?m=sum:prop.price&m=distinct:user&d=country&d=prop.item&"+march
	wantIn(t, text(v.Page(link+"&top=1&order=-distinct:user")), "South Korea 124 2 Mug 124 2 Show the top 50 Total 144 4")
	wantIn(t, text(v.Page(link+"&top=1&not.country=KR")), "Japan 18 1 Mug 13 1 Show the top 50 Show the top 50 Total 20 2")
	wantIn(t, text(v.Page(link+"&order=country")), "Germany 2 1 =1+1 2 1 Japan 18 1 Cap 5 1 Mug 13 1 South Korea")

	book, err := excelize.OpenReader(strings.NewReader(v.Page(link + "&top=1&by=month&is.country=JP&is.country=DE&download=xlsx")))
	a.Must(err)
	cells, err := book.GetRows("Subtotals")
	a.Must(err)
	wantIn(t, joined(cells), "Time (UTC)|Country|Name|item|Sum of price|Distinct count of Member; Total||||20.00|2; 2026-03-01|Total|||20.00|2; "+
		"2026-03-01|JP|Japan|Total|18.00|1; 2026-03-01|JP|Japan|Mug|13.00|1; 2026-03-01|JP|Japan|Cap|5.00|1; 2026-03-01|DE|Germany|Total|2.00|1")
}

func TestAQuestionThatCannotBeAnsweredCanBeMended(t *testing.T) {
	a, _ := shop(t)
	for question, want := range map[string]string{
		"m=members&d=page": "takes only member.*", "m=profit": `unknown metric "profit"`, "m=views&d=item": "prop.NAME", "m=views&as=pie": "unknown shape",
		"m=visitors&engine=summary": "cannot answer this exactly", "m=views&by=century": "time unit", `m=views&where={"and":[null]}`: "exactly one of",
		`m=views&where={"dimension":"page","op":"matches","values":["("]}`: "not a regular expression",
	} {
		wantIn(t, text(a.SignIn().Page(site+"reports/new?"+question)), "Add metric", "could not be worked out", want)
	}
	for _, link := range []string{"reports/new?m=views&where=x", "reports/new?m=views&top=x", "reports/new?m=views&download=pdf", "reports/new?download=csv", "audience?with=7"} {
		if status, _, _ := a.SignIn().Get(site + link); status != http.StatusBadRequest {
			t.Errorf("%s: %d", link, status)
		}
	}
}

func TestSavingAndArranging(t *testing.T) {
	a, p := shop(t)
	v := a.SignIn()
	post := func(link, form string, want int) string {
		t.Helper()
		fields, _ := url.ParseQuery(form)
		status, header, page := v.Post(site+link, fields)
		if status != want {
			t.Fatalf("%s %s: %d %s", link, form, status, text(page))
		}
		return header.Get("Location") + text(page)
	}
	wantIn(t, post("reports/new?m=events&is.country=KR&range=90d", "do=save&name=Alpha", 303), site+"reports/1?range=90d")
	wantIn(t, text(v.Page(site+"reports/1")), "Last 90 days", "Events 3")
	wantIn(t, text(v.Page(site+"reports/1?m=visitors")), "Not saved")
	wantIn(t, post("reports/1?m=visitors", "do=copy&name=alpha", 400), "another report is called", "Unique visitors 4")
	post("reports/1?m=visitors&as=line", "do=copy&name=Beta", 303)
	_, listed := p.Call(http.MethodGet, "reports", nil)
	wantIn(t, string(listed), `"name":"Alpha","metrics":["events"],"filter":{"dimension":"country","op":"is","values":["KR"]}`, `"name":"Beta","metrics":["visitors"],"granularity":"day"`)

	post("reports/new?m=events", "do=pin&name=Board", 404)
	post("reports/1", "do=pin&name=", 400)
	post("reports/1", "do=pin&name=Board", 303)
	post("reports/2", "do=pin&board=1", 303)
	for _, step := range [][2]string{
		{"do=widen&report=1", "[{1 true} {2 false}]"}, {"do=later&report=1", "[{2 false} {1 true}]"}, {"do=later&report=1", "[{2 false} {1 true}]"}, {"do=unpin&report=2", "[{1 true}]"},
	} {
		post("reports/boards/1", step[0], 303)
		shelf, err := a.DB.Shelf(t.Context(), p.ID)
		if a.Must(err); fmt.Sprint(shelf.Boards[0].Pins) != step[1] {
			t.Errorf("after %s the pins are %v", step[0], shelf.Boards[0].Pins)
		}
	}
	post("reports/1", "do=delete", 303)
	post("reports/boards/1", "do=rename&name=Bare", 303)
	wantIn(t, text(v.Page(site+"reports/boards/1")), "Bare", "Nothing is pinned here")
	post("reports/boards/1", "do=delete", 303)
	post("reports/boards/1", "do=delete", 404)

	post("catalogue", "dimension=prop.item&label=Product", 303)
	wantIn(t, post("catalogue/metric?back=//elsewhere.example/x", "label=댓글&function=events", 303), site+"elsewhere.example/x?m=metric")
	wantIn(t, post("catalogue/metric", "label=Again&name=metric&function=events", 400), "another metric has the name")
	wantIn(t, post("catalogue/filter", "name=Nothing&where=", 400), "at least one condition")
	wantIn(t, text(v.Page(site+"catalogue")), "댓글 metric Number of events", "prop.item Text 3")
	post("catalogue/metric?edit=metric", "do=delete", 303)
	wantIn(t, text(v.Page(site+"settings/audit")), "Deleted a custom metric 댓글", "Labelled a dimension prop.item", "Deleted a board Bare", "Saved a report Alpha")
}

// Whatever question a URL gives comes back the same from the URL that is written for it.
func FuzzRead(f *testing.F) {
	f.Add(`m=views&m=likes&d=page&order=-likes&top=5&by=day&as=bar&metric=likes&engine=summary&where={"not":{"or":[{"dimension":"os","op":"is","values":[1,null]}]}}`)
	f.Add("as=table&fn=sum&of=prop.a%2Cb&order=gone&where=null")
	f.Fuzz(func(t *testing.T, raw string) {
		values, _ := url.ParseQuery(raw)
		q, err := pivot.Read(dashboard.Params(values), catalogue.Question{})
		if err != nil || len(catalogue.FilterText(q.Filter)) > catalogue.MaxFilterBytes {
			return
		}
		written := pivot.Write(nil, q)
		again, err := pivot.Read(written, catalogue.Question{})
		if err != nil || !reflect.DeepEqual(pivot.Write(nil, again), written) {
			t.Fatalf("%v came back as %v: %v", q, again, err)
		}
	})
}
