package spelling_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/spelling"
)

func TestDatesWithOneReading(t *testing.T) {
	t.Parallel()
	seoul := time.FixedZone("", 9*3600)
	for want, texts := range map[string][]string{
		"2026-05-01T23:30:00+09:00": {
			"2026-05-01 23:30:00", "2026-5-1 23:30", "2026/05/01 23:30", "2026. 5. 1. 오후 11:30", "2026년 5월 1일 (금) 23시 30분",
			"2026年5月1日 23:30", "1 May 2026 23:30", "May 1st, 2026 at 11:30 p.m.", "1-May-26 11:30PM", "Fri, 01 May 2026 14:30:00 GMT",
			"Fri May 01 2026 23:30:00 GMT+0900 (Korean Standard Time)", "Fri May  1 23:30:00 KST 2026", "01/May/2026:10:30:00 -0400",
			"2026-05-01 14:30:00+00", "2026-05-01 14:30:00 UTC", "2026-05-01T14:30Z", "2026-05-01 23:30:00 +0900 KST", "20260501233000",
			"202605012330", "20260501 23:30", "20260501T233000", "46143.9791666667", "46143,97917", "２０２６/５/１ ２３:３０",
		},
		"2026-05-01T00:00:00+09:00":     {"2026-05-01", "20260501", "46143", "May 1, 2026", "26년 5월 1일", "2026/5/1 12:00 AM", "2026-05-01 오전 12:00"},
		"2026-05-01T12:00:00+09:00":     {"2026/5/1 12 PM"},
		"2026-05-01T00:00:01.234+09:00": {"2026/5/1 0:00:01,234", "2026-05-01 00:00:01.234"},
	} {
		for _, text := range texts {
			d := spelling.ReadDate(text)
			at, _ := event.ParseISO(d[0], seoul)
			if got := time.UnixMilli(at).In(seoul).Format(time.RFC3339Nano); got != want || d[0] != d[1] || d[1] != d[2] {
				t.Errorf("%s is read as %q, want %s", text, d, want)
			}
		}
	}
}

func TestDatesWithSeveralReadingsOrNone(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]spelling.Date{
		"03/04/2026": {"2026-04-03T00:00:00", "2026-03-04T00:00:00", ""},
		"13.04.2026": {"2026-04-13T00:00:00", "", ""},
		"4/13/26":    {"", "2026-04-13T00:00:00", ""},
		"26.04.03":   {"2003-04-26T00:00:00", "", "2026-04-03T00:00:00"},
		"1777645800": {"1777645800", "1777645800", "1777645800"},

		"2026-02-30": {}, "May 2026": {}, "May 26": {}, "23:30": {}, "2026": {}, "2026-05-01 23:30 IST": {}, "2026/5/1 13:00 AM": {},
		"yesterday": {}, "1.77765E+12": {}, "2026-05-01 25:00": {}, "": {}, "2026-05-01 23:30 (UTC+2)": {},
	} {
		if got := spelling.ReadDate(text); got != want {
			t.Errorf("%s is read as %q, want %q", text, got, want)
		}
	}
}

func TestAnyTimeIsReadBack(t *testing.T) {
	t.Parallel()
	layouts := []string{"02/01/2006 15:04:05", "1/2/06 3:04:05 PM", "2.1.2006, 15:04:05", time.RFC1123Z, time.ANSIC, "January 2, 2006 3:04:05pm", "06-01-02 15:04:05"}
	rapid.Check(t, func(t *rapid.T) {
		at := time.Unix(rapid.Int64Range(631152000, 3e9).Draw(t, "time"), 0).UTC()
		text := at.Format(rapid.SampledFrom(layouts).Draw(t, "layout"))
		d := spelling.ReadDate(text)
		if !slices.ContainsFunc(d[:], func(iso string) bool { got, _ := event.ParseISO(iso, time.UTC); return got == at.UnixMilli() }) {
			t.Fatalf("%s is read as %q", text, d)
		}
	})
}

func TestNumbers(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]spelling.Number{
		"12": {"12", "12"}, "12345678901234567890": {"12345678901234567890", "12345678901234567890"}, "1 234": {"1234", "1234"},
		"1900.50": {"1900.5", ""}, "1900,5": {"", "1900.5"}, "0.125": {"0.125", ""}, "0,125": {"", "0.125"}, ".5": {"0.5", ""},
		"1.234": {"1.234", "1234"}, "1,234": {"1234", "1.234"}, "1,234,567": {"1234567", ""}, "12,34,567": {"1234567", ""},
		"1.234,5": {"", "1234.5"}, "1\u202f234,5": {"", "1234.5"}, "1'234.5": {"1234.5", ""}, "1.9005E+03": {"1900.5", ""},
		"(12.5)": {"-12.5", ""}, "12.5-": {"-12.5", ""}, "−12.5": {"-12.5", ""}, "-$12.5": {"-12.5", ""}, "$-12.5": {"-12.5", ""},
		"１９": {"19", "19"}, "900원": {"900", "900"},

		"007": {}, "+8210": {}, "1.2.3": {}, "1,2,3": {}, "10²": {}, "12 34": {}, "-": {}, "$": {}, "n/a": {}, "12E3": {}, "50%": {}, "": {},
	} {
		if got, _ := spelling.ReadNumber(text); got != want {
			t.Errorf("%s is read as %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"2026년 5월 1일 23시", "1/2/26 3:04 PM +2", "($1,234.5)", "46143.5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spelling.ReadDate(text)
		spelling.IsClock(text)
		n, _ := spelling.ReadNumber(text)
		for _, reading := range n {
			if reading != "" && len(text) < 100 && !strings.ContainsAny(reading, "eE") && math.IsNaN(event.Number(reading)) {
				t.Errorf("%q is read as %q, which is no number", text, reading)
			}
		}
	})
}
