// Package migrations holds the database schema as numbered SQL, and applies it.
package migrations

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	"github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/golang-migrate/migrate/v4/source/iofs"
)

//go:embed *.sql
var files embed.FS

// Apply brings a database up to date, and closes db. Processes that call it together take turns.
func Apply(db *sql.DB) error {
	defer db.Close()
	source, err := iofs.New(files, ".")
	if err != nil {
		return err
	}
	driver, err := pgx.WithInstance(db, &pgx.Config{})
	if err != nil {
		return err
	}
	migrator, err := migrate.NewWithInstance("iofs", source, "pgx", &atomicDriver{Driver: driver})
	if err != nil {
		return err
	}
	defer migrator.Close()
	switch err := migrator.Up(); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the database was made by a newer Turnout; upgrade this one: %w", err)
	case errors.Is(err, migrate.ErrNoChange):
		return nil
	default:
		return err
	}
}

// Tables lists the tables that migrations have made, which tells them from others in the same database.
func Tables() (tables []string, err error) {
	creation := regexp.MustCompile(`(?i)(?:CREATE (?:UNLOGGED )?TABLE(?: IF NOT EXISTS)?|RENAME TO) (\w+)`)
	entries, err := files.ReadDir(".")
	for i := 0; err == nil && i < len(entries); i++ {
		var text []byte
		text, err = files.ReadFile(entries[i].Name())
		for _, match := range creation.FindAllSubmatch(text, -1) {
			tables = append(tables, string(match[1]))
		}
	}
	return tables, err
}

// atomicDriver records each version in its migration's own transaction. Left to itself, golang-migrate
// marks the database dirty first, and after a crash at that point refuses to go on without a person.
type atomicDriver struct {
	database.Driver
	version int
}

func (d *atomicDriver) SetVersion(version int, _ bool) error {
	d.version = version
	return nil
}

func (d *atomicDriver) Run(migration io.Reader) error {
	record := fmt.Sprintf("\n;DELETE FROM %[1]s; INSERT INTO %[1]s VALUES (%d, false);", pgx.DefaultMigrationsTable, d.version)
	return d.Driver.Run(io.MultiReader(migration, strings.NewReader(record)))
}
