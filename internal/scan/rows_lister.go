package scan

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// texts sets the text of each row of a block that has one. out is empty before.
type texts func(b *block, out []string)

// lister turns places into listed events. It has a scanner of its own, so that
// the columns to show are read only for the parts that have events to show.
type lister struct {
	block
	columns []texts
	own     []ownField // nil unless the listing asks for them
	// most is how many events it takes at a time.
	most   int
	pages  map[int]*listedPart
	listed []query.Listed
	order  []uint32
	found  [blockRows]string
}

type ownField struct {
	name string
	read texts
}

// listedPart is a part with the columns to show.
type listedPart struct {
	view
	// own are its properties, and changes what its rows of Changes set.
	own, changes []ownField
	changeRows   map[int64]uint32 // by seq
}

var ownNames = slices.Concat([]string{"event_type", "user", "page", "content"}, query.EventFields)

func (s *scanner) lister(ctx context.Context, q query.Listing) (l *lister, err error) {
	own := s.scanner(q.Period.Begin, q.Period.End)
	own.budget = s.budget
	l = &lister{scanner: own, columns: make([]texts, len(q.Columns)), pages: map[int]*listedPart{}}
	l.most = min(blockRows, 64*blockRows/(1+len(q.Columns)))
	for kind := range event.Kinds {
		own.use(segment.Table(kind))
	}
	for i, name := range q.Columns {
		if l.columns[i], err = own.texts(ctx, name); err != nil {
			return nil, err
		}
	}
	for i := 0; q.Own && i < len(ownNames) && err == nil; i++ {
		l.own = append(l.own, ownField{name: ownNames[i]})
		l.own[i].read, err = own.texts(ctx, ownNames[i])
	}
	return l, err
}

// texts binds a dimension or one of query.EventFields.
func (s *scanner) texts(ctx context.Context, name string) (texts, error) {
	switch name {
	case query.Session, query.SessionStart:
		return s.sessionTexts(name), nil
	case "play":
		return wordsIn(s.slot(segment.Play)), nil
	case "duration_ms":
		return numbersIn(s.slot(query.Duration), s.slot(query.Duration)), nil
	case "position_ms":
		return numbersIn(s.slot(segment.Position), s.slot(segment.EndPosition)), nil
	case "end_position_ms":
		return numbersIn(s.slot(segment.EndPosition), s.slot(segment.EndPosition)), nil
	case "visitor":
		person := s.slot(query.Person)
		visitors, err := s.Source.Names(ctx, segment.Visitors)
		return func(b *block, out []string) {
			for i, code := range b.sessionColumn(person) {
				if code%2 == 0 {
					out[i] = visitors[code/2]
				}
			}
		}, err
	}
	if strings.HasPrefix(name, query.PropertyPrefix) {
		return wordsIn(s.slot(name)), nil
	}
	f, err := s.field(ctx, name)
	if err != nil {
		return nil, err
	}
	labels, err := f.labels(ctx)
	return func(b *block, out []string) { spell(out, f.read(b), labels) }, err
}

func spell(out []string, codes []uint32, labels []string) {
	for i, code := range codes {
		if code != 0 {
			out[i] = labels[code]
		}
	}
}

func wordsIn(slot int) texts {
	return func(b *block, out []string) { spell(out, b.column(slot), b.view.columns[slot].Words) }
}

// numbersIn reads a column of numbers, which are known where another column is not 0.
func numbersIn(slot, known int) texts {
	return func(b *block, out []string) {
		numbers := b.column(slot)
		for i, code := range b.column(known) {
			if code != 0 {
				out[i] = strconv.Itoa(int(numbers[i]))
			}
		}
	}
}

