package syncs

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// Deleted is the field of a column that marks rows as deleted, by any value but false or 0.
const Deleted = "deleted"

// reading is a sync's plan, laid against its source.
type reading struct {
	*Service
	project *models.Project
	sync    *models.Sync

	login source.Login
	conn  *source.Conn
	// fields are those of the selection's first columns. For members and content the id comes first.
	fields    []string
	selection source.Selection
}

func (r *reading) isEvents() bool { return r.sync.Plan.As == importer.AsEvents }

// connect opens the source, which the caller closes.
func (r *reading) connect(ctx context.Context) (err error) {
	if r.login, err = r.Service.login(r.sync.Server, r.sync.Password); err == nil {
		r.conn, err = r.login.Open(ctx)
	}
	return err
}

// lay finds the plan's table and columns.
func (r *reading) lay(ctx context.Context) (err error) {
	plan := r.sync.Plan
	if r.selection.Table, err = r.conn.Table(ctx, plan.Table); err != nil {
		return err
	}
	id := importer.Fields(plan.As)[0]
	r.fields = slices.Sorted(maps.Keys(plan.Columns))
	if i := slices.Index(r.fields, id); i > 0 {
		r.fields[0], r.fields[i] = r.fields[i], r.fields[0]
	}
	for _, field := range r.fields {
		column, err := r.selection.Table.Column(plan.Columns[field])
		if err != nil {
			return err
		}
		r.selection.Columns = append(r.selection.Columns, column)
	}
	if plan.Mode != models.SyncIncremental {
		return nil
	}
	delta, err := r.selection.Table.Column(plan.Delta)
	if err == nil && !slices.Contains([]source.Kind{source.Integer, source.Instant, source.WallTime}, delta.Kind) {
		err = query.Refuse("the delta column %s is of type %s, and must be a timestamp or a whole number", event.Quote(delta.Name), delta.Type)
	}
	r.selection.Delta, r.selection.Columns = &delta, append(r.selection.Columns, delta)
	return err
}

func (r *reading) publication() source.Publication {
	return source.Publication{Name: r.sync.Plan.Publication, Selection: r.selection, InsertsOnly: r.isEvents()}
}

// importer gives one for changes, or for a whole table.
func (r *reading) importer(whole bool) (*importer.Importer, error) {
	plan := r.sync.Plan
	return r.Importer(r.project, importer.Options{As: plan.As, Type: plan.Type, Timezone: plan.Timezone, Full: whole && !r.isEvents()})
}

// name is that of the sync's imports.
func (r *reading) name() string { return r.sync.Server.Database + " / " + r.sync.Plan.Table }

func isSet(value string) bool {
	return !slices.Contains([]string{"", "0", "false", "f", "n", "no"}, strings.ToLower(value))
}

// rows gives the importer the rows of some changes. A deleted event is left out.
func (r *reading) rows(changes iter.Seq2[source.Change, error]) rowfile.Rows {
	return func(yield func(rowfile.Row, error) bool) {
		var row rowfile.Row
		for change, err := range changes {
			if err != nil {
				yield(rowfile.Row{}, err)
				return
			}
			row = rowfile.Row{Line: row.Line + 1, Fields: row.Fields[:0]}
			for i, field := range r.fields[:min(len(r.fields), len(change.Values))] {
				if field == Deleted {
					change.Deleted = change.Deleted || isSet(change.Values[i])
				} else {
					row.Fields = append(row.Fields, event.Pair{Name: field, Value: r.value(field, change.Values[i])})
				}
			}
			if change.Deleted {
				row.Fields = append(row.Fields, event.Pair{Name: importer.Gone, Value: "true"})
			}
			if (!change.Deleted || !r.isEvents()) && !yield(row, nil) {
				return
			}
		}
	}
}

func (r *reading) value(field, value string) string {
	switch {
	case value == "" || !r.isEvents():
	case field == "passive":
		return strconv.FormatBool(isSet(value))
	case field == "event_id" && strings.Trim(value, "0123456789") == "":
		return r.sync.Plan.Table + ":" + value // every table has a row 1, and those are no repeats of each other
	}
	return value
}

// selected gives those rows of a selection that keep lets through, or with nil all.
func selected(ctx context.Context, conn *source.Conn, selection source.Selection, keep func([]string) bool) iter.Seq2[source.Change, error] {
	return func(yield func(source.Change, error) bool) {
		for values, err := range conn.Rows(ctx, selection) {
			if (err != nil || keep == nil || keep(values)) && !yield(source.Change{Values: values}, err) {
				return
			}
		}
	}
}

// refusal words a fault that lies in a plan or its rows. Any other error stays as it is.
func refusal(ctx context.Context, err error) error {
	if err == nil || models.Unavailable(err) || errors.Is(err, context.Canceled) {
		return cmp.Or(ctx.Err(), err)
	}
	return query.Refusal(err.Error())
}
