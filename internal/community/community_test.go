package community_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/community"
)

var end = time.Date(2026, 9, 17, 11, 23, 45, 0, time.UTC)

const day = 24 * time.Hour

type event struct {
	Type                           string `json:"event_type"`
	ID                             string `json:"event_id"`
	Timestamp                      time.Time
	Visitor, User, URL, Referrer   string
	Content, Play, Title, Category string
	Country, City, Device, Item    string
	Duration                       int64 `json:"duration_ms"`
	Position                       int64 `json:"position_ms"`
	Length                         int64 `json:"length_ms"`
	Traits                         traits
}

type traits struct {
	Plan, Gender string
	BirthYear    int `json:"birth_year"`
}

// verify parses the lines, checks that they tell a possible story, and drops the retries.
func verify(lines [][]byte) ([]event, error) {
	var events []event
	seen, lengths, plays := map[string][]byte{}, map[string]int64{}, map[string]string{}
	members := map[string]bool{} // false once withdrawn
	var last time.Time
	for _, line := range lines {
		var e event
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%w: %s", err, line)
		}
		if bytes.Equal(seen[e.ID], line) {
			continue
		}
		member, known := members[e.User]
		for fault, found := range map[string]bool{
			"id is missing or reused": e.ID == "" || seen[e.ID] != nil,
			"out of order":            e.Timestamp.Before(last),
			"nobody's":                e.User == "" && e.Visitor == "",
			"second sign-up":          e.Type == "sign-up" && known,
			"not a member":            e.Type != "sign-up" && e.User != "" && !member,
			"second upload":           e.Type == "content-upload" && lengths[e.Content] > 0,
			"not uploaded":            e.Type != "content-upload" && e.Content != "" && lengths[e.Content] == 0,
			"play is reused":          e.Type == "content-play" && plays[e.Play] != "",
			"impossible stretch": e.Type == "content-watch" &&
				(plays[e.Play] != e.Content || e.Duration <= 0 || e.Position+e.Duration > lengths[e.Content]),
		} {
			if found {
				return nil, fmt.Errorf("%s: %s", fault, line)
			}
		}
		switch e.Type {
		case "sign-up", "withdraw":
			members[e.User] = e.Type == "sign-up"
		case "content-upload":
			lengths[e.Content] = e.Length
		case "content-play":
			plays[e.Play] = e.Content
		}
		seen[e.ID], last = line, e.Timestamp
		events = append(events, e)
	}
	return events, nil
}

func TestAnyCommunityIsCoherent(t *testing.T) {
	t.Parallel()
	for seed := range 25 {
		options := rapid.Custom(func(t *rapid.T) community.Options {
			return community.Options{
				Seed: rapid.Uint64().Draw(t, "seed"), Events: rapid.IntRange(1, 8000).Draw(t, "events"), Days: rapid.IntRange(1, 90).Draw(t, "days"),
				End: end.Add(time.Duration(rapid.Int64Range(0, int64(365*day)).Draw(t, "later"))),
			}
		}).Example(seed)
		c := community.New(options)
		lines := slices.Collect(c.History())
		size := len(lines)
		for _, after := range []time.Duration{0, time.Second, time.Minute, 2 * time.Minute, 40 * day} {
			lines = append(lines, c.Live(options.End.Add(after))...)
		}
		events, err := verify(lines)
		if err != nil {
			t.Fatalf("%+v: %v", options, err)
		}
		history, _ := verify(lines[:size])
		begin := options.End.Add(-time.Duration(options.Days)*day - time.Millisecond)
		if events[0].Timestamp.Before(begin) || history[len(history)-1].Timestamp.After(options.End) {
			t.Errorf("%+v: the history leaves its range", options)
		}
		if math.Abs(float64(size-options.Events)) > 200 {
			t.Errorf("%+v: %d events", options, size)
		}
	}
}

func TestOptionsDecideEverything(t *testing.T) {
	t.Parallel()
	options := community.Options{Seed: 3, Events: 5000, Days: 30, End: end}
	same := func(a, b [][]byte) bool { return slices.EqualFunc(a, b, bytes.Equal) }
	read, unread := community.New(options), community.New(options)
	history := slices.Collect(read.History())
	for range unread.History() {
		break
	}
	if later := end.Add(time.Minute); !same(read.Live(later), unread.Live(later)) {
		t.Error("the trickle depends on whether the history was read")
	}
	if !same(history, slices.Collect(unread.History())) {
		t.Error("equal options gave two histories")
	}
	options.Seed++
	if same(history, slices.Collect(community.New(options).History())) {
		t.Error("two seeds gave one history")
	}
}

func TestLiveGathersACrowdAndKeepsTheHistorysLevel(t *testing.T) {
	t.Parallel()
	c := community.New(community.Options{Seed: 1, Events: 45_000, Days: 30, End: end})
	history := slices.Collect(c.History())
	peak := end.Add(time.Hour)
	c.Gather(peak)
	size, present, members := len(history), map[string]bool{}, 0
	for now := end.Add(30 * time.Second); now.Before(end.Add(day)); now = now.Add(30 * time.Second) {
		for _, line := range c.Live(now) {
			var e event
			if err := json.Unmarshal(line, &e); err != nil || e.Timestamp.After(now) {
				t.Fatalf("at %s: %v: %s", now, err, line)
			}
			if history = append(history, line); now.Sub(peak).Abs() <= 5*time.Minute {
				present[e.Visitor] = true
				members += min(len(e.User), 1)
			}
		}
	}
	if len(present) < 10 || members == 0 {
		t.Errorf("the crowd has %d visitors, and %d events by members", len(present), members)
	}
	if daily, live := size/30, len(history)-size; live < daily || live > 3*daily {
		t.Errorf("a live day has %d events, and the history's mean day %d", live, daily)
	}
	if _, err := verify(history); err != nil {
		t.Error(err)
	}
}

func BenchmarkHistory(b *testing.B) {
	events := 0
	for b.Loop() {
		for range community.New(community.Options{Events: 2_000_000, End: end}).History() {
			events++
		}
	}
	b.ReportMetric(float64(events)/b.Elapsed().Seconds(), "events/s")
}
