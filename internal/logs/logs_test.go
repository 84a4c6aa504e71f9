package logs_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/logs"
)

func TestAddressesAndKeysStayOut(t *testing.T) {
	for given, want := range map[string]string{
		"write tcp 127.0.0.1:8080->203.0.113.7:5100: broken pipe": "write tcp 127.0.0.1:8080->[address]:5100: broken pipe",
		"panic serving [2001:db8::1]:443: oops":                   "panic serving [[address]]:443: oops",
		"from ::ffff:203.0.113.7.":                                "from ::ffff:[address].",
		"key sk_abcdefghijklmnopqrstuvwxyz is wrong":              "key [secret] is wrong",
		"postgres://ann:hunter2@db/x or password=hunter2 host=db": "postgres://ann:[secret]@db/x or password=[secret] host=db",
		"at 10:20:30, cast $1::date in db.go:12":                  "at 10:20:30, cast $1::date in db.go:12",
	} {
		var out strings.Builder
		logs.New(&out, "text").Error(given, "error", errors.New(given))
		if want = fmt.Sprintf("msg=%[1]q error=%[1]q\n", want); !strings.HasSuffix(out.String(), want) {
			t.Errorf("got %swant %s", out.String(), want)
		}
	}
}

func TestRepeatsAreCounted(t *testing.T) {
	var out strings.Builder
	handler, began := logs.New(&out, "json").Handler(), time.Now()
	for second := range 61 {
		for _, cause := range []string{fmt.Sprint("refused on port ", second), "disk full"} {
			record := slog.NewRecord(began.Add(time.Duration(second)*time.Second), slog.LevelError, "request failed", 0)
			record.Add("error", errors.New(cause))
			if err := handler.Handle(t.Context(), record); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got := out.String(); strings.Count(got, "\n") != 4 || strings.Count(got, `"repeats":59`) != 2 {
		t.Errorf("want each cause twice, the second time with its count:\n%s", got)
	}
}
