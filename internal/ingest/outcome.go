package ingest

import (
	"errors"
	"fmt"

	"github.com/turnout-analytics/turnout/internal/rules"
)

// ErrDropped marks an event that one of the project's rules left out. It is not a bad event.
var ErrDropped = rules.ErrDropped

// Outcome is what became of an event. The set is closed, so that counting by it takes bounded memory.
type Outcome string

// The outcomes.
const (
	Stored      Outcome = "stored"
	Dropped     Outcome = "dropped"
	Bot         Outcome = "bot"
	Invalid     Outcome = "invalid"
	NeedsSecret Outcome = "needs-secret"
	Unsigned    Outcome = "unsigned"
	WrongOrigin Outcome = "wrong-origin"
	RateLimited Outcome = "rate-limited"
	TooLarge    Outcome = "too-large"
	Unavailable Outcome = "unavailable"
)

// Refusal is a reason not to store something, with the outcome under which it is counted.
type Refusal struct { //nolint:errname // it reads as what it is, like query.Refusal
	Outcome Outcome
	Reason  string
}

func (r Refusal) Error() string { return r.Reason }

// Refuse makes a Refusal.
func Refuse(outcome Outcome, format string, args ...any) error {
	return Refusal{outcome, fmt.Sprintf(format, args...)}
}

// OutcomeOf sorts the result of preparing or storing an event.
func OutcomeOf(err error) Outcome {
	refusal, isRefusal := errors.AsType[Refusal](err)
	switch {
	case err == nil:
		return Stored
	case isRefusal:
		return refusal.Outcome
	case errors.Is(err, ErrDropped):
		return Dropped
	case errors.Is(err, ErrNotStored):
		return Unavailable
	}
	return Invalid
}
