package clickhouse

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// rowsOf gives how many rows a part has on all shards together. Superseded ones count, since masks come with the query.
func rowsOf(part *segment.Part) int64 { return int64(part.Events() + part.Visits) }

// propertyHash stands for a property's name.
func propertyHash(name string) int64 {
	sum := sha256.Sum256([]byte(name))
	return int64(binary.LittleEndian.Uint64(sum[:]) >> 1)
}

// encode appends the rows of some parts, as RowBinary, to those for their shards. After each row it calls grown.
func (c *Cluster) encode(ctx context.Context, source scan.Source, parts []*segment.Part, copies map[int64]int64, out [][]byte, grown func(shard int) error) error {
	names := append([]string{query.Time, segment.Session, segment.SessionStart, segment.SeqHigh, segment.SeqLow}, copiedColumns...)
	read := source.Reader(parts, names)
	for i, part := range parts {
		columns, err := read(ctx, i)
		if err != nil {
			return err
		}
		p := &openPart{
			Part: part, copy: copies[part.ID], times: columns[0], sessions: columns[1], starts: columns[2], seqHigh: columns[3], seqLow: columns[4],
			ofEvent: columns[5:][:len(eventColumns)], ofSession: columns[5+len(eventColumns):],
			users: columns[slices.Index(names, segment.Users)], persons: columns[slices.Index(names, query.Person)],
		}
		if err := p.readProperties(ctx, source); err != nil {
			return err
		}
		for table := range segment.Tables {
			for row := range p.copied(table) {
				shard := c.shardOf(p.owner(table, row))
				out[shard] = p.appendRow(out[shard], table, row)
				if err := grown(shard); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// openPart is a part with its columns at hand.
type openPart struct {
	*segment.Part
	copy int64

	times, sessions, starts, seqHigh, seqLow, users, persons *segment.Column
	ofEvent, ofSession                                       []*segment.Column
	// properties has those of each row, in the tables that have any.
	properties [segment.Tables][][]property
}

type property struct {
	name int64
	word uint32
}

// readProperties takes a few columns at a time, since a part may have thousands.
func (p *openPart) readProperties(ctx context.Context, source scan.Source) error {
	all := slices.DeleteFunc(slices.Clone(p.Columns), func(name string) bool { return !strings.HasPrefix(name, query.PropertyPrefix) })
	for names := range slices.Chunk(all, 16) {
		columns, err := source.Reader([]*segment.Part{p.Part}, names)(ctx, 0)
		if err != nil {
			return err
		}
		for i, column := range columns {
			p.addProperty(propertyHash(names[i]), column)
		}
	}
	return nil
}

func (p *openPart) addProperty(name int64, column *segment.Column) {
	for table, words := range column.Codes {
		if words != nil && p.properties[table] == nil {
			p.properties[table] = make([][]property, len(words))
		}
		for row, word := range words {
			if word != 0 {
				p.properties[table][row] = append(p.properties[table][row], property{name, word})
			}
		}
	}
}

// copied gives how many of a table's first rows are copied.
func (p *openPart) copied(table segment.Table) int {
	switch {
	case table < segment.Table(event.Kinds):
		return p.Rows[table]
	case table == segment.Sessions:
		return p.Visits
	}
	return 0
}

func (p *openPart) session(table segment.Table, row int) int {
	if table == segment.Sessions {
		return row
	}
	return int(p.sessions.At(table, row))
}

// owner gives the person by whom a row is placed. A user's passive events go with their activity, and nobody's go anywhere.
func (p *openPart) owner(table segment.Table, row int) uint32 {
	session := p.session(table, row)
	return cmp.Or(segment.PersonOf(p.users.At(segment.Sessions, session), 0), p.persons.At(segment.Sessions, session), uint32(session))
}

// appendRow follows structure.
func (p *openPart) appendRow(to []byte, table segment.Table, row int) []byte {
	session := p.session(table, row)
	start, visit := p.starts.At(segment.Sessions, session), byte(0)
	if session < p.Visits {
		visit = 1
	}
	to = append(put32(append(put64(to, p.copy), byte(table)), uint32(session)), visit)
	to = put64(put64(to, p.Start()+int64(start)), p.Start()+int64(max(p.times.At(table, row), start)))
	to = put64(to, segment.Wide(p.seqHigh.At(table, row), p.seqLow.At(table, row)))

	var properties []property
	if p.properties[table] != nil {
		properties = p.properties[table][row]
	}
	to = putLength(to, len(properties))
	for _, given := range properties {
		to = put64(to, given.name)
	}
	to = putLength(to, len(properties))
	for _, given := range properties {
		to = put32(to, given.word)
	}
	for _, column := range p.ofEvent {
		to = put32(to, column.At(table, row))
	}
	for _, column := range p.ofSession {
		to = put32(to, column.At(segment.Sessions, session))
	}
	return to
}
