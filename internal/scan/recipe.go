package scan

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Recipes tells an engine that holds the parts' rows elsewhere how to get a dimension from them. It does so by
// trying the scan's own fields on every code, so that no look-up is defined twice. It must be closed.
type Recipes struct {
	s     *scanner
	known map[string]*Recipe
	// begin and end bound the rows that a query can read. A visit's go on past the end of its period.
	begin, end int64
}

// Recipe gives a dimension from the codes in one stored column. With neither Codes nor Words, they are its own.
type Recipe struct {
	Column string
	// Codes has the dimension's code for each of the column's, at the start of the period.
	Codes []uint32
	// Changes has, in order, what those that do not stay the same turn into.
	Changes map[uint32][]Change
	// Words is Codes for each part, where the parts have dictionaries of their own.
	Words map[*segment.Part][]uint32
}

// Change is a code that holds from an instant on.
type Change struct {
	At   int64
	Code uint32
}

// Recipes prepares for a query about a period.
func (e Engine) Recipes(period query.Period) *Recipes {
	r := &Recipes{s: e.scanner(period.Begin, period.End), known: map[string]*Recipe{}}
	for i, part := range r.s.parts {
		if i == 0 {
			r.begin = max(period.Begin, part.Start())
		}
		r.end = max(r.end, part.Start()+int64(part.Last)+1)
	}
	return r
}

// Close gives back the query's memory.
func (r *Recipes) Close() { r.s.budget.release() }

// Parts lists the parts that can hold events of the period.
func (r *Recipes) Parts() []*segment.Part { return r.s.parts }

// OfSession reports whether a dimension, flag or measure is the same for all events of a session.
func OfSession(name string) bool { return scopeOf(name) == query.SessionScope }

// Labels lists the text of each code of a dimension or flag. It gives nil for a measure.
func (r *Recipes) Labels(ctx context.Context, name string) ([]string, error) {
	f, err := r.s.field(ctx, name)
	if err != nil || f.labels == nil {
		return nil, err
	}
	return f.labels(ctx)
}

// Debuts gives each person's.
func (r *Recipes) Debuts(ctx context.Context) ([]Debut, error) {
	d, err := r.s.debuts(ctx)
	if err != nil {
		return nil, err
	}
	return d.of, nil
}

// Of gives the recipe of a dimension or measure, other than those that are worked out from times and debuts.
func (r *Recipes) Of(ctx context.Context, name string) (*Recipe, error) {
	if recipe := r.known[name]; recipe != nil {
		return recipe, nil
	}
	f, err := r.s.field(ctx, name)
	if err != nil {
		return nil, err
	}
	recipe := &Recipe{Column: name}
	switch {
	case f.scope == query.MemberScope:
		recipe.Column, err = segment.Users, r.follow(ctx, name, segment.Users, recipe)
	case f.scope == query.ContentScope:
		recipe.Column, err = segment.Contents, r.follow(ctx, name, segment.Contents, recipe)
	case strings.HasPrefix(name, query.PropertyPrefix):
		recipe.Words = map[*segment.Part][]uint32{}
		err = r.s.eachPart(ctx, r.s.parts, []string{name}, func(part *segment.Part, columns []*segment.Column) {
			recipe.Words[part] = r.try(f, part, name, countTo(len(columns[0].Words)), nil)
		})
	}
	if err == nil {
		r.known[name] = recipe
	}
	return recipe, err
}

// follow tries a field on each id of a dictionary at the start, and then wherever it may change.
func (r *Recipes) follow(ctx context.Context, name, dictionary string, recipe *Recipe) error {
	f, all := r.s.fields[name], countTo(r.s.Source.NameCount(dictionary))
	recipe.Codes = r.try(f, &segment.Part{}, dictionary, all, slices.Repeat([]int64{r.begin}, len(all)))
	history, newYears, err := r.history(ctx, name)
	if history == nil || err != nil {
		return err
	}
	var ids []uint32
	var instants []int64
	for _, id := range all {
		known := len(instants)
		if changes := history.changes(id); len(changes) > 0 {
			instants = append(append(instants, changes...), newYears...)
		}
		own := slices.DeleteFunc(instants[known:], func(t int64) bool { return t <= r.begin || t >= r.end })
		slices.Sort(own)
		for instants = instants[:known+len(own)]; len(ids) < len(instants); {
			ids = append(ids, id)
		}
	}
	recipe.Changes = map[uint32][]Change{}
	var last uint32
	for i, code := range r.try(f, &segment.Part{}, dictionary, ids, instants) {
		if i == 0 || ids[i] != ids[i-1] {
			last = recipe.Codes[ids[i]]
		}
		if code != last {
			recipe.Changes[ids[i]], last = append(recipe.Changes[ids[i]], Change{instants[i], code}), code
		}
	}
	return r.s.budget.take(16*len(all) + 64*len(ids))
}

// history gives the timeline behind a dimension, if it has one, and the other instants at which it may change.
func (r *Recipes) history(ctx context.Context, name string) (t *timeline, others []int64, err error) {
	switch trait, isTrait := strings.CutPrefix(name, query.MemberPrefix); {
	case name == "member.age":
		for _, _, end := yearOf(r.begin); end < r.end; _, _, end = yearOf(end) {
			others = append(others, end)
		}
		t, err = r.s.trait(ctx, "birth_year")
	case isTrait:
		t, err = r.s.trait(ctx, trait)
	case name == query.CategoryThen:
		t, err = r.s.pastShelves(ctx)
	}
	return t, others, err
}

// try reads a field from made-up rows that have one column.
func (r *Recipes) try(f *field, part *segment.Part, column string, codes []uint32, instants []int64) []uint32 {
	const table = segment.Sessions
	given, slot := &segment.Column{}, r.s.slot(column)
	given.Codes[table] = codes
	b := &block{scanner: r.s, view: &view{Part: part, columns: slices.Repeat([]*segment.Column{{}}, len(r.s.columns)), instants: instants}}
	b.view.columns[slot] = given
	found := make([]uint32, 0, len(codes))
	for lo := 0; lo < len(codes); lo += blockRows {
		b.reset(table, lo, min(lo+blockRows, len(codes)))
		found = append(found, f.read(b)...)
	}
	return found
}

func countTo(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// Occurrence says that some rows of a group have a code.
type Occurrence struct {
	Group, Code uint32
	Rows        int64
}

// Reduce works out a Numbers, Sum, Min, Max or Percentile of a dimension for each group, with the scan's own arithmetic.
func (r *Recipes) Reduce(ctx context.Context, a query.Aggregate, occurrences []Occurrence, values []float64) error {
	maker, err := r.s.tallies(ctx, a, newGrouper(nil, 1))
	if err != nil {
		return err
	}
	t := maker()
	if err := t.grow(r.s.budget, len(values)); err != nil {
		return err
	}
	switch t := t.(type) {
	case *percentile:
		if err := t.reserve(r.s.budget, len(occurrences)); err != nil {
			return err
		}
		for _, o := range occurrences {
			if rank := t.ranks[o.Code]; rank != 0 {
				t.counts[t.pairs.number(uint64(o.Group)<<32|uint64(rank))] += uint64(o.Rows)
			}
		}
	case *numeric:
		for _, o := range occurrences {
			n, cell := t.numbers[o.Code], &t.cells[o.Group]
			if math.IsNaN(n) {
				continue
			}
			if a.Function == query.Sum {
				product := float64(n * float64(o.Rows))
				n, cell.lost = product, cell.lost+math.FMA(n, float64(o.Rows), -product)
			}
			t.take(cell, n, o.Rows)
		}
	}
	return t.finish(r.s.budget, values)
}
