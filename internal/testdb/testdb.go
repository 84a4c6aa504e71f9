// Package testdb gives each test an empty database of its own, in one embedded
// PostgreSQL that all the test packages of a user share.
package testdb

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/postgres"
)

// Main runs a package's tests and exits. It keeps the server up between tests,
// which would otherwise each start and stop it.
//
//	func TestMain(m *testing.M) { testdb.Main(m) }
func Main(m *testing.M) {
	code := 1
	server, err := share(context.Background())
	if err == nil {
		code = m.Run()
		err = server.Close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "testdb:", err)
		code = 1
	}
	os.Exit(code)
}

// New returns the URL of a fresh, empty database, which is dropped when the test ends.
func New(t testing.TB) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("testdb: %v", err)
		}
	}
	server, err := share(t.Context())
	check(err)
	t.Cleanup(func() { check(server.Close()) })

	name := "test_" + strings.ToLower(rand.Text())
	check(execute(t.Context(), server, "CREATE DATABASE "+name))
	t.Cleanup(func() {
		check(execute(context.WithoutCancel(t.Context()), server, "DROP DATABASE "+name+" WITH (FORCE)"))
	})

	address, err := url.Parse(server.URL())
	check(err)
	address.Path = "/" + name
	return address.String()
}

func share(ctx context.Context) (*postgres.Server, error) {
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("turnout-test-%d", os.Geteuid()))
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return postgres.Start(ctx, dir, log)
}

func execute(ctx context.Context, server *postgres.Server, statement string) error {
	conn, err := pgx.Connect(ctx, server.URL())
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
