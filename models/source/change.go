package source

import (
	"slices"

	"github.com/jackc/pglogrepl"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Change is a row as it now is. A row that is deleted has only its first value.
type Change struct {
	Values []string
	// Untouched marks the long values that an update has left as they were, and that are empty here.
	Untouched []bool
	Deleted   bool
}

func (s *Stream) apply(message pglogrepl.Message) ([]Change, error) {
	switch m := message.(type) {
	case *pglogrepl.BeginMessage:
		s.inTransaction = true
	case *pglogrepl.CommitMessage:
		s.inTransaction, s.read, s.AsOf = false, m.TransactionEndLSN, m.CommitTime
	case *pglogrepl.RelationMessage:
		return nil, s.describe(m)
	case *pglogrepl.InsertMessage:
		return s.own(m.RelationID, func() []Change { return []Change{s.change(m.Tuple, nil)} })
	}
	if s.publication.InsertsOnly {
		return nil, nil
	}
	switch m := message.(type) {
	case *pglogrepl.UpdateMessage:
		return s.own(m.RelationID, func() []Change { return s.update(m) })
	case *pglogrepl.DeleteMessage:
		return s.own(m.RelationID, func() []Change { return []Change{s.deletion(m.OldTuple)} })
	case *pglogrepl.TruncateMessage:
		return nil, ErrCopyAgain
	}
	return nil, nil
}

func (s *Stream) describe(m *pglogrepl.RelationMessage) error {
	if t := s.publication.Table; m.Namespace != t.Schema || m.RelationName != t.Name {
		return nil // such as a partition, whose changes come under its parent's id
	}
	s.relation, s.places = m.RelationID, s.places[:0]
	for _, column := range s.publication.Columns {
		place := slices.IndexFunc(m.Columns, func(c *pglogrepl.RelationMessageColumn) bool { return c.Name == column.Name })
		if place < 0 {
			return query.Refuse("the changes lack the column %s: it has been dropped or renamed, or is a generated one", event.Quote(column.Name))
		}
		s.places = append(s.places, place)
	}
	return nil
}

// own reads changes unless they are another table's.
func (s *Stream) own(relation uint32, read func() []Change) ([]Change, error) {
	if relation != s.relation {
		return nil, ErrCopyAgain
	}
	return read(), nil
}

// update gives a row whose first value has changed as a deletion and a new row.
func (s *Stream) update(m *pglogrepl.UpdateMessage) []Change {
	row := s.change(m.NewTuple, m.OldTuple)
	if m.OldTuple != nil && s.deletion(m.OldTuple).Values[0] != row.Values[0] {
		return []Change{s.deletion(m.OldTuple), row}
	}
	return []Change{row}
}

func (s *Stream) deletion(old *pglogrepl.TupleData) Change {
	return Change{Values: s.change(old, nil).Values[:1], Deleted: true}
}

func (s *Stream) change(row, old *pglogrepl.TupleData) Change {
	c := Change{Values: make([]string, len(s.places)), Untouched: make([]bool, len(s.places))}
	for i, place := range s.places {
		cell := row.Columns[place]
		if cell.DataType == pglogrepl.TupleDataTypeToast && old != nil && old.Columns[place].Data != nil {
			cell = old.Columns[place]
		}
		c.Values[i], c.Untouched[i] = s.publication.Columns[i].text(cell.Data), cell.DataType == pglogrepl.TupleDataTypeToast
	}
	return c
}
