package community

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"
)

// mishapDays is how long before End the community's senders began to make mistakes.
const mishapDays = 40

// WithOutage leaves out the lines of four hours of an evening, nine days before End, in which nothing reached the server.
func (c *Community) WithOutage(lines iter.Seq[[]byte]) iter.Seq[[]byte] {
	evening := []byte(`"timestamp":"` + c.options.End.UTC().AddDate(0, 0, -9).Format(time.DateOnly) + "T1")
	return func(yield func([]byte) bool) {
		for line := range lines {
			if _, hour, found := bytes.Cut(line, evening); (!found || hour[0] > '3') && !yield(line) {
				return
			}
		}
	}
}

// Mishaps yields what faulty senders add to the last weeks of the history, with when they send it.
// It has bad events too, and leaves the history itself clean.
func (c *Community) Mishaps() iter.Seq2[time.Time, [][]byte] {
	return func(yield func(time.Time, [][]byte) bool) {
		random := rand.New(rand.NewPCG(c.options.Seed, mishapDays))
		for ago := mishapDays; ago >= 0; ago-- {
			at := c.options.End.UTC().Truncate(24*time.Hour).AddDate(0, 0, -ago).Add(2*time.Hour + time.Duration(random.IntN(6*3600))*time.Second)
			if ago == 0 {
				at = c.options.End
			}
			if !yield(at, mishapsAt(at, ago, random)) {
				return
			}
		}
	}
}

func mishapsAt(at time.Time, daysAgo int, random *rand.Rand) (lines [][]byte) {
	add := func(times int, kind, fields string) {
		for range times {
			when := at.Add(-time.Duration(random.IntN(3600)) * time.Second)
			lines = append(lines, fmt.Appendf(nil, `{"event_type":%q,"event_id":"m%d-%d","timestamp":%d,%s}`, kind, daysAgo, len(lines), when.UnixMilli(), fields))
		}
	}
	television := fmt.Sprintf(`"visitor":"tv-%d","device":"TV",`, random.IntN(20))
	add(random.IntN(5), "content-play", television+fmt.Sprintf(`"content":"legacy-%d"`, 100+random.IntN(4)))
	add(random.IntN(3)/2, "page-leave", television+fmt.Sprintf(`"url":"/","duration_ms":%d`, 15_000_000+random.IntN(6_000_000)))
	add(random.IntN(3), "content-watch", television+fmt.Sprintf(`"content":"legacy-100","duration_ms":10000,"position_ms":0,"end_position_ms":%d`, 90_000+random.IntN(400_000)))
	for range random.IntN(3) {
		lines = append(lines, lines[max(len(lines)-1, 0):]...) // a retry
	}
	add(1+random.IntN(3), "content-watch", television+`"content":"legacy-101","duration_ms":86400000`)
	add(1, "sign-up", `"traits":{"plan":"free"}`)
	if daysAgo >= 12 && daysAgo <= 15 { // a release with a bug
		add(6+random.IntN(8), "content-share", `"user":"undefined","passive":true`)
		add(10+random.IntN(20), "", `"url":"/"`)
	}
	switch {
	case daysAgo == mishapDays:
		add(1, "withdraw", `"user":"u-lingers"`)
	case daysAgo == 6:
		add(1, "profile-update", `"user":"u-elder","traits":{"birth_year":1876}`)
	case daysAgo%5 == 0:
		add(1, "sign-in", `"user":"u-lingers"`)
	}
	return lines
}
