package models

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"strings"

	"encoding/json/jsontext"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/turnout-analytics/turnout/internal/event"
)

// PostgreSQL counts dates and times from the start of 2000.
const (
	epochDay    = 10957
	epochMillis = epochDay * event.Day
)

// copyRows builds the input of a binary COPY. pgx's CopyFrom boxes every value,
// which for events takes longer than PostgreSQL does to store them.
type copyRows []byte

func (c copyRows) start() copyRows {
	return append(c[:0], "PGCOPY\n\xff\r\n\x00\x00\x00\x00\x00\x00\x00\x00\x00"...)
}

func (c copyRows) row(columns int) copyRows { return binary.BigEndian.AppendUint16(c, uint16(columns)) }

func (c copyRows) size(n int) copyRows { return binary.BigEndian.AppendUint32(c, uint32(n)) }

func (c copyRows) null() copyRows { return c.size(-1) }

func (c copyRows) integer(n int32) copyRows {
	return binary.BigEndian.AppendUint32(c.size(4), uint32(n))
}

func (c copyRows) bigint(n int64) copyRows {
	return binary.BigEndian.AppendUint64(c.size(8), uint64(n))
}

func (c copyRows) date(day int32) copyRows { return c.integer(day - epochDay) }

func (c copyRows) instant(millis int64) copyRows { return c.bigint((millis - epochMillis) * 1000) }

func (c copyRows) boolean(b bool) copyRows {
	if b {
		return append(c.size(1), 1)
	}
	return append(c.size(1), 0)
}

func (c copyRows) millis(m event.Millis) copyRows {
	if !m.Given {
		return c.null()
	}
	return c.bigint(m.Value)
}

// text writes null for the empty text.
func (c copyRows) text(text string) copyRows {
	if text == "" {
		return c.null()
	}
	return append(c.size(len(text)), text...)
}

// object writes pairs as a jsonb object of texts, or null for none.
func (c copyRows) object(pairs []event.Pair) copyRows {
	if len(pairs) == 0 {
		return c.null()
	}
	start := len(c)
	c = append(c.size(0), 1) // jsonb's version
	for i, pair := range pairs {
		// Quoting complains only of broken UTF-8, which it mends.
		c, _ = jsontext.AppendQuote(append(c, "{,"[min(i, 1)]), pair.Name)
		c, _ = jsontext.AppendQuote(append(c, ':'), pair.Value)
	}
	c = append(c, '}')
	binary.BigEndian.PutUint32(c[start:], uint32(len(c)-start-4))
	return c
}

// into sends the rows to a table. The target is its name and column list.
func (c copyRows) into(ctx context.Context, conn *pgconn.PgConn, target string) error {
	return copyFrom(ctx, conn, bytes.NewReader(c.row(-1)), target)
}

// copyFrom runs a COPY. Further statements share its round trip, and run only if it succeeds.
func copyFrom(ctx context.Context, conn *pgconn.PgConn, rows io.Reader, target string, then ...string) error {
	_, err := conn.CopyFrom(ctx, rows, "COPY "+target+" FROM STDIN (FORMAT binary);"+strings.Join(then, ";"))
	return err
}

// copyStream makes rows as they are read, so that PostgreSQL stores the first while the rest are made.
type copyStream struct {
	ready copyRows
	// add appends the row with a number, for each number below count.
	add         func(rows copyRows, number int) copyRows
	made, count int
}

func (s *copyStream) Read(out []byte) (int, error) {
	for ; len(s.ready) < len(out) && s.made <= s.count; s.made++ {
		if s.made < s.count {
			s.ready = s.add(s.ready, s.made)
		} else {
			s.ready = s.ready.row(-1)
		}
	}
	if len(s.ready) == 0 {
		return 0, io.EOF
	}
	n := copy(out, s.ready)
	s.ready = append(s.ready[:0], s.ready[n:]...)
	return n, nil
}
