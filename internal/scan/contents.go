package scan

import (
	"cmp"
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
	words  *segment.Words // where the codes are its own
	labels []string
}

// Size implements Lookup.
func (a *attribute) Size() int { return 20*len(a.codes) + 64*len(a.labels) }

// attribute folds one of: title, category as events name it, uploader, length, and state, which is the kind of the last upload or deletion.
func (e Engine) attribute(ctx context.Context, name string) (*attribute, error) {
	column := map[string]string{
		"title": segment.ChangeTitle, "category": segment.ChangeCategory, "length": segment.ChangeLength,
		"uploader": segment.ChangeKind, "state": segment.ChangeKind,
	}[name]
	return foldUp(e, "content "+name, func(base *attribute, by era) (*attribute, error) {
		base = cmp.Or(base, &attribute{})
		n, words := e.Source.NameCount(segment.Contents), base.words.Extended()
		a := &attribute{codes: resized(base.codes, n), stamps: resized(base.stamps, n), words: words}
		err := e.eachChange(ctx, by, column, func(c *changeRow) {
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
	if name == query.Category || name == query.CategoryTree || name == query.CategoryThen {
		return s.bindCategory(ctx, name)
	}
	a, err := s.attribute(ctx, name)
	if err != nil {
		return nil, err
	}
	f := s.bindColumn("content", query.ContentScope).mapped(a.codes)
	if name == "title" {
		f.list(a.labels)
	} else {
		s.label(f, segment.DictionaryOf(name))
	}
	return f, nil
}

// EachContent visits all content that any event has named, as it is now.
func (e Engine) EachContent(ctx context.Context, visit func(query.Content)) error {
	return e.describe(ctx, func(string) bool { return true }, visit)
}

// Contents describes pieces of content as they are now, in the order asked. An id that no event has named gives an empty ID.
func (e Engine) Contents(ctx context.Context, ids []string) ([]query.Content, error) {
	found := make(map[string]query.Content, len(ids))
	for _, id := range ids {
		found[id] = query.Content{}
	}
	err := e.describe(ctx, func(id string) bool { _, wanted := found[id]; return wanted }, func(c query.Content) { found[c.ID] = c })
	contents := slices.Grow([]query.Content(nil), len(ids))
	for _, id := range ids {
		contents = append(contents, found[id])
	}
	return contents, err
}

func (e Engine) describe(ctx context.Context, wanted func(id string) bool, visit func(query.Content)) error {
	shelves, err := e.shelves(ctx)
	if err != nil {
		return err
	}
	var titles, uploaders, lengths, states *attribute
	for name, a := range map[string]**attribute{"title": &titles, "uploader": &uploaders, "length": &lengths, "state": &states} {
		if *a, err = e.attribute(ctx, name); err != nil {
			return err
		}
	}
	ids, err := e.Source.Names(ctx, segment.Contents)
	if err != nil {
		return err
	}
	var chosen, users []uint32
	for code, id := range ids {
		if id != "" && wanted(id) {
			chosen, users = append(chosen, uint32(code)), append(users, uploaders.codes[code])
		}
	}
	names, err := e.Source.NamesOf(ctx, segment.Users, users)
	for i, uploader := range names {
		code := chosen[i]
		visit(query.Content{
			ID: ids[code], Title: titles.labels[titles.codes[code]], Uploader: uploader,
			Category: shelves.labels[shelves.codes[code]], FiledBy: shelves.by[code],
			Length: int64(lengths.codes[code]), Uploaded: uploaders.stamps[code].time,
			Deleted: event.Kind(states.codes[code]) == event.ContentDelete,
		})
	}
	return err
}
