package export_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

func TestTheManualsSQLAgreesWithTheAPI(t *testing.T) {
	t.Parallel()
	a, p := furnished(t)
	a.Must(a.Reporter.RefreshSnapshots(t.Context(), a.DB, p.Project))
	manual, err := os.ReadFile("../../docs/sql.md")
	a.Must(err)
	blocks := regexp.MustCompile("(?s)```sql\n(.*?);\n```").FindAllStringSubmatch(strings.ReplaceAll(string(manual), "my-site", p.Slug), -1)
	february := func(more testapp.Event) testapp.Event {
		more["begin"], more["end"] = "2026-02-01", "2026-02-28"
		return more
	}
	queries := []struct{ columns, want string }{
		{"category, views", valuesOf(t, p, february(testapp.Event{}), "views", "category")},
		{"views, members", valuesOf(t, p, february(testapp.Event{"granularity": "day", "timezone": p.Timezone}), "views members")},
		{"plan, members", valuesOf(t, p, february(testapp.Event{}), "members", "member.plan")},
	}
	if len(blocks) != 1+len(queries) {
		t.Fatalf("the manual has %d blocks of SQL", len(blocks))
	}

	tx, err := a.DB.Pool.Begin(t.Context())
	a.Must(err)
	defer tx.Rollback(t.Context()) //nolint:errcheck // it only takes the role back
	_, err = tx.Exec(t.Context(), blocks[0][1]+"; SET LOCAL ROLE turnout_bi")
	a.Must(err)
	for i, q := range queries {
		rows, _ := tx.Query(t.Context(), "SELECT "+strings.ReplaceAll(q.columns, ",", "::text,")+"::text FROM ("+blocks[1+i][1]+") shown")
		got, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) ([]any, error) { return row.Values() })
		if err != nil || len(got) < 2 || fmt.Sprint(got) != q.want {
			t.Errorf("%s\n got %v, %v\nwant %s", blocks[1+i][1], got, err, q.want)
		}
	}
	if _, err := tx.Exec(t.Context(), "SELECT hash_key FROM projects"); err == nil {
		t.Error("the role can read a secret")
	}
}
