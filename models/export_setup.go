package models

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Setup is what admins have entered that changes a project's answers. With the raw events, it gives them all again.
type Setup struct {
	Timezone       string          `json:"timezone"`
	DormancyDays   int             `json:"dormancy_days"`
	PassiveTypes   []string        `json:"passive_types,omitempty"`
	Domains        []string        `json:"domains,omitempty"`
	PageParameters []string        `json:"page_parameters,omitempty"`
	Categories     []SetupCategory `json:"categories,omitempty"`
	Rules          []category.Rule `json:"category_rules,omitempty"`
	// Moves has, by content, each move in order.
	Moves       map[string][]SetupMove `json:"moves,omitempty"`
	Definitions json.RawMessage        `json:"definitions,omitempty" doc:"Custom metrics, labels, and saved filters, reports and boards."`
	// Ruled has the category that the rules give to each piece of content, which follows from the rest.
	Ruled map[string]category.ID `json:"-"`
}

// SetupCategory is a category.Category with names for JSON.
type SetupCategory struct {
	ID          category.ID `json:"id"`
	Name        string      `json:"name"`
	FormerNames []string    `json:"former_names,omitempty"`
	Parent      category.ID `json:"parent_id,omitempty"`
	Position    int         `json:"position,omitempty"`
	Archived    bool        `json:"archived,omitempty"`
	MergedInto  category.ID `json:"merged_into,omitempty"`
	MergedAt    int64       `json:"merged_at_ms,omitempty"`
}

// SetupMove is a category.Step with names for JSON.
type SetupMove struct {
	At int64       `json:"at_ms"`
	To category.ID `json:"category_id"`
}

// Setup reads a project's.
func (db *DB) Setup(ctx context.Context, projectID int32) (*Setup, error) {
	p, err := db.ProjectByID(ctx, projectID)
	if err != nil {
		return nil, err
	}
	reading, err := db.Read(ctx, projectID)
	if err != nil {
		return nil, err
	}
	defer reading.Close(ctx)
	filing, err := reading.Filing(ctx, nil)
	if err != nil {
		return nil, err
	}
	s := &Setup{
		Timezone: p.Timezone, DormancyDays: p.DormancyDays, PassiveTypes: p.PassiveTypes, Domains: p.Domains, PageParameters: p.PageParameters,
		Moves: map[string][]SetupMove{}, Ruled: map[string]category.ID{},
	}
	for _, c := range filing.Tree.All() {
		s.Categories = append(s.Categories, SetupCategory(*c))
	}
	for content, filed := range filing.Contents {
		for _, move := range filed.Moves {
			s.Moves[content] = append(s.Moves[content], SetupMove(move))
		}
		if filed.Ruled != 0 {
			s.Ruled[content] = filed.Ruled
		}
	}
	err = eachRow(ctx, reading, "SELECT catalogue || shelf FROM definitions WHERE project_id = $1", []any{projectID}, []any{&s.Definitions}, func() {})
	if err != nil {
		return nil, err
	}
	s.Rules, err = selectRules(ctx, reading, projectID)
	return s, err
}

// check says what is wrong with a setup from outside, and otherwise gives its categories.
func (s *Setup) check() (*category.Tree, error) {
	if _, err := query.LoadZone(s.Timezone); err != nil {
		return nil, err
	}
	if s.DormancyDays < 1 || s.DormancyDays > MaxDormancyDays {
		return nil, query.Refuse("dormancy_days is %d, and not from 1 to %d", s.DormancyDays, MaxDormancyDays)
	}
	all, texts := make([]category.Category, len(s.Categories)), slices.Concat(s.PassiveTypes, s.Domains, s.PageParameters)
	for i, c := range s.Categories {
		all[i], texts = category.Category(c), append(append(texts, c.Name), c.FormerNames...)
	}
	tree, err := category.Restore(all)
	if err != nil {
		return nil, err
	}
	for content, moves := range s.Moves {
		texts = append(texts, content)
		for i, move := range moves {
			if move.To != 0 && tree.Get(move.To) == nil || move.At < 0 || move.At > 1<<47 || i > 0 && move.At < moves[i-1].At {
				return nil, query.Refuse("the moves of %s are out of order, or name no category", event.Quote(content))
			}
		}
	}
	for _, text := range texts {
		if text == "" || text != event.Clean(text) {
			return nil, query.Refuse("%s is not plain text of 1 to %d characters", event.Quote(text), event.MaxTextRunes)
		}
	}
	return tree, tree.CheckRules(s.Rules)
}

// SaveSetup replaces a project's. Bad input gives a query.Refusal and changes nothing.
func (db *DB) SaveSetup(ctx context.Context, projectID int32, s *Setup) error {
	tree, err := s.check()
	if err != nil {
		return err
	}
	if s.Definitions != nil {
		restored, err := catalogue.Restore(s.Definitions)
		if err == nil {
			err = db.Define(ctx, projectID, func(d *catalogue.Definitions) error { *d = *restored; return nil })
		}
		if err != nil {
			return err
		}
	}
	p, err := db.ProjectByID(ctx, projectID)
	if err != nil {
		return err
	}
	p.Timezone, p.DormancyDays, p.PassiveTypes, p.Domains, p.PageParameters = s.Timezone, s.DormancyDays, s.PassiveTypes, s.Domains, s.PageParameters
	if err := db.SaveSettings(ctx, p); err != nil {
		return err
	}
	if err := db.SaveCollecting(ctx, p); err != nil || len(tree.All()) == 0 {
		return err
	}
	return db.Refile(ctx, projectID, func(r *Refiling) error { return r.replace(ctx, tree, s) })
}

func (r *Refiling) replace(ctx context.Context, tree *category.Tree, s *Setup) error {
	var batch pgx.Batch
	saved := &Refiling{Tree: tree, projectID: r.projectID, version: r.version, tx: r.tx} // r.Tree stays, so that Refile saves nothing over it
	batch.Queue("DELETE FROM categories WHERE project_id = $1", r.projectID)
	for _, c := range tree.All() {
		saved.queueSave(&batch, c)
	}
	// Rows stay, since caches learn of changes from them.
	batch.Queue("UPDATE content_filings SET moved_to = '{}', moved_at = '{}', version = $2 WHERE project_id = $1", r.projectID, r.version)
	for content, moves := range s.Moves {
		to, at := make([]category.ID, len(moves)), make([]time.Time, len(moves))
		for i, move := range moves {
			to[i], at[i] = move.To, time.UnixMilli(move.At)
		}
		batch.Queue(`
			INSERT INTO content_filings (project_id, content, moved_to, moved_at, version) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (project_id, content) DO UPDATE SET moved_to = $3, moved_at = $4`, r.projectID, content, to, at, r.version)
	}
	var named []string
	batch.Queue("SELECT ARRAY(SELECT DISTINCT category FROM content_history WHERE project_id = $1 AND category IS NOT NULL)", r.projectID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&named) })
	if err := r.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	if err := r.adopt(ctx, named); err != nil {
		return err
	}
	return saved.SetRules(ctx, s.Rules)
}

// IsBlank reports whether a project has no events.
func (db *DB) IsBlank(ctx context.Context, projectID int32) (blank bool, err error) {
	err = db.Pool.QueryRow(ctx, "SELECT NOT EXISTS (SELECT FROM events WHERE project_id = $1) AND NOT EXISTS (SELECT FROM packs WHERE project_id = $1)",
		projectID).Scan(&blank)
	return blank, err
}
