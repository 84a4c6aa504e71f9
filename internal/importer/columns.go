package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/turnout-analytics/turnout/internal/event"
)

// How well a column's name fits a field. Of two columns for one field the better takes it.
const (
	free = iota
	respelled
	exact
	mapped
	skipped
)

// meaning is what a column's name says.
type meaning struct {
	field string
	fit   int
	// spare is its name where it fills no field.
	spare string
}

// columns gives columns the names of the fields that they fill.
type columns struct {
	Options
	fields []string
	cache  map[string]named
	// seen has the folded names of the columns that have come, as far as options name them.
	seen     map[string]bool
	meanings []meaning
	// latest has the last name that stood in each place of a row, which the next row mostly repeats.
	latest []named
}

type named struct {
	column string
	meaning
}

// cachedNames bounds the cache for rows that each bring new names.
const cachedNames = 10_000

func newColumns(options Options) *columns {
	return &columns{Options: options, fields: Fields(options.As), cache: map[string]named{}, seen: map[string]bool{}}
}

// fold makes names equal that differ in letter case, or in spaces or hyphens for underscores.
func fold(name string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(name))), "_"), "-", "_")
}

func (c *columns) lookUp(column string) named {
	m, known := c.cache[column]
	if !known {
		column = strings.Clone(column) // lets go of the row
		if m = (named{column, c.findMeaning(column)}); len(c.cache) < cachedNames {
			c.cache[column] = m
		}
	}
	return m
}

func (c *columns) findMeaning(column string) meaning {
	m, folded := meaning{spare: column}, fold(column)
	if slices.Contains(c.fields, column) {
		m.spare = "unmapped_" + column
	}
	if slices.ContainsFunc(c.Skip, func(name string) bool { return fold(name) == folded }) {
		return meaning{fit: skipped}
	}
	own, taken := c.fieldNamed(column), false
	for _, field := range slices.Sorted(maps.Keys(c.Map)) {
		from, to := c.Map[field], c.fieldNamed(field)
		if to == "" {
			to = field
		}
		if fold(from) == folded && (m.field == "" || from == column) {
			m.field, m.fit = to, mapped
		}
		taken = taken || to == own
	}
	switch {
	case m.fit == mapped || own == "" || taken:
	case own == column:
		m.field, m.fit = own, exact
	default:
		m.field, m.fit = own, respelled
	}
	return m
}

func (c *columns) fieldNamed(name string) string {
	name = fold(name)
	if c.As == AsMembers {
		name = strings.TrimPrefix(name, event.TraitPrefix)
	}
	if name == "time" || name == "@timestamp" {
		return "timestamp"
	}
	if slices.Contains(c.fields, name) {
		return name
	}
	return ""
}

// resolve gives the meanings of the columns of one row, until the next call. Each field goes to one column.
func (c *columns) resolve(n int, name func(int) string) []meaning {
	c.meanings = c.meanings[:0]
	contested := false
	for i := range n {
		if column := name(i); i == len(c.latest) {
			c.latest = append(c.latest, c.lookUp(column))
		} else if c.latest[i].column != column {
			c.latest[i] = c.lookUp(column)
		}
		m := c.latest[i].meaning
		c.meanings, contested = append(c.meanings, m), contested || m.fit == respelled || m.fit == mapped
	}
	for i := 0; contested && i < n; i++ {
		m := &c.meanings[i]
		for k := 0; k < n && m.field != ""; k++ {
			if other := c.meanings[k]; other.field == m.field && (other.fit > m.fit || other.fit == m.fit && k < i && name(k) != name(i)) {
				m.field, m.fit = "", free
			}
		}
	}
	return c.meanings
}

// fieldsOf implements rowfile.Options.Fields.
func (c *columns) fieldsOf(names []string) []string {
	fields := make([]string, len(names))
	for i, m := range c.resolve(len(names), func(i int) string { return names[i] }) {
		fields[i] = m.field
	}
	return fields
}

// rename appends a row's values to buffer, under the names of their fields.
func (c *columns) rename(buffer, row event.Fields) event.Fields {
	for i, m := range c.resolve(len(row), func(i int) string { return row[i].Name }) {
		if m.fit >= mapped && len(c.seen) < len(c.Map)+len(c.Skip) {
			c.seen[fold(row[i].Name)] = true
		}
		switch {
		case m.fit == skipped:
		case m.field != "":
			buffer = append(buffer, event.Pair{Name: m.field, Value: row[i].Value})
		default:
			buffer = append(buffer, event.Pair{Name: m.spare, Value: row[i].Value})
		}
	}
	return buffer
}

// checkSeen refuses options that name a column which has not come. Those of a row, if given, are listed.
func (c *columns) checkSeen(row event.Fields) error {
	named := slices.Sorted(maps.Values(c.Map))
	var hint string
	if row != nil {
		named, hint = append(named, c.Skip...), "; the columns are "+listNames(row)
	}
	for _, column := range named {
		if !c.seen[fold(column)] {
			return fmt.Errorf("there is no column %s%s", event.Quote(column), hint)
		}
	}
	return nil
}

func listNames(row event.Fields) string {
	names := make([]string, min(len(row), 30))
	for i := range names {
		names[i] = event.Quote(row[i].Name)
	}
	return strings.Join(names, ", ")
}
