package locale

import (
	"math"
	"testing"
	"time"
)

func TestFormats(t *testing.T) {
	set := Load()
	first, last := time.Date(2026, 3, 9, 15, 4, 0, 0, time.UTC), time.Date(2026, 4, 1, 0, 0, 0, 0, time.UTC)
	want := [][]string{
		{"1,234.5", "–", "99,999", "123K", "1M", "-2.5B", "4.0%", "42%", "59s", "1m 0s", "2h 0m", "1,000 h", "Mon, Mar 9, 2026", "Mar 9 – Apr 1, 2026", "South Korea", ""},
		{"1,234.5", "–", "99,999", "12.3만", "100만", "-25억", "4.0%", "42%", "59초", "1분 0초", "2시간 0분", "1,000시간", "2026년 3월 9일 (월)", "2026년 3월 9일 ~ 4월 1일", "대한민국", ""},
	}
	for i, l := range set.Locales {
		for j, got := range []string{
			l.Number(1234.5), l.Compact(math.NaN()), l.Compact(99_999), l.Compact(123_456), l.Compact(999_999), l.Compact(-2.5e9),
			l.Percent(0.04), l.Percent(0.421), l.Duration(59.4), l.Duration(59.6), l.Duration(7190), l.Duration(3.6e6),
			l.Dates(first, first), l.Dates(first, last), l.Country("KR"), l.Country("<b>"),
		} {
			if got != want[i][j] {
				t.Errorf("%s: got %q, want %q", l.Tag, got, want[i][j])
			}
		}
	}
}
