package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

const (
	year, month = 365, 30
	ofContent   = "views viewers watch_time likes shares"
	ofVisits    = "visits bounce_rate pages_per_visit visit_duration"
)

func ask(metrics, dimensions string, unit query.Granularity, filters ...*query.Filter) query.Query {
	return query.Query{Metrics: strings.Fields(metrics), Dimensions: strings.Fields(dimensions), Granularity: unit, Filter: query.All(filters...), Limit: 20}
}

type named struct {
	name string
	query.Query
}

func (b *bench) questions(days int, list ...named) (questions []question) {
	for _, n := range list {
		questions = append(questions, b.questionIn(n.name, days, b.project.Zone, n.Query, querySQL))
	}
	return questions
}

func (b *bench) questionIn(name string, days int, zone *time.Location, q query.Query, sql func(query.Query) string) question {
	return question{name, days, zone, func(period query.Period) asking {
		q.Period = period
		return queryAsking(q, sql(q))
	}}
}

// dashboard asks what the pages' panels ask.
func (b *bench) dashboard(ctx context.Context) error {
	korea, mobile, free := query.Is("country", "KR"), query.Is("device", "Mobile"), query.Is("member.plan", "free")
	list := []named{
		{"Visitors, users and page views", ask("visitors active_users page_views", "", "")},
		{"New and returning, by day", ask("new_visitors returning_visitors", "", query.Daily)},
		{"Bounces and length of visits", ask(ofVisits, "", "")},
		{"Watch time by day, on mobile", ask("watch_time views", "", query.Daily, mobile)},
		{"Top pages", ask("page_views visitors", "page", "")},
		{"Top referrers", ask("visitors", "referrer", "")},
		{"Entry pages", ask(ofVisits, "entry_page", "")},
		{"Top content", ask(ofContent, "content", "")},
		{"Categories", ask(ofContent, "category", "")},
		{"Top creators, for free members", ask(ofContent, "uploader", "", free)},
		{"Viewers by age and gender", ask("viewers", "member.age member.gender", "")},
		{"One category by day, in Korea", ask("viewers views", "", query.Daily, korea, query.Is("category", "Music"))},
	}
	err := b.table(ctx, append(b.questions(year, list...), b.questions(month, list...)...), []string{clickHouse, duckDB}, b.Rounds)
	fmt.Printf("The server's memory has peaked at %s.\n", b.server.memory("VmHWM"))
	return err
}

// raw asks what SQL can answer from the raw table without working out persons and sessions.
func (b *bench) raw(ctx context.Context) error {
	unpacked, err := b.load(ctx, "unpacked", "--compact-days", "0")
	if err != nil {
		return err
	}
	b.rest(ctx)
	over := func(keys, rest string) func(query.Query) string {
		return func(q query.Query) string {
			return fmt.Sprintf(`SELECT %s, %s, (%s)::float FROM (
				SELECT DISTINCT event_id, event_type, content, duration_ms::float, (extract(epoch FROM occurred_at) * 1000)::bigint AS t FROM events
				WHERE project_id = %d AND event_type IN ('content-play', 'content-watch')
				AND occurred_at >= to_timestamp(%d) AND occurred_at < to_timestamp(%d)) once GROUP BY 1 %s`,
				strings.NewReplacer("BEGIN", fmt.Sprint(q.Period.Begin)).Replace(keys), countOf("content-play"), watched, unpacked.ID, q.Period.Begin/1000, q.Period.End/1000, rest)
		}
	}
	return b.table(ctx, []question{
		b.questionIn("Views and watch time by day", year, b.project.Zone, ask("views watch_time", "", query.Daily), over("t - (t - BEGIN) % 86400000", "")),
		b.questionIn("Top content by views", year, b.project.Zone, ask("views watch_time", "content", ""), over("content", `ORDER BY 2 DESC, content COLLATE "C" LIMIT 20`)),
	}, []string{rawTable}, 1)
}

// asks covers reports, funnels, search and Druid's API.
func (b *bench) asks(ctx context.Context) error {
	questions := b.questions(year,
		named{"Revenue by item", ask("sum:prop.price events", "prop.item", "")},
		named{"Word search, by day", ask("events", "", query.Daily, query.Search("떡볶이"))})
	return b.table(ctx, append(questions,
		question{"Funnel of three steps", year, b.project.Zone, funnel},
		question{"Druid topN", year, b.project.Zone, topN},
	), []string{duckDB}, b.Rounds)
}

