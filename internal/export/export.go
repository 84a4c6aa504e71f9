// Package export writes a project's raw events, facts, summaries and snapshots as files, and reads raw events back.
package export

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/tablefile"
	"github.com/turnout-analytics/turnout/models"
)

// Events is the table from which all others can be made again.
const Events = "events"

// Tables lists what can be exported.
func Tables() []string {
	tables := []string{Events, facts}
	for _, x := range models.Extracts() {
		tables = append(tables, x.Table)
	}
	return tables
}

// Options choose what is written of a table.
type Options struct {
	Format tablefile.Format
	// First and Last are days, both included. They are UTC days, but local ones for snapshots.
	First, Last int32
}

// lastDay is the end of a range that has none. Nothing can be dated so late.
const lastDay = 100_000

// ParseOptions reads a format and two dates, either of which may be empty. Bad input gives a query.Refusal.
func ParseOptions(format, begin, end string) (Options, error) {
	o := Options{tablefile.Format(format), 0, lastDay}
	if !slices.Contains(tablefile.Formats(), o.Format) {
		return o, query.Refuse("there is no format %s; use one of %v", event.Quote(format), tablefile.Formats())
	}
	for day, text := range map[*int32]string{&o.First: begin, &o.Last: end} {
		if date, err := time.Parse(time.DateOnly, text); err == nil {
			*day = min(max(event.DayOf(date.UnixMilli()), 0), lastDay)
		} else if text != "" {
			return o, query.Refuse("%s is not a date such as 2026-08-31", event.Quote(text))
		}
	}
	if o.First > o.Last {
		return o, query.Refuse("begin %s is after end %s", begin, end)
	}
	return o, nil
}

// CheckTable refuses a name that is not one of Tables.
func CheckTable(table string) error {
	if !slices.Contains(Tables(), table) {
		return query.Refuse("there is no table %s; use one of %s", event.Quote(table), strings.Join(Tables(), ", "))
	}
	return nil
}

// Exporter writes one project's tables.
type Exporter struct {
	DB       *models.DB
	Reporter *report.Reporter
	Project  *models.Project
	Options
	// Progress, unless it is nil, hears of each day that has been written to a folder.
	Progress func(rows int64)
}

// visitor takes a row, and keeps nothing of it.
type visitor func(day int32, row []tablefile.Cell) error

// source is a table that has been opened. It gives its rows once, in order of day.
type source struct {
	columns []tablefile.Column
	each    func(context.Context, visitor) error
}

func (x *Exporter) open(ctx context.Context, table string) (*source, error) {
	if err := CheckTable(table); err != nil {
		return nil, err
	}
	if table == Events {
		return x.events(), nil
	}
	// An erasure that has been acknowledged must not show, however far behind the builder is.
	pending, err := x.DB.RemovalPending(ctx, x.Project.ID)
	if err == nil && pending {
		err = build.CatchUp(ctx, x.DB, x.Project.ID, func(int) {})
	}
	if err != nil {
		return nil, err
	}
	if table == facts {
		return x.facts(), nil
	}
	extracts := models.Extracts()
	return x.extract(ctx, extracts[slices.IndexFunc(extracts, func(e models.Extract) bool { return e.Table == table })])
}

func (x *Exporter) extract(ctx context.Context, e models.Extract) (*source, error) {
	first := tablefile.Column{Name: "start", Kind: tablefile.Instant}
	if e.Snapshot {
		first = tablefile.Column{Name: "day", Kind: tablefile.Date}
		if err := x.refreshSnapshots(ctx); err != nil {
			return nil, err
		}
	}
	columns := slices.Concat([]tablefile.Column{first}, tablefile.Columns(tablefile.Text, e.Keys...), tablefile.Columns(tablefile.Integer, e.Counts...))
	return &source{columns: columns, each: func(ctx context.Context, visit visitor) error {
		var row []tablefile.Cell
		return x.DB.EachExtractRow(ctx, x.Project.ID, e, x.First, x.Last, func(at int64, keys []string, counts []int64) error {
			if row = append(row[:0], tablefile.NumberCell(at)); e.Snapshot {
				row[0].Number /= event.Day
			}
			for _, key := range keys {
				row = append(row, tablefile.TextCell(key))
			}
			for _, count := range counts {
				row = append(row, tablefile.NumberCell(count))
			}
			return visit(event.DayOf(at), row)
		})
	}}, nil
}

// refreshSnapshots waits for a refresh that is under way, which may be of an older version, and then makes its own.
func (x *Exporter) refreshSnapshots(ctx context.Context) error {
	for {
		if err := x.Reporter.RefreshSnapshots(ctx, x.DB, x.Project); !errors.Is(err, models.ErrBusy) {
			return err
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// brokenEnd is valid in no format, so that a stream which failed cannot pass for a whole one.
const brokenEnd = "\n\"THE EXPORT FAILED HERE, AND THIS FILE IS INCOMPLETE"

// Stream writes a table as one file. A failure before the first bytes leaves the output untouched.
func (x *Exporter) Stream(ctx context.Context, table string, output io.Writer) (rows int64, err error) {
	s, err := x.open(ctx, table)
	if err != nil {
		return 0, err
	}
	out := &touched{Writer: output}
	w := tablefile.NewWriter(x.Format, s.columns)
	if err = w.Begin(out); err == nil {
		err = s.each(ctx, func(_ int32, row []tablefile.Cell) error { rows++; return w.Write(row) })
	}
	if err == nil {
		return rows, w.End()
	}
	if out.was {
		_, _ = io.WriteString(output, brokenEnd) // the output itself may be what failed
	}
	return rows, err
}

type touched struct {
	io.Writer
	was bool
}

func (t *touched) Write(data []byte) (int, error) {
	t.was = true
	return t.Writer.Write(data)
}
