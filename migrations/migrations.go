// Package migrations holds the database schema as numbered SQL, and applies it.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/source/iofs"
)

//go:embed *.sql
var files embed.FS

// Apply brings a database up to date, and closes db. Processes that call it together take turns.
func Apply(ctx context.Context, db *sql.DB) error {
	return migrating(ctx, db, (*migrate.Migrate).Up)
}

// ApplyUpTo is Apply, but stops at a version. It leaves a database that is past that version as it is.
func ApplyUpTo(ctx context.Context, db *sql.DB, version uint) error {
	return migrating(ctx, db, func(m *migrate.Migrate) error {
		if current, _, err := m.Version(); err == nil && current >= version {
			return nil
		}
		return m.Migrate(version)
	})
}

func migrating(ctx context.Context, db *sql.DB, move func(*migrate.Migrate) error) error {
	defer db.Close()
	source, err := iofs.New(files, ".")
	if err != nil {
		return err
	}
	migrator, err := migrate.NewWithInstance("iofs", source, "postgres", &driver{ctx: ctx, db: db})
	if err != nil {
		return err
	}
	defer migrator.Close()
	switch err := move(migrator); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the data was written by a newer Turnout; upgrade this one: %w", err)
	case errors.Is(err, migrate.ErrNoChange):
		return nil
	default:
		return err
	}
}

// Tables lists the tables that migrations have made, which tells them from others in the same database.
func Tables() ([]string, error) {
	return named(`(?i)(?:CREATE (?:UNLOGGED )?TABLE(?: IF NOT EXISTS)?|RENAME TO) (\w+)`)
}

// Sequences lists the sequences that migrations have made apart from any table.
func Sequences() ([]string, error) { return named(`(?i)CREATE SEQUENCE (\w+)`) }

func named(pattern string) (names []string, err error) {
	creation := regexp.MustCompile(pattern)
	entries, err := files.ReadDir(".")
	for i := 0; err == nil && i < len(entries); i++ {
		var text []byte
		text, err = files.ReadFile(entries[i].Name())
		for _, match := range creation.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names, err
}
