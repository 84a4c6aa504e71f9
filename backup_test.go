package main

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/migrations"
)

func refuses(t *testing.T, cause string, args ...string) {
	t.Helper()
	if said, err := turnout(t, args...).CombinedOutput(); err == nil || !strings.Contains(string(said), cause) {
		t.Errorf("%v: got %v %s, want %q", args, err, said, cause)
	}
}

func TestABackupMovesFromTheEmbeddedPostgreSQLToAnother(t *testing.T) {
	t.Parallel()
	data, newData, url := openFolder(t), t.TempDir(), testdb.New(t)
	a := testapp.New(t, func(s *app.Settings) { s.Data = data })
	p, operator := a.Project("p", "Asia/Seoul"), a.SignIn()
	p.Furnish()
	p.Settle()
	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Hour), func(int) {}))
	p.Accept(testapp.Event{"event_type": "page-view", "visitor": "not built yet", "url": "/a\tb\\N"})
	const key = "the key to the passwords of syncs, long enough\n"
	must(t, os.WriteFile(filepath.Join(data, "credentials.key"), []byte(key), 0o600))

	file, there := filepath.Join(t.TempDir(), "backup.zip"), []string{"--data=" + newData, "--database-url=" + url, "restore"}
	output(t, turnout(t, "--data="+data, "backup", "--with-key", file))
	output(t, turnout(t, "--data="+data, "backup", file+".plain"))
	archive, err := zip.OpenReader(file + ".plain")
	must(t, err)
	defer archive.Close()
	manifest, err := fs.ReadFile(archive, "turnout-backup.json")
	if must(t, err); strings.Contains(string(manifest), "long enough") || strings.Contains(string(manifest), "visitor_salts") {
		t.Error("a plain backup has the key or the salts")
	}
	whole, err := os.ReadFile(file)
	must(t, err)
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 1
	for cause, spoilt := range map[string][]byte{"cut short": whole[:len(whole)-100], "table ": flipped} {
		must(t, os.WriteFile(file+".bad", spoilt, 0o600))
		refuses(t, cause, append(there, file+".bad")...)
	}
	output(t, turnout(t, append(there, file)...))
	refuses(t, "already has projects", append(there, file)...)
	if kept, _ := os.ReadFile(filepath.Join(newData, "credentials.key")); string(kept) != key {
		t.Errorf("the key came back as %q", kept)
	}

	b := a.Beside(func(s *app.Settings) { s.DatabaseURL = url })
	// The first two are written in the background, and the last is not the copy's to share.
	for _, table := range slices.DeleteFunc(a.Tables(), regexp.MustCompile(`^(glimpses|ingest_counts|clickhouse_owner)$`).MatchString) {
		digest := "SELECT md5(coalesce(string_agg(whole::text, '' ORDER BY whole::text), '')) FROM " + table + " whole"
		if !slices.Equal(a.Texts(digest), b.Texts(digest)) {
			t.Errorf("the table %s differs", table)
		}
	}
	// New events, parts and projects must get ids that none of the old ones has.
	b.Project("another", "UTC")
	for _, side := range []*testapp.Project{p, p.Through(b)} {
		side.Accept(testapp.Event{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "/later"})
	}
	if differences := p.Answers().Differences(p.Through(b).Answers()); len(differences) > 0 {
		t.Errorf("other answers for %v", differences)
	}
	if status, _, _ := b.Call(http.MethodGet, "/projects/p/settings", nil, "Cookie", operator.Cookie); status != http.StatusOK {
		t.Errorf("the operator's login gets %d", status)
	}
}

// A backup of an older schema, taken by this version without migrating it, is migrated once it has been restored.
func TestAnOlderBackupIsBroughtUpToDate(t *testing.T) {
	t.Parallel()
	old, url, file := testdb.New(t), testdb.New(t), filepath.Join(t.TempDir(), "backup.zip")
	refuses(t, "holds no Turnout", "--database-url="+old, "backup", file)
	config, err := pgx.ParseConfig(old)
	must(t, err)
	must(t, migrations.ApplyUpTo(t.Context(), stdlib.OpenDB(*config), 20))
	db := stdlib.OpenDB(*config)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "INSERT INTO accounts (email, password_hash) VALUES ('ann@example.com', '')")
	must(t, err)

	output(t, turnout(t, "--database-url="+old, "backup", file))
	var version int
	if must(t, db.QueryRowContext(t.Context(), "SELECT version FROM schema_migrations").Scan(&version)); version != 20 {
		t.Errorf("the backup migrated its database to %d", version)
	}
	output(t, turnout(t, "--database-url="+url, "restore", file))
	output(t, turnout(t, "--database-url="+url, "account", "reset-password", "ann@example.com"))
}
