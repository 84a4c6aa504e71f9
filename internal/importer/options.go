package importer

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/rowfile"
)

// What a row can be.
const (
	AsEvents  = "events"
	AsMembers = "members"
	AsContent = "content"
)

// Options say how rows are read. They are the flags of the command, and as JSON, an import's record.
type Options struct {
	As       string            `json:"as,omitempty" env:"-" default:"events" enum:"events,members,content" help:"What a row is: events, members or content."`
	Type     string            `json:"type,omitempty" env:"-" placeholder:"NAME" help:"The event_type of rows that have none."`
	Map      map[string]string `json:"map,omitempty" env:"-" mapsep:"none" placeholder:"FIELD=COLUMN" help:"Read a field from a column of another name. Repeatable."`
	Skip     []string          `json:"skip,omitempty" env:"-" sep:"none" placeholder:"COLUMN" help:"Leave a column out. Repeatable."`
	Full     bool              `json:"full,omitempty" env:"-" help:"The rows are the whole table: members or content missing from them have withdrawn or been deleted."`
	Timezone string            `json:"timezone,omitempty" env:"-" placeholder:"ZONE" help:"The zone of times with no offset. Default: the project's."`

	rowfile.Hints `embed:""`
}

func (o Options) isTable() bool { return o.As == AsMembers || o.As == AsContent }

func (o Options) check() error {
	switch {
	case o.As != "" && o.As != AsEvents && !o.isTable():
		return fmt.Errorf("--as %s is not events, members or content", event.Quote(o.As))
	case o.Full && !o.isTable():
		return errors.New("--full needs --as members or --as content")
	case o.Type != "" && o.isTable():
		return errors.New("--type is only for events")
	}
	taken := map[string]string{}
	for _, field := range slices.Sorted(maps.Keys(o.Map)) {
		column := o.Map[field]
		if field == "" || column == "" {
			return fmt.Errorf("--map %s is not FIELD=COLUMN", event.Quote(field+"="+column))
		}
		if other, twice := taken[column]; twice {
			return fmt.Errorf("--map reads both %s and %s from the column %s", other, field, event.Quote(column))
		}
		taken[column] = field
	}
	return o.Check()
}

// Fields lists the fields that a row of events, members or content can fill. The first is required.
func Fields(as string) []string {
	switch as {
	case AsMembers:
		return []string{"user", "timestamp", "signed_up_at", "withdrawn_at", "last_active_at", "plan", "gender", "birth_year", "region"}
	case AsContent:
		return slices.Concat([]string{"content", "title", "category", "uploader", "length_ms", "timestamp", "uploaded_at", "deleted_at"}, openingFields)
	}
	return slices.Concat([]string{
		"event_type", "timestamp", "event_id", "visitor", "user", "url", "referrer", "content", "play", "duration_ms", "position_ms",
		"end_position_ms", "ip", "user_agent", "passive", "browser_timezone", "title", "category", "length_ms",
	}, event.ClientNames[:])
}

var openingFields = []string{"opening_views", "opening_likes", "opening_shares", "opening_watch_ms"}
