package query

import (
	"slices"
	"strconv"
	"strings"
)

// Turns lists in order the instants at which a set of spans of time starts and stops, in turn.
type Turns []int64

// Hold reports whether an instant lies in one of the spans, which are half-open.
func (t Turns) Hold(instant int64) bool {
	passed, exact := slices.BinarySearch(t, instant)
	return (passed%2 == 1) != exact
}

// duringFlag starts the name of a flag that goes on with its turns.
const duringFlag = "@during"

// During passes the events in some spans of time. Like other tests of a flag, it may stand only in an aggregate's condition.
func During(turns Turns) *Filter {
	name := []byte(duringFlag)
	for _, turn := range turns {
		name = strconv.AppendInt(append(name, ' '), turn, 10)
	}
	return Is(string(name), "true")
}

// TurnsOf gives the spans of a flag that During made, and nil for any other name.
func TurnsOf(name string) Turns {
	list, ok := strings.CutPrefix(name, duringFlag)
	if !ok {
		return nil
	}
	turns := Turns{}
	for text := range strings.FieldsSeq(list) {
		turn, _ := strconv.ParseInt(text, 10, 64) // During wrote it
		turns = append(turns, turn)
	}
	return turns
}
