package catalogue

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// record is a filter, report or board: something with an id that is never reused, and a name that none of its kind shares.
type record interface {
	identity() (id int32, name string)
}

func indexOf[R record](records []R, id int32) int {
	return slices.IndexFunc(records, func(r R) bool { own, _ := r.identity(); return own == id })
}

func find[R record](records []R, id int32) *R {
	if i := indexOf(records, id); i >= 0 {
		return &records[i]
	}
	return nil
}

func compareNames[R record](a, b R) int {
	_, first := a.identity()
	_, second := b.identity()
	return strings.Compare(strings.ToLower(first), strings.ToLower(second))
}

// save keeps records in order of name. A record whose id is 0 is new, and gets the one after last.
func save[R record](records *[]R, saved *R, id, last *int32, kind string) error {
	if *id == 0 {
		*last++
		*id = *last
	} else if _, err := remove(records, *id); err != nil {
		return err
	}
	place, taken := slices.BinarySearchFunc(*records, *saved, compareNames)
	if _, name := (*saved).identity(); taken {
		return query.Refuse("another %s is called %s", kind, event.Quote(name))
	}
	if len(*records) >= MaxOfAKind {
		return tooMany(kind)
	}
	*records = slices.Insert(*records, place, *saved)
	return nil
}

func remove[R record](records *[]R, id int32) (name string, err error) {
	i := indexOf(*records, id)
	if i < 0 {
		return "", ErrMissing
	}
	_, name = (*records)[i].identity()
	*records = slices.Delete(*records, i, i+1)
	return name, nil
}
