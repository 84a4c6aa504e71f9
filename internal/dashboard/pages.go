package dashboard

import (
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// The metrics that several panels share. The first one ranks a list.
var (
	ofVisits   = []string{"visits", "visitors", "bounce_rate", "visit_duration"}
	ofPages    = []string{"page_views", "visitors", "time_on_page"}
	ofContent  = []string{"views", "viewers", "watch_time", "avg_watch_time", "likes", "shares"}
	ofChannels = []string{"views", "viewers", "watch_time", "avg_watch_time", "likes", "shares", "uploads"}
	ofViewers  = []string{"viewers", "views", "watch_time", "avg_watch_time"}
	ofMembers  = []string{"members", "dormant_members"}
	ofPresent  = []string{"visitors"}
)

// SubjectPaths has, for each dimension whose values have pages of their own, the path of those pages.
var SubjectPaths = map[string]string{"content": "content", "category": "categories", query.CategoryTree: "categories", "uploader": "creators", "user": "events"}

// Pages lists the dashboard's pages.
func Pages() []Page {
	return []Page{overview(), audience(), members(), retention(), content(), groups("category"), groups("uploader"), live()}
}

func overview() Page {
	return Page{Name: "nav.overview", Cards: []Card{
		headed(Trend, "category", "visits", "visitors", "views", "watch_time", "members"),
		{Title: "card.movers", Tabs: []Panel{movers("category", "views"), movers("content", "views"), movers("channel", "visits")}},
		{Title: "card.top", Tabs: bars(ofContent, "content", "category", "uploader")},
		{Title: "card.sources", Tabs: bars(ofVisits, "channel", "referrer")},
		{Title: "card.audience", Tabs: bars(ofVisits, "country", "device")},
	}}
}

func audience() Page {
	return Page{Path: "audience", Name: "nav.audience", Cards: []Card{
		headed(Trend, "", "visits", "visitors", "new_visitors", "returning_visitors", "return_rate",
			"page_views", "pages_per_visit", "bounce_rate", "visit_duration", "time_on_page"),
		{Title: "card.sources", Tabs: append(bars(ofVisits, "channel", "referrer"), known(bars(ofVisits, "utm_campaign", "utm_source", "utm_medium"))...)},
		{Title: "card.pages", Tabs: known(append(bars(ofPages, "page"), bars(ofVisits, "entry_page", "exit_page")...))},
		{Tabs: []Panel{{ID: "map", Kind: Map, Dimension: "country", Metrics: ofVisits[:1]}}},
		{Title: "card.places", Tabs: bars(ofVisits, "country", "region", "city")},
		{Title: "card.devices", Tabs: bars(ofVisits, "device", "browser", "os", "language")},
		{Tabs: []Panel{{ID: "hours", Kind: Heat, Metrics: ofPages[:1]}}},
	}}
}

func members() Page {
	return Page{Path: "members", Name: "nav.members", Cards: []Card{
		headed(Trend, "", "members", "active_users", "new_members", "dormant_members", "withdrawn_members"),
		{Wide: true, Tabs: []Panel{{ID: "actives", Kind: Actives, Metrics: []string{"active_users"}}}},
		{Tabs: []Panel{{ID: "plans", Kind: Compare, Dimension: "member.plan", Metrics: ofMembers[:1]}}},
		{Tabs: []Panel{{ID: "moves", Kind: Moves, Dimension: "member.plan", Metrics: ofMembers[:1]}}},
		{Tabs: []Panel{{ID: "pyramid", Kind: Pyramid, Dimension: "member.age", Metrics: ofMembers[:1]}}},
		{Title: "card.members", Tabs: bars(ofMembers, "member.region", "member.gender", "member.plan")},
	}}
}

func retention() Page {
	return Page{Path: "retention", Name: "nav.retention", Range: "90d", Cards: []Card{
		{Wide: true, Tabs: []Panel{{ID: "returns", Kind: Returns}}},
		{Wide: true, Tabs: []Panel{{ID: "cohorts", Kind: Cohorts}}},
	}}
}

func content() Page {
	return Page{
		Path: "content", Name: "nav.content", Subject: "content",
		Cards: []Card{headed(Trend, "category", ofChannels...), ledger("content", ofContent)},
		Detail: append([]Card{
			headed(Trend, "channel", ofContent...),
			{Wide: true, Tabs: []Panel{{ID: "curve", Kind: Curve}}},
		}, viewers()...),
	}
}

// groups compares the values of a dimension that groups content.
func groups(dimension string) Page {
	path := SubjectPaths[dimension]
	return Page{
		Path: path, Name: "nav." + path, Subject: dimension,
		Cards:  []Card{headed(Compare, dimension, ofChannels...), ledger(dimension, ofChannels)},
		Detail: append([]Card{headed(Trend, "content", ofChannels...), ledger("content", ofContent)}, viewers()...),
	}
}

func viewers() []Card {
	return []Card{
		{Title: "card.who", Tabs: bars(ofViewers, "country", "member.age", "member.gender", "member.plan", "device")},
		{Title: "card.whence", Tabs: bars(ofContent[:4], "channel", "referrer", "play_source")},
	}
}

func live() Page {
	watching := Panel{ID: "watching", Kind: Bars, Dimension: "content", Metrics: ofPresent,
		Where: query.Is("event_type", event.ContentPlay.String(), event.ContentWatch.String())}
	return Page{Path: "live", Name: "nav.live", Live: true, Cards: []Card{
		headed(Trend, "", "visitors", "active_users", "page_views", "views"),
		{Tabs: []Panel{watching}},
		{Title: "card.here", Tabs: append(bars(ofPresent, "country", "device"), known(bars([]string{"events"}, "user"))...)},
		{Title: "card.pages", Tabs: known(bars(ofPresent, "page"))},
		{Title: "card.sources", Tabs: bars(ofPresent, "channel", "referrer")},
	}}
}

// headed gives the card whose headline numbers are the tabs of its chart.
func headed(kind Kind, dimension string, metrics ...string) Card {
	return Card{Wide: true, Lead: &Panel{ID: "totals", Kind: Headlines, Metrics: metrics}, Tabs: []Panel{{ID: "trend", Kind: kind, Dimension: dimension, Metrics: metrics}}}
}

func ledger(dimension string, metrics []string) Card {
	return Card{Wide: true, Tabs: []Panel{{ID: "top." + dimension, Kind: Ledger, Dimension: dimension, Metrics: metrics}}}
}

func movers(dimension, metric string) Panel {
	return Panel{ID: "moved." + dimension, Kind: Movers, Dimension: dimension, Metrics: []string{metric}}
}

func bars(metrics []string, dimensions ...string) (panels []Panel) {
	for _, dimension := range dimensions {
		panels = append(panels, Panel{ID: dimension, Kind: Bars, Dimension: dimension, Metrics: metrics})
	}
	return panels
}

// known leaves out the unknown value, where it means "does not apply".
func known(panels []Panel) []Panel {
	for i := range panels {
		panels[i].Where = query.Not(query.Is(panels[i].Dimension, ""))
	}
	return panels
}
