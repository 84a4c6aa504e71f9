package dashboard

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/locale"
	"github.com/turnout-analytics/turnout/internal/query"
)

// worded gives a message if there is one, and else other text.
func (v *View) worded(id, otherwise string) string {
	if v.Words.Has(id) {
		return v.Words.T(id)
	}
	return otherwise
}

// MetricLabel names a metric.
func (v *View) MetricLabel(m query.Metric) string {
	if function, dimension, ok := strings.Cut(m.Name, ":"); ok {
		return v.Words.T("function.of", "Function", v.FunctionLabel(function), "Name", v.DimensionLabel(dimension))
	}
	return v.worded("metric."+m.Name, m.Label)
}

// FunctionLabel names what stands before the colon in FUNCTION:DIMENSION.
func (v *View) FunctionLabel(function string) string {
	return v.worded("function."+function, v.Words.T("function.percentile", "N", strings.TrimPrefix(function, "p")))
}

// MetricMeaning defines a metric.
func (v *View) MetricMeaning(m query.Metric) string {
	return v.worded("meaning."+m.Name, m.Description)
}

// DimensionLabel names a dimension.
func (v *View) DimensionLabel(name string) string {
	dimension, _ := query.FindDimension(name)
	return cmp.Or(v.Catalogue.Labels[name], v.worded("dimension."+name, dimension.Label), name)
}

// PanelTitle names a panel.
func (v *View) PanelTitle(p Panel) string {
	return v.worded("panel."+p.ID, v.worded("panel."+p.Dimension, v.DimensionLabel(p.Dimension)))
}

// Write gives a value as it is read.
func (v *View) Write(format query.Format, n float64) string {
	switch format {
	case query.Rate:
		return v.Words.Percent(n)
	case query.Seconds:
		return v.Words.Duration(n)
	case query.Moment:
		at := v.Period.Local(int64(n))
		return v.Words.Time(at, locale.Date) + " " + v.Words.Time(at, locale.Clock)
	}
	return v.Words.Number(n)
}

// WriteShort is Write, with large numbers rounded.
func (v *View) WriteShort(format query.Format, n float64) string {
	if format == query.Whole {
		return v.Words.Compact(n)
	}
	return v.Write(format, n)
}

func (v *View) column(m query.Metric) Column {
	return Column{Name: m.Name, Label: v.MetricLabel(m), Format: m.Format}
}

// translated lists the dimensions whose values have names in each language.
var translated = []string{"country", "language", "channel", "device", "member.plan", "member.gender"}

// ValueLabel names a value as far as that needs no look-up.
func (v *View) ValueLabel(dimension, value string) string {
	switch {
	case value == "":
		return v.worded("unknown."+dimension, v.Words.T("dashboard.unknown"))
	case dimension == "country":
		return cmp.Or(v.Words.Country(value), value)
	case dimension == "language":
		return cmp.Or(v.Words.Language(value), value)
	}
	return v.worded("value."+dimension+"."+value, value)
}

// Label names rows by their keys, which are values of a dimension.
func (v *View) Label(ctx context.Context, dimension string, rows []Row) error {
	keys := make([]string, len(rows))
	for i := range rows {
		keys[i], rows[i].Label = rows[i].Key, v.ValueLabel(dimension, rows[i].Key)
		rows[i].Note = v.categoryNote(dimension, rows[i].Key)
	}
	if dimension != "content" || len(rows) == 0 {
		return nil
	}
	contents, err := v.Source.Contents(ctx, keys...)
	for i, c := range contents {
		notes := []string{c.Category, c.Uploader, ""}
		if c.Deleted {
			notes[2] = v.Words.T("dashboard.deleted")
		}
		rows[i].Label = cmp.Or(c.Title, rows[i].Label)
		rows[i].Note = strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), " · ")
	}
	return err
}

// labelOf names one value of a dimension.
func (v *View) labelOf(ctx context.Context, dimension, value string) (string, error) {
	rows := []Row{{Key: value}}
	err := v.Label(ctx, dimension, rows)
	return rows[0].Label, err
}

// Mention gives a label as a sentence names it. Titles and paths are quoted, and cut so that the point stays in sight.
func Mention(dimension, label string) string {
	if runes := []rune(label); len(runes) > 36 {
		label = string(runes[:35]) + "…"
	}
	if dimension == "content" || dimension == "play_source" || strings.HasSuffix(dimension, "page") {
		return "“" + label + "”"
	}
	return label
}

// Heads names the columns that a file has for a dimension: its values, and then their labels where those say more.
func (v *View) Heads(dimension string) []string {
	heads := []string{v.DimensionLabel(dimension)}
	if dimension == "content" {
		return append(heads, v.DimensionLabel("title"))
	} else if slices.Contains(translated, dimension) {
		return append(heads, v.Words.T("dashboard.name"))
	}
	return heads
}
