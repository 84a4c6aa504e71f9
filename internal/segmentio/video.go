package segmentio

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"math"
	"slices"
	"strconv"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

const (
	playbackStarted = "Video Playback Started"
	contentStarted  = "Video Content Started"
	heartbeat       = "Video Content Playing"

	// Further than this speed allows is a seek. The slack is for positions in whole seconds.
	maxSpeed, slack = 2, 2000
	// A live stream has no position to show that it played, so a longer silence counts for nothing.
	maxLiveGap = 5 * event.Minute
	// livePosition stands for the position of a live stream.
	livePosition = -1
)

// playsAfter says whether an event is one of Segment's for video, and whether content plays once it has happened.
func playsAfter(name string) (plays, isVideo bool) {
	switch name {
	case playbackStarted, contentStarted, heartbeat, "Video Playback Resumed", "Video Playback Buffer Completed", "Video Playback Seek Completed":
		return true, true
	case "Video Playback Paused", "Video Playback Interrupted", "Video Playback Buffer Started", "Video Playback Seek Started",
		"Video Playback Completed", "Video Playback Exited", "Video Content Completed":
		return false, true
	}
	return false, false
}

// Videos are the messages of a request that tell where a playback stands.
type Videos struct {
	// Playbacks names those that they belong to, and From is the time of the earliest.
	Playbacks []string
	From      int64

	messages []Message
	marks    map[int]*models.PlaybackMark // by index
}

// FindVideos gives the video events among messages their content and play.
func FindVideos(messages []Message) *Videos {
	v := &Videos{From: math.MaxInt64, messages: messages, marks: map[int]*models.PlaybackMark{}}
	for i := range messages {
		m := &messages[i]
		name := m.Fields.Get("event_type")
		if _, isVideo := playsAfter(name); !isVideo || m.Err != nil || m.time == 0 {
			continue
		}
		content, session := contentOf(m.Fields), m.Fields.Get("session_id")
		if content == "" {
			continue
		}
		// One of Segment's sessions may play several pieces of content, and its id need not be unique.
		sum := sha256.Sum256([]byte(m.who() + "\x00" + session + "\x00" + content))
		mark := &models.PlaybackMark{Playback: base64.RawURLEncoding.EncodeToString(sum[:15]), Name: name, At: m.time}
		if m.add("content", content); session != "" {
			m.add("play", mark.Playback)
		}
		switch seconds := event.Number(m.Fields.Get("position")); {
		case seconds < 0 || m.Fields.Get("livestream") == "true":
			mark.Position = livePosition
		case seconds <= event.MaxPosition.Seconds():
			mark.Position = int64(math.Round(seconds * 1000))
		case name != playbackStarted && name != contentStarted:
			continue
		}
		v.marks[i], v.Playbacks, v.From = mark, append(v.Playbacks, mark.Playback), min(v.From, mark.At)
	}
	return v
}

func contentOf(fields event.Fields) string {
	var list []jsontext.Value
	if json.Unmarshal([]byte(fields.Get("content_asset_ids")), &list) != nil || len(list) == 0 {
		list = []jsontext.Value{[]byte("null")}
	}
	return cmp.Or(fields.Get("asset_id"), fields.Get("content_asset_id"), event.ScalarText(string(list[0])))
}

// Measure finds the stretch that each message ends, given the marks of earlier requests in order, and returns the new marks.
// A message that is sent again gets the stretch that it had, and no time is claimed twice, whatever the order of requests.
func (v *Videos) Measure(known []models.PlaybackMark) (added []models.PlaybackMark) {
	timelines := map[string][]models.PlaybackMark{}
	for _, mark := range known {
		timelines[mark.Playback] = append(timelines[mark.Playback], mark)
	}
	var marks []*models.PlaybackMark
	for i := range v.messages {
		if mark := v.marks[i]; mark != nil {
			marks = append(marks, mark)
		}
	}
	slices.SortStableFunc(marks, func(a, b *models.PlaybackMark) int { return cmp.Compare(a.At, b.At) })
	for _, mark := range marks {
		line := timelines[mark.Playback]
		after := func(at int64) int {
			i, _ := slices.BinarySearchFunc(line, at+1, func(m models.PlaybackMark, at int64) int { return cmp.Compare(m.At, at) })
			return i
		}
		ties, next := after(mark.At-1), after(mark.At)
		if i := slices.IndexFunc(line[ties:next], func(m models.PlaybackMark) bool { return m.Name == mark.Name && m.Position == mark.Position }); i >= 0 {
			*mark = line[ties+i]
			continue
		}
		// A mark inside a stretch takes over that stretch's beginning, which tells the same to any that come before it.
		if mark.Since = mark.At; next < len(line) && line[next].Since < mark.At {
			mark.Since = line[next].Since
		} else if next > 0 {
			measure(mark, line[next-1])
		}
		timelines[mark.Playback], added = slices.Insert(line, next, *mark), append(added, *mark)
	}
	return added
}

// measure sets the stretch between two marks. Its time is the lesser of the clock's and the content's, which leaves out stalls and advertisements.
func measure(mark *models.PlaybackMark, before models.PlaybackMark) {
	plays, _ := playsAfter(before.Name)
	elapsed, covered := mark.At-before.At, mark.Position-before.Position
	switch {
	case !plays:
	case mark.Position == livePosition && elapsed <= maxLiveGap:
		mark.Since, mark.Duration = before.At, elapsed
	case before.Position != livePosition && covered > 0 && covered <= maxSpeed*elapsed+slack:
		mark.Since, mark.Start, mark.Duration = before.At, before.Position, min(elapsed, covered, event.MaxDuration.Milliseconds())
	}
}

// Messages gives all of the request's messages, with the plays and the watch time that its videos amount to.
func (v *Videos) Messages() (all []Message) {
	for i, m := range v.messages {
		mark := v.marks[i]
		// A heartbeat says nothing beyond its stretch.
		if mark == nil || mark.Name != heartbeat || mark.Duration == 0 {
			all = append(all, m)
		}
		if mark == nil {
			continue
		}
		// A playback starts, and so does each part of its content. They share one id, so all but the first are repeats.
		if play := m.Fields.Get("play"); play != "" && (mark.Name == playbackStarted || mark.Name == contentStarted) {
			all = append(all, m.as(event.ContentPlay, "play:"+play))
		} else if mark.Name == contentStarted && mark.Position <= 0 {
			all = append(all, m.as(event.ContentPlay, "play:"+mark.Playback+strconv.FormatInt(mark.At, 10)))
		}
		if mark.Duration > 0 {
			id := cmp.Or(m.Fields.Get("event_id"), mark.Playback+strconv.FormatInt(mark.Since, 10))
			if mark.Name != heartbeat {
				id = "watch:" + id
			}
			watch := m.as(event.ContentWatch, id)
			if watch.add("duration_ms", strconv.FormatInt(mark.Duration, 10)); mark.Position != livePosition {
				watch.add("position_ms", strconv.FormatInt(mark.Start, 10))
				watch.add("end_position_ms", strconv.FormatInt(mark.Position, 10))
			}
			all = append(all, watch)
		}
	}
	return all
}

// as gives a copy of a message as another event.
func (m Message) as(kind event.Kind, id string) Message {
	m.Fields = slices.DeleteFunc(slices.Clone(m.Fields), func(f event.Pair) bool { return f.Name == "event_type" || f.Name == "event_id" })
	m.add("event_type", kind.String())
	m.add("event_id", id)
	return m
}
