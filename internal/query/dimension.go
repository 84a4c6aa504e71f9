package query

import (
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// Scope says what a dimension's value belongs to.
type Scope uint8

// The scopes.
const (
	EventScope   Scope = iota // the event's own
	SessionScope              // the same for all events of a session
	ContentScope              // of the event's content
	MemberScope               // of the event's user, as they were at that instant
)

// Prefixes of the dimensions that need no declaration.
const (
	PropertyPrefix = "prop."
	MemberPrefix   = "member."
)

// The dimensions of a content's category.
const (
	Category = "category"
	// CategoryTree groups by the top-level category. In a filter, a category passes where it or any ancestor does.
	CategoryTree = "category_tree"
	// CategoryThen is the category at the instant of the event.
	CategoryThen = "category_then"
)

// The dimensions that count whole units of time up to the event.
const (
	DaysSinceDebut = "days_since_debut"
	SessionMinutes = "session_minutes"
)

// Dimension is something that rows can be grouped or filtered by.
type Dimension struct {
	Name  string
	Label string
	Scope Scope
	// Personal is set where a value points to one person.
	Personal bool
	// Counts is set where the values are whole numbers, and sort as such.
	Counts bool
}

// Dimensions lists the built-in dimensions. Any prop.NAME and member.TRAIT is one too.
var Dimensions = []Dimension{
	{Name: "event_type", Label: "Event type"},
	{Name: "page", Label: "Page"},
	{Name: "content", Label: "Content"},
	{Name: "play_source", Label: "Page that led to the play"},
	{Name: DaysSinceDebut, Label: "Days since first activity", Counts: true},
	{Name: SessionMinutes, Label: "Minutes into the session", Counts: true},
	{Name: "user", Label: "User", Scope: SessionScope, Personal: true},
	{Name: "country", Label: "Country", Scope: SessionScope},
	{Name: "region", Label: "Region", Scope: SessionScope},
	{Name: "city", Label: "City", Scope: SessionScope},
	{Name: "device", Label: "Device", Scope: SessionScope},
	{Name: "browser", Label: "Browser", Scope: SessionScope},
	{Name: "os", Label: "Operating system", Scope: SessionScope},
	{Name: "language", Label: "Language", Scope: SessionScope},
	{Name: "entry_page", Label: "Entry page", Scope: SessionScope},
	{Name: "exit_page", Label: "Exit page", Scope: SessionScope},
	{Name: "referrer", Label: "Referrer", Scope: SessionScope},
	{Name: "channel", Label: "Channel", Scope: SessionScope},
	{Name: "utm_source", Label: "Campaign source", Scope: SessionScope},
	{Name: "utm_medium", Label: "Campaign medium", Scope: SessionScope},
	{Name: "utm_campaign", Label: "Campaign", Scope: SessionScope},
	{Name: "title", Label: "Title", Scope: ContentScope},
	{Name: Category, Label: "Category", Scope: ContentScope},
	{Name: CategoryTree, Label: "Category with its subcategories", Scope: ContentScope},
	{Name: CategoryThen, Label: "Category at the time", Scope: ContentScope},
	{Name: "uploader", Label: "Creator", Scope: ContentScope},
	{Name: "member.plan", Label: "Plan", Scope: MemberScope},
	{Name: "member.gender", Label: "Gender", Scope: MemberScope},
	{Name: "member.age", Label: "Age", Scope: MemberScope},
	{Name: "member.region", Label: "Member's region", Scope: MemberScope},
}

// FindDimension looks a dimension up by name.
func FindDimension(name string) (Dimension, error) {
	for _, d := range Dimensions {
		if d.Name == name {
			return d, nil
		}
	}
	if name == event.Clean(name) {
		if property, ok := strings.CutPrefix(name, PropertyPrefix); ok && property != "" {
			return Dimension{Name: name, Label: property}, nil
		}
		if trait, ok := strings.CutPrefix(name, MemberPrefix); ok && trait != "" {
			return Dimension{Name: name, Label: trait, Scope: MemberScope}, nil
		}
	}
	return Dimension{}, Refuse("unknown dimension %s; a property is written prop.NAME and a trait member.NAME", event.Quote(name))
}

// ReachesBack reports whether a trait's first value also holds before it was given.
// A first gender or birth year was true all along, but a first plan is taken up.
func ReachesBack(trait string) bool { return trait != "plan" }
