package syncs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// The defaults and limits of a plan.
const (
	DefaultOverlap = 600
	DefaultWindow  = 50_000
	mostOverlap    = 1_000_000_000
	mostWindow     = 1_000_000
	mostColumns    = 100

	previewRows     = 100
	previewExamples = 3
)

// Fields lists those that a column can fill, besides traits and properties.
func Fields(as string) []string { return append(importer.Fields(as), Deleted) }

// tidy fills in a plan's defaults, and clears what belongs to another mode or kind of row.
func tidy(plan *models.SyncPlan) {
	if plan.As != importer.AsEvents {
		plan.Type = ""
	}
	plan.Schedule = strings.TrimSpace(plan.Schedule)
	plan.Overlap, plan.Window = cmp.Or(plan.Overlap, DefaultOverlap), cmp.Or(plan.Window, DefaultWindow)
	if plan.Mode != models.SyncIncremental {
		plan.Delta, plan.Overlap, plan.Window = "", 0, 0
	}
	if plan.Mode != models.SyncCDC {
		plan.Publication = ""
		return
	}
	name := "turnout_" + strings.ReplaceAll(plan.Table, ".", "_")
	plan.Schedule, plan.Publication = "", cmp.Or(plan.Publication, strings.ToValidUTF8(name[:min(len(name), 63)], ""))
}

// check says what is wrong with a plan, as far as that shows without its source.
func (r *reading) check() error {
	plan := r.sync.Plan
	required := importer.Fields(plan.As)[0]
	texts := slices.Concat(slices.Collect(maps.Keys(plan.Columns)), []string{plan.Type, plan.Publication})
	switch {
	case !slices.Contains([]string{importer.AsMembers, importer.AsContent, importer.AsEvents}, plan.As):
		return query.Refuse("as %s is not members, content or events", event.Quote(plan.As))
	case !slices.Contains([]string{models.SyncFull, models.SyncIncremental, models.SyncCDC}, plan.Mode):
		return query.Refuse("mode %s is not full, incremental or cdc", event.Quote(plan.Mode))
	case plan.Mode == models.SyncCDC && r.sync.Server.Driver != source.PostgreSQL:
		return query.Refuse("change data capture is only for PostgreSQL")
	case len(plan.Columns) > mostColumns:
		return query.Refuse("at most %d columns can be mapped", mostColumns)
	case slices.Contains(texts[:len(plan.Columns)], "") || slices.ContainsFunc(texts, func(text string) bool { return text != event.Clean(text) }):
		return query.Refuse("the name of a field, type or publication is empty or not text")
	case plan.Columns[required] == "" && !r.isEvents():
		return query.Refuse("map a column to %s", required)
	case plan.Columns[required] == "" && r.isEvents() && plan.Type == "":
		return query.Refuse("map a column to event_type, or give a type for all rows")
	case plan.Columns["timestamp"] == "" && r.isEvents():
		return query.Refuse("map a column to timestamp")
	case plan.Mode != models.SyncIncremental:
	case plan.Delta == "":
		return query.Refuse("choose the delta column, which grows when a row is added or changed")
	case plan.Overlap < 1 || plan.Overlap > mostOverlap || plan.Window < 1 || plan.Window > mostWindow:
		return query.Refuse("the overlap must be from 1 to %d, and the window from 1 to %d rows", mostOverlap, mostWindow)
	}
	_, err := nextAfter(plan.Schedule, r.Now(), r.project.Zone)
	return err
}

// Preview is what a plan would make of its table's first rows.
type Preview struct {
	Tables []*source.Table
	// Table is nil until the plan names one of them.
	Table *source.Table
	// Examples has a few values of each mapped column.
	Examples map[string][]string
	// Outcome has the counts and rejections. It is nil where no row was tried.
	Outcome *models.Import
	// Publish is the SQL that a plan to capture changes still needs run in the source.
	Publish string
}

