package scan

import (
	"context"
	"math"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// field is a dimension, flag or measure, bound to the columns and look-ups that give it.
type field struct {
	scope query.Scope
	// read gives a code for each row of a block. The caller must not change them.
	read func(*block) []uint32
	// size bounds the codes. It is 0 for a measure, whose codes are its numbers.
	size int
	// labels lists the text of each code. It may have to load a dictionary.
	labels func(context.Context) ([]string, error)
	// dictionary names the project's dictionary whose ids the codes are, if any.
	dictionary string
	// slot is the event column without which every code is 0, or -1.
	slot int
	// timeless is set where the codes do not depend on when a row is.
	timeless bool
	// stored is set where that column holds the very codes.
	stored bool
	// measure is the column that holds a measure, in the table of its scope.
	measure int
	// changing lists those of an unfiltered block of sessions in which a member's field may take more than one code,
	// each with the time of the change, or often.
	changing func(*block) (sessions, times []uint32)
	// bySession gives a trait's codes for each session of the block's part, or nil where they are not kept.
	bySession func(*block) []sessionCode
	// base and table are set where each code is table[code of base].
	base  *field
	table []uint32
}

// often stands for the time of a change that is not the only one, or is not known.
const often = math.MaxUint32

func listed(labels []string) func(context.Context) ([]string, error) {
	return func(context.Context) ([]string, error) { return labels, nil }
}

// field binds a name from the catalogue, once.
func (s *scanner) field(ctx context.Context, name string) (*field, error) {
	if f := s.fields[name]; f != nil {
		return f, nil
	}
	f, err := s.bind(ctx, name)
	if err == nil {
		s.fields[name] = f
	}
	return f, err
}

// scopeOf gives the scope of a dimension, flag or measure. Flags about a person count as
// a member's, since like traits they can change within a session but not within a stint.
func scopeOf(name string) query.Scope {
	switch name {
	case query.Person, query.ActiveUser, query.Pages, query.Bounced, query.Length:
		return query.SessionScope
	case query.IsNew, query.IsReturning, query.IsDormant:
		return query.MemberScope
	}
	dimension, _ := query.FindDimension(name) // other measures are the event's own, like the zero Dimension
	return dimension.Scope
}

func (s *scanner) bind(ctx context.Context, name string) (*field, error) {
	switch scope := scopeOf(name); {
	case name == query.IsNew || name == query.IsReturning:
		return s.bindNovelty(ctx, name)
	case name == query.IsDormant:
		f := s.bindColumn(name, query.SessionScope)
		f.list(flagLabels)
		return f, nil
	case name == query.DaysSinceDebut:
		return s.bindDaysSinceDebut(ctx)
	case name == query.SessionMinutes:
		return s.bindSessionMinutes(), nil
	case query.TurnsOf(name) != nil:
		return bindDuring(query.TurnsOf(name)), nil
	case name == "member.age":
		return s.bindAge(ctx)
	case scope == query.MemberScope:
		return s.bindTrait(ctx, strings.TrimPrefix(name, query.MemberPrefix))
	case scope == query.ContentScope:
		return s.bindContent(ctx, name)
	case strings.HasPrefix(name, query.PropertyPrefix):
		return s.bindWords(ctx, name)
	default:
		return s.bindColumn(name, scope), nil
	}
}

var flagLabels = []string{"", "true"}

// bindColumn binds a field that is stored as it is.
func (s *scanner) bindColumn(name string, scope query.Scope) *field {
	slot := s.slot(name)
	f := &field{scope: scope, slot: slot, stored: true, timeless: name != query.Time, measure: slot, read: func(b *block) []uint32 { return b.column(slot) }}
	if scope == query.SessionScope {
		f.slot, f.stored, f.read = -1, false, func(b *block) []uint32 { return b.sessionColumn(slot) }
	}
	if dictionary := segment.DictionaryOf(name); dictionary != "" {
		s.label(f, dictionary)
	} else if name == query.Person {
		f.size = s.personCount()
	}
	return f
}

func (s *scanner) label(f *field, dictionary string) {
	f.dictionary, f.size = dictionary, s.Source.NameCount(dictionary)
	f.labels = func(ctx context.Context) ([]string, error) { return s.Source.Names(ctx, dictionary) }
}

// list gives a field labels of its own.
func (f *field) list(labels []string) {
	f.dictionary, f.size, f.labels = "", len(labels), listed(labels)
}

func (e Engine) personCount() int {
	return 2 * max(e.Source.NameCount(segment.Users), e.Source.NameCount(segment.Visitors))
}

// bindWords binds a column whose parts have dictionaries of their own, by merging them.
func (s *scanner) bindWords(ctx context.Context, name string) (*field, error) {
	var merged segment.Words
	var over error
	codes := make(map[*segment.Part][]uint32, len(s.parts))
	err := s.eachPart(ctx, s.parts, []string{name}, func(part *segment.Part, columns []*segment.Column) {
		if over != nil {
			return
		}
		known, translation := len(merged.Texts()), make([]uint32, len(columns[0].Words))
		for code, word := range columns[0].Words {
			translation[code] = merged.Code(word)
		}
		codes[part] = translation
		over = s.budget.take(4*len(translation) + 64*(len(merged.Texts())-known))
	})
	if err != nil {
		return nil, err
	}
	slot := s.slot(name)
	return &field{slot: slot, timeless: true, size: len(merged.Texts()), labels: listed(merged.Texts()), read: func(b *block) []uint32 {
		if !b.has(slot) {
			return noCodes[:b.len()]
		}
		return b.gather(codes[b.view.Part], b.column(slot))
	}}, over
}

// has reports whether any row of the block's table has a value in a column.
func (b *block) has(slot int) bool { return b.view.columns[slot].Codes[b.table] != nil }

// readKnown is read, but may give nothing where no code is known.
func (f *field) readKnown(b *block) []uint32 {
	if codes := f.read(b); !allUnknown(codes) {
		return codes
	}
	return nil
}

// sum adds up a measure. Rows that no filter has thinned out need not be read.
func (f *field) sum(b *block) uint64 {
	if b.rows == nil && (f.scope == query.SessionScope) == (b.table == segment.Sessions) {
		return b.view.columns[f.measure].Sum(b.table, b.lo, b.hi)
	}
	return segment.Sum(f.read(b))
}

// mapped gives a field whose codes are table[code of f].
func (f *field) mapped(table []uint32) *field {
	g := *f
	g.base, g.table, g.stored, g.bySession = f, table, false, nil
	g.read = func(b *block) []uint32 { return b.gather(table, f.read(b)) }
	return &g
}
