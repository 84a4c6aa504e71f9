package testdb_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func createTable(t *testing.T, url string) {
	t.Helper()
	// The connection stays open, as a careless test's would.
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := conn.Exec(t.Context(), "CREATE TABLE notes (n int)"); err != nil {
		t.Fatal(err)
	}
}

func TestDatabasesAreSeparate(t *testing.T) {
	createTable(t, testdb.New(t))
	createTable(t, testdb.New(t))
}

func TestDatabaseIsDroppedAfterItsTest(t *testing.T) {
	var url string
	t.Run("use", func(t *testing.T) {
		url = testdb.New(t)
		createTable(t, url)
	})
	if _, err := pgx.Connect(t.Context(), url); err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Fatalf("connecting after the test: %v", err)
	}
}