// Preview tries a sync's plan, which it tidies. A query.Refusal says why that cannot run, and comes with as much as could be found.
// With suggest, a plan that maps no column is given a first guess.
func (s *Service) Preview(ctx context.Context, project *models.Project, sync *models.Sync, suggest bool) (*Preview, error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	r, p := &reading{Service: s, project: project, sync: sync}, &Preview{Examples: map[string][]string{}}
	err := r.connect(ctx)
	if err != nil {
		return p, err
	}
	defer r.conn.Close()
	if p.Tables, err = r.conn.Tables(ctx); err != nil {
		return p, err
	}
	if sync.Plan.Table == "" {
		return p, query.Refuse("choose a table")
	}
	table, err := r.conn.Table(ctx, sync.Plan.Table)
	if err != nil {
		return p, err
	}
	if p.Table = table; suggest && len(sync.Plan.Columns) == 0 {
		guess(&sync.Plan, table)
	}
	tidy(&sync.Plan)
	if err = r.check(); err == nil {
		err = r.lay(ctx)
	}
	if err == nil {
		err = r.rehearse(ctx, p)
	}
	if err == nil && sync.Plan.Mode == models.SyncCDC {
		p.Publish, err = r.conn.CheckPublication(ctx, r.publication())
	}
	return p, err
}

func (r *reading) rehearse(ctx context.Context, p *Preview) error {
	im, err := r.importer(false)
	if err != nil {
		return refusal(ctx, err)
	}
	first := r.selection
	im.DryRun, first.Delta, first.Limit = true, nil, previewRows
	progress, err := im.Load(ctx, nil, 0, "", r.rows(selected(ctx, r.conn, first, func(values []string) bool {
		for i, value := range values[:len(r.fields)] {
			name := first.Columns[i].Name
			if examples := p.Examples[name]; value != "" && len(examples) < previewExamples && !slices.Contains(examples, value) {
				p.Examples[name] = append(examples, value)
			}
		}
		return true
	})))
	if err != nil {
		return refusal(ctx, err)
	}
	// Old events that the project no longer keeps may come first in a table that has good ones too.
	o := progress.Import
	if p.Outcome = o; o.Rejected > 0 && o.Accepted+o.Dropped == 0 && (r.project.KeepDays == 0 || !r.isEvents()) {
		return query.Refuse("none of the first rows can be imported: %s", o.Rejections[0].Reason)
	}
	return nil
}

// guess maps the columns whose names say which field they fill. It maps no other, since it may hold a name or an address.
func guess(plan *models.SyncPlan, table *source.Table) {
	aliases := map[string]map[string][]string{
		importer.AsMembers: {"user": {"id", "user_id"}, "signed_up_at": {"created_at"}, "withdrawn_at": {"deleted_at"}},
		importer.AsContent: {"content": {"id"}, "uploaded_at": {"created_at"}, "uploader": {"uploader_id", "user_id", "author_id"}},
		importer.AsEvents:  {"event_id": {"id"}, "timestamp": {"created_at"}, "user": {"user_id"}, "content": {"content_id", "video_id"}},
	}[plan.As]
	find := func(names ...string) string {
		for _, name := range names {
			if i := slices.IndexFunc(table.Columns, func(c source.Column) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
				return table.Columns[i].Name
			}
		}
		return ""
	}
	plan.Columns = map[string]string{Deleted: find(Deleted, "is_deleted")}
	for _, field := range importer.Fields(plan.As) {
		plan.Columns[field] = find(append([]string{field}, aliases[field]...)...)
	}
	maps.DeleteFunc(plan.Columns, func(_, column string) bool { return column == "" })
	plan.Schedule = cmp.Or(plan.Schedule, "@hourly")
	if plan.Delta == "" && plan.As == importer.AsEvents {
		plan.Delta = find("id", "created_at")
	} else if plan.Delta == "" {
		plan.Delta = find("updated_at", "modified_at")
	}
}
