package static_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/turnout-analytics/turnout/internal/browsertest"
)

// silence is a WAV file of 8-bit mono sound.
func silence(seconds uint32) []byte {
	const rate = 8000
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+seconds*rate)
	file = append(file, "WAVEfmt "...)
	// The header's size; PCM in one channel; samples and bytes a second; one byte of eight bits a sample.
	for _, field := range []uint32{16, 1<<16 | 1, rate, rate, 8<<16 | 1} {
		file = binary.LittleEndian.AppendUint32(file, field)
	}
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), seconds*rate)
	return append(file, bytes.Repeat([]byte{128}, int(seconds*rate))...)
}

func serveSilence(w http.ResponseWriter, r *http.Request) {
	seconds, _ := strconv.ParseUint(r.PathValue("seconds"), 10, 16)
	http.ServeContent(w, r, "clip.wav", time.Time{}, bytes.NewReader(silence(uint32(seconds))))
}

const mediaControls = `<script>
	const once = (element, type) => new Promise((done) => element.addEventListener(type, done, {once: true}));
	const seek = (element, to) => { element.currentTime = to; return once(element, "seeked") };
	// Returns the milliseconds of content played, which a busy machine makes more than was asked for.
	const playTo = async (element, to) => {
		const from = element.currentTime;
		await element.play();
		while (element.currentTime < to && !element.ended) await new Promise((done) => setTimeout(done, 10));
		if (!element.paused) { element.pause(); await once(element, "pause") }
		return (element.currentTime - from) * 1000;
	};
</script>`

// newMediaSite serves /wav/SECONDS too. The add-on comes first, as the order must not matter.
func newMediaSite(t *testing.T, body string) *site {
	t.Helper()
	const addOn = `<script defer src="{{stats}}/turnout-media.js"></script>`
	s := newSite(t, skipClock+addOn+snippet("")+addOn+body+mediaControls, chromedp.Flag("autoplay-policy", "no-user-gesture-required"))
	s.mux.HandleFunc("/wav/{seconds}", serveSilence)
	s.Open(s.url + "/feed")
	return s
}

// play runs the body of an async function, and returns its number once all that it caused has come.
func (s *site) play(script string) float64 {
	s.t.Helper()
	n := browsertest.Eval[float64](s.Browser, "(async () => {"+script+"})()")
	s.settle()
	return n
}

// watched sums the stretches: their clock time, and the content that they cover, counted once.
func (s *site) watched() (duration, covered float64) {
	stretches := s.events("content-watch", 1)
	slices.SortFunc(stretches, func(a, b event) int { return cmp.Compare(a.number("position_ms"), b.number("position_ms")) })
	var reached float64
	for _, e := range stretches {
		duration += e.number("duration_ms")
		covered += max(0, e.number("end_position_ms")-max(reached, e.number("position_ms")))
		reached = max(reached, e.number("end_position_ms"))
	}
	return duration, covered
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	// A pause may credit up to 300 ms that the browser had not yet told of.
	if math.Abs(got-want) > 350 {
		t.Errorf("%s: got %v ms, want %v", what, got, want)
	}
}

func TestPausesAndSeeksAreNotWatched(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, `<video id=v src="/wav/520" data-turnout-content="v1"></video>`)
	played := s.play(`const first = await playTo(v, 1); await seek(v, 500); skip(300_000); return first + await playTo(v, 501)`)
	s.expect("content-play", "length_ms", "520000")
	duration, covered := s.watched()
	near(t, "watched", duration, played)
	near(t, "covered", covered, played)
	play := s.events("content-play", 1)[0].text("play")
	for _, e := range s.events("content-watch", 2) {
		if play == "" || e["play"] != play || e["content"] != "v1" {
			t.Errorf("%v is not part of play %q", e, play)
		}
	}
}

