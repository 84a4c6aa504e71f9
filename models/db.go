// Package models holds all of Turnout's SQL, a file for each noun.
// Records that people edit go through bun. Bulk data goes through pgx, for COPY and binary rows.
package models

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/migrations"
)

// ErrNotFound is the error of a look-up that finds no record.
var ErrNotFound = sql.ErrNoRows

// IngestWriters is how many commits of events may be under way at once.
const IngestWriters = 2

// DB is a migrated database.
type DB struct {
	*bun.DB
	// Pool is the one behind bun, for pages and jobs.
	Pool *pgxpool.Pool
	// Pooled is set behind a pooler such as PgBouncer, where nothing outlasts a transaction.
	Pooled bool
	// Ingest and reports have connections of their own, so that neither can starve the other.
	// A report holds its connection throughout, which also bounds how many run at once.
	ingest, reports *pgxpool.Pool

	gates       sync.Map // by project id
	privacyTurn sync.Mutex
}

// Open connects to PostgreSQL and migrates it.
func Open(ctx context.Context, url string) (*DB, error) {
	config, pooled, err := configure(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := migrations.Apply(ctx, stdlib.OpenDB(*config.ConnConfig)); err != nil {
		return nil, fmt.Errorf("migrate the database: %w", err)
	}
	var pools []*pgxpool.Pool
	for _, size := range []int{16, IngestWriters + 1, min(max(runtime.GOMAXPROCS(0), 6), 24)} {
		own := config.Copy()
		own.MaxConns = int32(size)
		pool, err := pgxpool.NewWithConfig(ctx, own) // connects on demand, so a failure leaves nothing open
		if err != nil {
			return nil, err
		}
		pools = append(pools, pool)
	}
	return &DB{DB: bun.NewDB(stdlib.OpenDBFromPool(pools[0]), pgdialect.New()), Pool: pools[0], Pooled: pooled, ingest: pools[1], reports: pools[2]}, nil
}

// Close waits for connections in use, and closes them all.
func (db *DB) Close() error {
	err := db.DB.Close()
	for _, pool := range []*pgxpool.Pool{db.Pool, db.ingest, db.reports} {
		pool.Close()
	}
	return err
}

// Ready checks that events could be committed now.
func (db *DB) Ready(ctx context.Context) error { return db.ingest.Ping(ctx) }

// Unavailable reports whether an error means that PostgreSQL is away, so that trying later may work.
func Unavailable(err error) bool {
	if _, refused := errors.AsType[*pgconn.ConnectError](err); refused {
		return true
	}
	if server, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes of lost connections, exhausted resources and shutdowns.
		return strings.HasPrefix(server.Code, "08") || strings.HasPrefix(server.Code, "53") || strings.HasPrefix(server.Code, "57P")
	}
	var network *net.OpError
	return errors.As(err, &network) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, driver.ErrBadConn)
}

func hasCode(err error, code string) bool {
	var server *pgconn.PgError
	return errors.As(err, &server) && server.Code == code
}

// querier is a pool, a connection or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// executor is a connection or a transaction.
type executor interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

// eachRow runs a query, scanning each row into targets and then calling visit.
func eachRow(ctx context.Context, q querier, sql string, args, targets []any, visit func()) error {
	rows, _ := q.Query(ctx, sql, args...) // ForEachRow reports the error
	_, err := pgx.ForEachRow(rows, targets, func() error { visit(); return nil })
	return err
}

// dateOf gives a day number as a value for a date column. SQL reads one back as day - '1970-01-01'.
func dateOf(day int32) time.Time { return time.UnixMilli(event.StartOf(day)).UTC() }

func datesOf(days []int32) []time.Time {
	dates := make([]time.Time, len(days))
	for i, day := range days {
		dates[i] = dateOf(day)
	}
	return dates
}
