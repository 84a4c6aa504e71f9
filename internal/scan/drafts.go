package scan

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Drafts is a Source over drafts whose ids index names. Their days must be in order.
func Drafts(drafts []*segment.Draft, names map[string][]string) Source {
	source := draftSource{names: names, drafts: map[*segment.Part]*segment.Draft{}}
	for _, draft := range drafts {
		source.parts, source.drafts[&draft.Part] = append(source.parts, &draft.Part), draft
	}
	return source
}

type draftSource struct {
	parts  []*segment.Part
	drafts map[*segment.Part]*segment.Draft
	names  map[string][]string
}

func (s draftSource) Parts() []*segment.Part { return s.parts }

func (s draftSource) Reader(parts []*segment.Part, names []string) Reader {
	return func(_ context.Context, part int) ([]*segment.Column, error) {
		columns := make([]*segment.Column, len(names))
		for i, name := range names {
			columns[i] = s.drafts[parts[part]].Column(name)
		}
		return columns, nil
	}
}

func (s draftSource) SparingReader(parts []*segment.Part, names []string, _ Needless) Reader {
	return s.Reader(parts, names)
}

func (s draftSource) Names(_ context.Context, dictionary string) ([]string, error) {
	if names := s.names[dictionary]; names != nil {
		return names, nil
	}
	return []string{""}, nil
}

func (s draftSource) NameCount(dictionary string) int { return max(len(s.names[dictionary]), 1) }

func (s draftSource) NamesOf(ctx context.Context, dictionary string, ids []uint32) ([]string, error) {
	names, err := s.Names(ctx, dictionary)
	return segment.TextsOf(names, ids), err
}

func (s draftSource) FindNames(ctx context.Context, dictionary string, texts []string) ([]uint32, error) {
	names, err := s.Names(ctx, dictionary)
	return segment.IDsOf(names, texts), err
}

func (s draftSource) Filing(context.Context) (*category.Filing, error) {
	return &category.Filing{Tree: category.NewTree(nil)}, nil
}

func (s draftSource) Lookup(_ string, _ uint64, fold func() (Lookup, error)) (Lookup, error) {
	return fold()
}