// open reads a part's columns, and for a listing of events' own fields, those that only this part has.
func (l *lister) open(ctx context.Context, part *segment.Part) (p *listedPart, err error) {
	p, names := &listedPart{Part: part}, slices.Clip(l.scanner.columns)
	slot := func(name string) int { names = append(names, name); return len(names) - 1 }
	if l.own != nil {
		for _, name := range prefixed(part, query.PropertyPrefix) {
			p.own = append(p.own, ownField{name, wordsIn(slot(name))})
		}
		categories, err := l.Source.Names(ctx, query.Category)
		if err != nil {
			return nil, err
		}
		category, length := slot(segment.ChangeCategory), slot(segment.ChangeLength)
		p.changes = []ownField{
			{"title", wordsIn(slot(segment.ChangeTitle))},
			{"category", func(b *block, out []string) { spell(out, b.column(category), categories) }},
			{"length_ms", numbersIn(length, length)},
		}
		for _, name := range prefixed(part, segment.TraitPrefix) {
			p.changes = append(p.changes, ownField{query.TraitPrefix + strings.TrimPrefix(name, segment.TraitPrefix), wordsIn(slot(name))})
		}
		names = append(names, segment.ChangeSeqHigh, segment.ChangeSeqLow, segment.SeqHigh, segment.SeqLow)
	}
	if p.columns, err = l.Source.Reader([]*segment.Part{part}, names)(ctx, 0); err != nil || l.own == nil {
		return p, err
	}
	seqs := p.columns[len(names)-4:]
	p.changeRows = make(map[int64]uint32, part.Rows[segment.Changes])
	for row := range part.Rows[segment.Changes] {
		p.changeRows[segment.Wide(seqs[0].At(segment.Changes, row), seqs[1].At(segment.Changes, row))] = uint32(row)
	}
	return p, nil
}

// list visits the events at some places of one stretch.
func (l *lister) list(ctx context.Context, places []uint64, visit func(*query.Listed) error) (err error) {
	l.order = l.order[:0]
	for i := range places {
		if l.order = append(l.order, uint32(i)); i == len(l.listed) {
			l.listed = append(l.listed, query.Listed{Values: make([]string, len(l.columns))})
		}
	}
	// Fields are read from the rows of one table at a time.
	slices.SortFunc(l.order, func(a, b uint32) int { return int(int64(places[a] - places[b])) })
	day := l.parts[partAt(places[0])].Day
	maps.DeleteFunc(l.pages, func(_ int, p *listedPart) bool { return p.Day < day-1 || p.Day > day+1 })
	for rest := l.order; len(rest) > 0; {
		first, n := places[rest[0]], 1
		for n < len(rest) && places[rest[n]]>>32 == first>>32 {
			n++
		}
		if l.pages[partAt(first)] == nil {
			if l.pages[partAt(first)], err = l.open(ctx, l.parts[partAt(first)]); err != nil {
				return err
			}
		}
		rows := make([]uint32, n)
		for i, at := range rest[:n] {
			rows[i] = uint32(rowAt(places[at]))
		}
		l.fill(l.pages[partAt(first)], tableAt(first), rows, rest[:n])
		rest = rest[n:]
	}
	for i := 0; i < len(places) && err == nil; i++ {
		err = visit(&l.listed[i])
	}
	return err
}

// fill sets the listed events at some indexes from rows of a table.
func (l *lister) fill(p *listedPart, table segment.Table, rows, indexes []uint32) {
	l.view = &p.view
	for i, instant := range l.focus(table, rows).instants() {
		listed := &l.listed[indexes[i]]
		listed.Time, listed.Own = instant, listed.Own[:0]
	}
	for c, column := range l.columns {
		for i, text := range l.read(column, table, rows) {
			l.listed[indexes[i]].Values[c] = text
		}
	}
	if l.own == nil {
		return
	}
	l.addOwn(l.own, table, rows, indexes)
	l.addOwn(p.own, table, rows, indexes)
	var changes, changed []uint32
	seqs := p.columns[len(p.columns)-2:]
	for i, row := range rows {
		if change, ok := p.changeRows[segment.Wide(seqs[0].At(table, int(row)), seqs[1].At(table, int(row)))]; ok {
			changes, changed = append(changes, change), append(changed, indexes[i])
		}
	}
	if changes != nil {
		l.addOwn(p.changes, segment.Changes, changes, changed)
	}
}

func (l *lister) addOwn(fields []ownField, table segment.Table, rows, indexes []uint32) {
	for _, f := range fields {
		for i, text := range l.read(f.read, table, rows) {
			if listed := &l.listed[indexes[i]]; text != "" {
				listed.Own = append(listed.Own, event.Pair{Name: f.name, Value: text})
			}
		}
	}
}

func (l *lister) focus(table segment.Table, rows []uint32) *block {
	l.reset(table, 0, l.view.Rows[table])
	l.keep(rows)
	return &l.block
}

func (l *lister) read(column texts, table segment.Table, rows []uint32) []string {
	out := l.found[:len(rows)]
	clear(out)
	column(l.focus(table, rows), out)
	return out
}
