package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// attribute has, by content id, the latest code that was given for something about content, and when.
type attribute struct {
	codes  []uint32
	stamps []stamp
	labels []string // where the codes are its own
}

// Size implements Lookup.
func (a *attribute) Size() int { return 20*len(a.codes) + 64*len(a.labels) }

// attribute folds one of: title, category, uploader, length, and state, which is the kind of the last upload or deletion.
func (e Engine) attribute(ctx context.Context, name string) (*attribute, error) {
	column := map[string]string{
		"title": segment.ChangeTitle, "category": segment.ChangeCategory, "length": segment.ChangeLength,
		"uploader": segment.ChangeKind, "state": segment.ChangeKind,
	}[name]
	return lookUp(e, "content "+name, func() (*attribute, error) {
		var words segment.Words
		n := e.Source.NameCount(segment.Contents)
		a := &attribute{codes: make([]uint32, n), stamps: make([]stamp, n)}
		err := e.eachChange(ctx, column, func(c *changeRow) {
			code := c.code
			switch {
			case name == "title":
				code = words.Code(c.word)
			case name == "uploader" && c.kind == event.ContentUpload:
				code = c.user
			case name == "uploader", name == "state" && c.kind != event.ContentUpload && c.kind != event.ContentDelete:
				return
			}
			if a.stamps[c.content].before(c.stamp) {
				a.codes[c.content], a.stamps[c.content] = code, c.stamp
			}
		})
		a.labels = words.Texts()
		return a, err
	})
}

func (s *scanner) bindContent(ctx context.Context, name string) (*field, error) {
	a, err := s.attribute(ctx, name)
	if err != nil {
		return nil, err
	}
	f := s.bindColumn("content", query.ContentScope).mapped(a.codes)
	if name == "title" {
		f.size, f.labels = len(a.labels), listed(a.labels)
	} else {
		s.label(f, segment.DictionaryOf(name))
	}
	return f, nil
}

// Contents describes pieces of content as they are now, in the order asked. An id that no event has named gives an empty ID.
func (e Engine) Contents(ctx context.Context, ids []string) ([]query.Content, error) {
	attributes, names := map[string]*attribute{}, map[string][]string{}
	var err error
	for _, name := range []string{"title", "category", "uploader", "length", "state"} {
		if attributes[name], err = e.attribute(ctx, name); err != nil {
			return nil, err
		}
	}
	for _, dictionary := range []string{segment.Contents, segment.Users, "category"} {
		if names[dictionary], err = e.Source.Names(ctx, dictionary); err != nil {
			return nil, err
		}
	}
	found := make(map[string]query.Content, len(ids))
	for _, id := range ids {
		found[id] = query.Content{}
	}
	for code, id := range names[segment.Contents] {
		if _, wanted := found[id]; wanted {
			found[id] = query.Content{
				ID: id, Title: attributes["title"].labels[attributes["title"].codes[code]],
				Category: names["category"][attributes["category"].codes[code]],
				Uploader: names[segment.Users][attributes["uploader"].codes[code]],
				Length:   int64(attributes["length"].codes[code]), Uploaded: attributes["uploader"].stamps[code].time,
				Deleted: event.Kind(attributes["state"].codes[code]) == event.ContentDelete,
			}
		}
	}
	contents := slices.Grow([]query.Content(nil), len(ids))
	for _, id := range ids {
		contents = append(contents, found[id])
	}
	return contents, nil
}
