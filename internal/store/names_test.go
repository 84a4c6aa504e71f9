package store_test

import (
	"fmt"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

func TestAHugeDictionaryNeedNotBeLoaded(t *testing.T) {
	const pages, batch = 50_000, 1000
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	for first := 0; first < pages; first += batch {
		events := make([]any, batch)
		for i := range events {
			events[i] = testapp.Event{"event_type": "page-view", "timestamp": "2026-03-01", "url": fmt.Sprint("https://clips.example/post/", first+i), "user": fmt.Sprint("member-", first+i)}
		}
		p.Accept(events...)
	}
	p.Send(testapp.Event{"event_type": "ping", "timestamp": "2026-03-01"})

	is := func(values ...string) testapp.Event {
		return testapp.Event{"dimension": "page", "op": "is", "values": append([]string{}, values...)}
	}
	for _, c := range []struct {
		filter testapp.Event
		want   int
	}{
		{is("/post/7", "/post/49999", "/post/7", "/post/50000", "/POST/8"), 2},
		{is("", "/post/0"), 2},
		{is("/nowhere"), 0},
		{is(), 0},
		{testapp.Event{"not": is("/post/7")}, pages},
		{testapp.Event{"not": is("")}, pages},
	} {
		got := p.Rows(testapp.Event{"metrics": []string{"events"}, "filter": c.filter, "begin": "2026-03-01", "end": "2026-03-01"})
		if want := fmt.Sprintf(`[{"events":%d}]`, c.want); got != want {
			t.Errorf("%v: got %s, want %s", c.filter, got, want)
		}
	}
	if a.Reporter.Store.Holds("/post/12345") {
		t.Error("the dictionary of pages was loaded")
	}

	p.Send(
		testapp.Event{"event_type": "content-upload", "timestamp": "2026-03-02", "content": "a", "user": "member-49999"},
		testapp.Event{"event_type": "content-play", "timestamp": "2026-03-02", "content": "b", "user": "member-1"},
		testapp.Event{"event_type": "content-upload", "timestamp": "2026-03-02", "content": "c", "user": "member-7"})
	r, err := a.Reporter.Open(t.Context(), p.Project)
	a.Must(err)
	defer r.Close(t.Context())
	contents, err := r.Contents(t.Context(), "c", "b", "a")
	a.Must(err)
	if contents[0].Uploader != "member-7" || contents[1].Uploader != "" || contents[2].Uploader != "member-49999" {
		t.Errorf("got %+v", contents)
	}
	if a.Reporter.Store.Holds("member-12345") {
		t.Error("the dictionary of users was loaded")
	}
}
