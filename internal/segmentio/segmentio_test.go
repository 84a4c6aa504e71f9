package segmentio

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// However heartbeats are shuffled, batched and repeated, no time counts twice; and in order, all of it counts.
func TestWatchTimeInAnyOrder(t *testing.T) {
	start := time.Date(2026, 8, 26, 0, 0, 0, 0, time.UTC)
	run := rapid.Custom(func(t *rapid.T) bool {
		var beats [][]byte
		seconds := 0
		for _, step := range rapid.SliceOfN(rapid.IntRange(1, 30), 1, 20).Draw(t, "steps") {
			seconds += step * min(len(beats), 1)
			beats = append(beats, fmt.Appendf(nil, `{"userId": "u", "event": %q, "timestamp": %q, "properties": {"asset_id": "v", "position": %d}}`,
				heartbeat, start.Add(time.Duration(seconds)*time.Second).Format(time.RFC3339), seconds))
		}
		shuffled := rapid.Bool().Draw(t, "shuffled")
		if shuffled {
			beats = rapid.Permutation(beats).Draw(t, "order")
		}
		var known []models.PlaybackMark
		durations, watched := map[string]int{}, 0
		for request := range slices.Chunk(slices.Concat(beats, beats), rapid.IntRange(1, 4).Draw(t, "size")) {
			videos := FindVideos((&Envelope{call: "track"}).Read(request, false, start))
			known = append(known, videos.Measure(known)...)
			slices.SortStableFunc(known, func(a, b models.PlaybackMark) int { return int(a.At - b.At) })
			for _, m := range videos.Messages() {
				durations[m.Fields.Get("event_id")], _ = strconv.Atoi(m.Fields.Get("duration_ms"))
			}
		}
		for _, duration := range durations {
			watched += duration
		}
		return watched == seconds*1000 || shuffled && watched < seconds*1000
	})
	for seed := range 300 {
		if !run.Example(seed) {
			t.Errorf("seed %d gives the wrong watch time", seed)
		}
	}
}

func FuzzRequests(f *testing.F) {
	f.Add(`{"sentAt": "2031-01-01", "context": {"os": {"name": "Android"}}, "batch": [
		{"type": "track", "userId": 1, "event": "Video Playback Started", "properties": {"content_asset_ids": [7], "traits": {"a": 1}, "ip": "x"}},
		{"type": "identify", "userId": 1, "traits": {"plan": "paid"}, "context": {"ip": "192.0.2.1"}}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		envelope, err := Open(Batch, []byte(body))
		if err != nil {
			return
		}
		objects, _ := event.Split(envelope.Messages)
		videos := FindVideos(envelope.Read(objects, true, time.Unix(1_800_000_000, 0)))
		videos.Measure(nil)
		for _, m := range videos.Messages() {
			if e, _ := m.Fields.Read(time.UTC); len(e.Traits) > 0 || e.IP != "" {
				t.Errorf("the public key gave %+v", e)
			}
		}
	})
}