func TestSeekWhilePlaying(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, `<audio id=v src="/wav/520" data-turnout-content="v1"></audio>`)
	played := s.play(`await v.play();
		while (v.currentTime < 0.6) await once(v, "timeupdate");
		const first = v.currentTime * 1000;
		await seek(v, 500); await playTo(v, 500.6);
		return first + (v.currentTime - 500) * 1000`)
	duration, _ := s.watched()
	near(t, "watched", duration, played)
}

func TestDoubleSpeedThenAgain(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, `<video id=v src="/wav/4" data-turnout-content="v1"></video>`)
	again := s.play(`v.playbackRate = 2; v.play(); await once(v, "ended"); await seek(v, 0); v.playbackRate = 1; return playTo(v, 1)`)
	s.expect("content-play", "content", "v1")
	duration, covered := s.watched()
	near(t, "watched", duration, 2000+again)
	near(t, "covered", covered, 4000)
}

func TestElementsAddedLaterAndWhatLedToThem(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, `<audio id=unmarked src="/wav/9"></audio><main id=box></main>`)
	s.play(`await playTo(unmarked, 0.1);
		history.pushState(null, "", "/watch");
		box.innerHTML = '<div id=player data-turnout-content="v1"><video id=v src="/wav/9"></video></div>';
		await playTo(v, 0.2);
		player.dataset.turnoutContent = "v2"; v.src = "/wav/8";
		await playTo(v, 0.2);
		history.pushState(null, "", "/search");
		box.innerHTML = '<video id=v src="/wav/9" data-turnout-content="v3" data-turnout-referrer></video>';
		const removed = v;
		await removed.play();
		while (removed.currentTime < 0.2) await once(removed, "timeupdate");
		removed.remove(); await once(removed, "pause");
		return 0`)
	s.expect("content-play", "content", "v1", "v2", "v3")
	s.expect("content-play", "referrer", "/feed", "/watch", "/search")
	seen := map[any]bool{}
	for _, e := range s.events("content-watch", 3) {
		seen[e["content"]] = true
	}
	if len(seen) != 3 {
		t.Errorf("watch time came for %v", seen)
	}
}

func TestLiveStreamIsReportedOnLeaving(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, `<canvas id=c></canvas><video id=v muted data-turnout-content="live"></video>`)
	s.play(`setInterval(() => c.getContext("2d").fillRect(0, 0, 9, Math.random() * 9), 20);
		v.srcObject = c.captureStream(); await v.play();
		while (v.currentTime < 0.5) await once(v, "timeupdate");
		return 0`)
	s.Open("about:blank")
	s.expect("content-play", "length_ms", "-")
	if e := s.events("content-watch", 1)[0]; e.number("duration_ms") < 1 || e["position_ms"] != nil {
		t.Errorf("want watch time and no position: %v", e)
	}
}

func TestOtherPlayers(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, "")
	s.play(`const playback = turnoutMedia.play("clip", {length: 60, referrer: "/search"});
		for (let at = 0; at <= 60; at += 2) { playback.progress(at, 2); skip(1000) }
		playback.progress(NaN);
		for (let at = 0; at <= 10; at++) { skip(1000); playback.progress(at) }
		playback.progress(50); playback.pause(); playback.pause();
		return 0`)
	s.expect("content-play", "referrer", "/search")
	duration, covered := s.watched()
	near(t, "watched", duration, 40_000)
	near(t, "covered", covered, 60_000)
	for _, e := range s.events("content-watch", 3) {
		if e.number("duration_ms") > 15_000 {
			t.Errorf("no heartbeat cut %v short", e)
		}
	}
}

func TestArticles(t *testing.T) {
	t.Parallel()
	s := newMediaSite(t, "")
	s.play(`const stop = turnoutMedia.read("post", {referrer: "http://"}); skip(12_000); stop(); skip(9000); stop(); return 0`)
	s.expect("content-play", "content", "post")
	s.expect("content-watch", "content", "post")
	if duration, _ := s.watched(); duration < 12_000 || duration >= 21_000 {
		t.Errorf("twelve seconds of reading gave %v ms", duration)
	}
}