func funnel(period query.Period) asking {
	types := []string{"page-view", "content-play", "content-like"}
	var steps []*query.Filter
	var tables []any
	span := period
	for _, name := range types {
		steps = append(steps, query.Is("event_type", name))
		tables = append(tables, fmt.Sprintf("(SELECT person, n, t FROM events WHERE event_type = '%s' AND %s)", name, during("t", span)))
		span.End = period.End + event.Day // only the first step must lie in the period
	}
	sql := fmt.Sprintf(`SELECT count(DISTINCT a.person), count(DISTINCT a.person) FILTER (b.t <= a.t + 86400000), count(DISTINCT a.person) FILTER (c.t <= a.t + 86400000)
		FROM %s a ASOF LEFT JOIN %s b ON a.person = b.person AND a.n < b.n ASOF LEFT JOIN %s c ON b.person = c.person AND b.n < c.n`, tables...)
	return asking{"funnel", dates(period, map[string]any{"steps": steps, "window": 86400}), func(reply []byte) ([][]any, error) {
		var answer struct{ Reached []any }
		err := json.Unmarshal(reply, &answer)
		return [][]any{answer.Reached}, err
	}, sql, 0}
}

func topN(period query.Period) asking {
	body := map[string]any{
		"queryType": "topN", "dataSource": "bench", "granularity": "all", "dimension": "page", "metric": "count", "threshold": 20,
		"intervals":    []string{period.Local(period.Begin).Format(time.RFC3339) + "/" + period.Local(period.End).Format(time.RFC3339)},
		"aggregations": []map[string]string{{"type": "count", "name": "count"}},
	}
	q := ask("events", "page", "")
	q.Period = period
	return asking{"/druid/v2/", body, func(reply []byte) (rows [][]any, err error) {
		var answer []struct{ Result []map[string]any }
		err = json.Unmarshal(reply, &answer)
		for _, bucket := range answer {
			for _, row := range bucket.Result {
				rows = append(rows, []any{row["page"], row["count"]})
			}
		}
		return rows, err
	}, querySQL(q), 1}
}

// wide asks what is hard for a column scan.
func (b *bench) wide(ctx context.Context) error {
	questions := b.questions(year,
		named{"Number of different pages", ask("distinct:page", "", "")},
		named{"Top pages by visitors", ask("visitors", "page", "")},
		named{"Pages that hold a word", ask("page_views", "page", "", query.Test("page", "contains", "post/77"))},
		named{"Visitors by page and referrer", ask("visitors", "page referrer", "")},
		named{"Events by page and user", ask("events", "page user", "")},
		named{"Viewers by content and city", ask("viewers", "content city", "")},
		named{"Different pages by user", ask("distinct:page", "user", "")},
		named{"Visitors by hour", ask("visitors active_users", "", query.Hourly)},
		named{"Visitors by hour, in one category", ask("visitors", "", query.Hourly, query.Is("category", "Music"))},
		named{"Visitors by page and day", ask("visitors", "page", query.Daily)},
		named{"Visits under a filter on events", ask(ofVisits, "", query.Daily, query.Not(query.Is("category", "Music")), query.Is("member.plan", "free"))},
		named{"Visits by page", ask(ofVisits, "page", "")})
	plans := ask("members", "member.plan", query.Daily)
	plans.Limit = query.MaxLimit
	return b.table(ctx, append(questions,
		b.questionIn("Members by plan and day", year, b.project.Zone, plans, membersSQL),
		question{"Retention by week", year, b.project.Zone, retention},
	), []string{duckDB}, b.Rounds)
}

// membersSQL adds up each day's arrivals and departures.
func membersSQL(q query.Query) string {
	return fmt.Sprintf(`WITH steps AS (
			SELECT t, plan, 1 AS step FROM standings UNION ALL SELECT until, plan, -1 FROM standings WHERE until IS NOT NULL
		), daily AS (SELECT %s AS day, plan, sum(step) AS step FROM (SELECT greatest(t, %d) AS t, plan, step FROM steps) WHERE plan IS NOT NULL GROUP BY ALL)
		SELECT day, plan, sum(step) OVER (PARTITION BY plan ORDER BY day)
		FROM range(%[2]d, %d, %d) days (day) CROSS JOIN (SELECT DISTINCT plan FROM daily) LEFT JOIN daily USING (day, plan)`,
		bucketSQL("t", q.Period, query.Daily), q.Period.Begin, q.Period.End, event.Day)
}

func retention(period query.Period) asking {
	sql := fmt.Sprintf("SELECT greatest(%s, %d), (%s - %[1]s) // %[4]d, count(DISTINCT person) FROM events WHERE %s AND debut >= %[2]d GROUP BY ALL",
		bucketSQL("debut", period, query.Weekly), period.Begin, bucketSQL("t", period, query.Weekly), 7*event.Day, during("t", period))
	return asking{"retention", dates(period, map[string]any{"granularity": query.Weekly}), func(reply []byte) (rows [][]any, err error) {
		var answer struct {
			Cohorts []struct {
				Time     time.Time
				Returned []int
			}
		}
		err = json.Unmarshal(reply, &answer)
		for _, cohort := range answer.Cohorts {
			for later, count := range cohort.Returned {
				rows = append(rows, []any{cohort.Time.UnixMilli(), later, count})
			}
		}
		return rows, err
	}, sql, 2}
}
