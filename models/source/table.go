package source

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// driver is what differs between the kinds of server.
type driver interface {
	// each runs a query in a read-only transaction. Values are text, or nil for NULL, and are valid during the visit.
	each(ctx context.Context, sql string, args []any, visit func([][]byte) error) error
	// catalogue gives a query for the schema and name of each table that may be read, and one
	// for the name, type and being part of the key of each column, given those two.
	catalogue() (tables, columns string)
	kindOf(typeName string) Kind
	quote(name string) string
	placeholder(n int, value any) string
	close()
}

// Conn is a connection to a source. It is for one goroutine.
type Conn struct{ driver driver }

// Close ends it.
func (c *Conn) Close() { c.driver.close() }

// Kind is what a column holds, as far as it matters to reading it.
type Kind int

// An Instant knows its zone, and a WallTime does not.
const (
	Text Kind = iota
	Integer
	Decimal
	Instant
	WallTime
	Date
	Boolean
	Padded
	Bytes
)

// Column is one of a table's.
type Column struct {
	Name, Type string
	Kind       Kind
	// Key is set on those by which the server names a row that is deleted.
	Key bool
}

// text gives a value as the importer takes it.
func (c Column) text(value []byte) string {
	text := string(value)
	switch {
	case text == "":
	case c.Kind == Boolean:
		return strconv.FormatBool(text != "f" && strings.Trim(text, "\x00") != "")
	case c.Kind == Decimal && strings.Contains(text, ".") && !strings.ContainsAny(text, "eE"):
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".") // no digit of a long one is lost
	case c.Kind == Decimal:
		return event.NumberText(text)
	case c.Kind == Bytes:
		text = hex.EncodeToString(value)
	case c.Kind == Padded:
		text = strings.TrimRight(text, " ")
	case c.Kind != Instant && c.Kind != WallTime && c.Kind != Date:
	case strings.HasPrefix(text, "0000-") || strings.HasSuffix(text, "infinity"): // each stands for never
		return ""
	case c.Kind == Instant: // sessions are in UTC
		return strings.TrimSuffix(text, "+00") + "Z"
	}
	return event.Clean(text)
}

// Table is a table or a view.
type Table struct {
	Schema, Name string
	Columns      []Column
}

// String gives the name by which admins choose it. The schema is left out where it is the usual one.
func (t *Table) String() string {
	if t.Schema == "" || t.Schema == "public" {
		return t.Name
	}
	return t.Schema + "." + t.Name
}

// Column finds one by its name.
func (t *Table) Column(name string) (Column, error) {
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name }); i >= 0 {
		return t.Columns[i], nil
	}
	return Column{}, query.Refuse("%s has no column %s that the user may read", t, event.Quote(name))
}

// Tables lists those that the user may read, without their columns.
func (c *Conn) Tables(ctx context.Context) (tables []*Table, err error) {
	sql, _ := c.driver.catalogue()
	err = c.driver.each(ctx, sql, nil, func(row [][]byte) error {
		tables = append(tables, &Table{Schema: string(row[0]), Name: string(row[1])})
		return nil
	})
	return tables, failed("cannot list the source's tables", err)
}

// Table finds one, with the columns that the user may read.
func (c *Conn) Table(ctx context.Context, name string) (*Table, error) {
	tables, err := c.Tables(ctx)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(tables, func(t *Table) bool { return t.String() == name || t.Schema+"."+t.Name == name })
	if i < 0 {
		return nil, query.Refuse("the source has no table or view %s that the user may read", event.Quote(name))
	}
	t := tables[i]
	_, sql := c.driver.catalogue()
	return t, failed("cannot list the columns of "+name, c.driver.each(ctx, sql, []any{t.Schema, t.Name}, func(row [][]byte) error {
		t.Columns = append(t.Columns, Column{string(row[0]), string(row[1]), c.driver.kindOf(string(row[1])), string(row[2]) == "1"})
		return nil
	}))
}

// Selection is some columns of some rows of a table.
type Selection struct {
	Table   *Table
	Columns []Column
	// With a Delta column, the rows are those above After and up to Until, of which either may be nil. Unset adds those with NULL.
	Delta        *Column
	After, Until any
	Unset        bool
	// Limit is 0 for all rows.
	Limit int
}

func (c *Conn) qualified(t *Table) string {
	if t.Schema == "" {
		return c.driver.quote(t.Name)
	}
	return c.driver.quote(t.Schema) + "." + c.driver.quote(t.Name)
}

func (c *Conn) list(columns []Column) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = c.driver.quote(column.Name)
	}
	return strings.Join(names, ", ")
}

func (c *Conn) selectSQL(s Selection) (sql string, args []any) {
	sql = "SELECT " + c.list(s.Columns) + " FROM " + c.qualified(s.Table)
	if s.Delta == nil {
		return sql, nil
	}
	delta := c.driver.quote(s.Delta.Name)
	sql += " WHERE " + delta + " IS NOT NULL"
	for i, bound := range []any{s.After, s.Until} {
		if bound != nil {
			args = append(args, bound)
			sql += " AND " + delta + []string{" > ", " <= "}[i] + c.driver.placeholder(len(args), bound)
		}
	}
	if s.Unset {
		sql += " OR " + delta + " IS NULL"
	}
	return sql, args
}

var errStopped = errors.New("stopped")

// Rows reads a selection as of one instant. A row has the columns' values, empty for NULL, and is valid until the next.
func (c *Conn) Rows(ctx context.Context, s Selection) iter.Seq2[[]string, error] {
	sql, args := c.selectSQL(s)
	if s.Limit > 0 {
		sql += fmt.Sprintf(" LIMIT %d", s.Limit)
	}
	return func(yield func([]string, error) bool) {
		values := make([]string, len(s.Columns))
		err := c.driver.each(ctx, sql, args, func(row [][]byte) error {
			for i, column := range s.Columns {
				values[i] = column.text(row[i])
			}
			if !yield(values, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, failed("cannot read "+s.Table.String(), err))
		}
	}
}

// NthDelta gives the delta column's value in the nth row of a selection, by that column. It is empty where there are fewer.
func (c *Conn) NthDelta(ctx context.Context, s Selection, n int) (value string, err error) {
	s.Columns, s.Unset = []Column{*s.Delta}, false
	sql, args := c.selectSQL(s)
	err = c.driver.each(ctx, fmt.Sprintf("%s ORDER BY 1 LIMIT 1 OFFSET %d", sql, n-1), args, func(row [][]byte) error {
		value = s.Delta.text(row[0])
		return nil
	})
	return value, failed("cannot read "+s.Table.String(), err)
}
