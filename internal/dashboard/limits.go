package dashboard

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// StudioPages lists the pages of a creator's studio. The first is the creator's page as the dashboard has it.
func StudioPages() []Page {
	return []Page{{Name: "nav.studio", Cards: groups("uploader").Detail}, content()}
}

// checkDimension refuses a dimension that the page cannot be filtered by.
func (v *View) checkDimension(name string) error {
	if _, err := query.FindDimension(name); err != nil && name != query.AnyText {
		return err
	}
	if !v.Limits.Filters(name) {
		return query.Refuse("these pages cannot be filtered by %s", event.Quote(name))
	}
	return nil
}

// Cards lists the page's cards, less the tabs and metrics that its source would refuse, and with the project's own columns.
func (v *View) Cards() (cards []Card) {
	for _, card := range v.cards {
		if card.Lead != nil {
			lead, _ := v.limited(*card.Lead)
			card.Lead = &lead
		}
		var tabs []Panel
		for _, tab := range card.Tabs {
			if tab, shown := v.limited(tab); shown {
				tabs = append(tabs, tab)
			}
		}
		if card.Tabs = tabs; len(tabs) > 0 {
			cards = append(cards, card)
		}
	}
	return cards
}

func (v *View) limited(p Panel) (limited Panel, shown bool) {
	limited = p
	limited.Metrics = slices.DeleteFunc(slices.Clone(p.Metrics), func(name string) bool { return !v.Limits.Gives(name) })
	if p.Kind == Ledger {
		limited.Metrics = append(limited.Metrics, v.Catalogue.Columns()...)
	}
	return limited, (p.Dimension == "" || v.Limits.Groups(p.Dimension)) && (len(p.Metrics) == 0 || len(limited.Metrics) > 0)
}
