package migrations

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"

	"github.com/golang-migrate/migrate/v4/database"
)

// driver runs each migration in one transaction with its lock and its record. golang-migrate's own driver marks the
// database dirty first, and after a crash at that point refuses to go on without a person. It also locks for a
// whole session, which PgBouncer hands on to another client with the lock still held.
type driver struct {
	ctx  context.Context // golang-migrate passes none
	db   *sql.DB
	next int
}

// inTurn runs do in a transaction during which no other process migrates.
func (d *driver) inTurn(do func(tx *sql.Tx, version int) error) error {
	tx, err := d.db.BeginTx(d.ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // harmless after the commit
	if _, err := tx.ExecContext(d.ctx, `
		SELECT pg_advisory_xact_lock(hashtext('turnout migrations'), 0);
		CREATE TABLE IF NOT EXISTS schema_migrations (version bigint PRIMARY KEY, dirty boolean NOT NULL)`); err != nil {
		return err
	}
	version := database.NilVersion
	if err := tx.QueryRowContext(d.ctx, "SELECT version FROM schema_migrations").Scan(&version); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if err := do(tx, version); err != nil {
		return err
	}
	return tx.Commit()
}

func (d *driver) Version() (current int, dirty bool, err error) {
	err = d.inTurn(func(_ *sql.Tx, version int) error { current = version; return nil })
	return current, false, err
}

// SetVersion only notes which migration Run gets next.
func (d *driver) SetVersion(version int, _ bool) error {
	d.next = version
	return nil
}

func (d *driver) Run(migration io.Reader) error {
	text, err := io.ReadAll(migration)
	if err != nil {
		return err
	}
	return d.inTurn(func(tx *sql.Tx, version int) error {
		if version >= d.next { // another process was first
			return nil
		}
		if _, err := tx.ExecContext(d.ctx, fmt.Sprintf("%s\n;DELETE FROM schema_migrations; INSERT INTO schema_migrations VALUES (%d, false)", text, d.next)); err != nil {
			return fmt.Errorf("migration %d: %w", d.next, err)
		}
		return nil
	})
}

func (*driver) Lock() error                          { return nil }
func (*driver) Unlock() error                        { return nil }
func (*driver) Close() error                         { return nil }
func (*driver) Drop() error                          { return errors.ErrUnsupported }
func (*driver) Open(string) (database.Driver, error) { return nil, errors.ErrUnsupported }
