package druid

import "fmt"

// Code is the kind of an error, as the error field of a reply gives it.
type Code string

// The codes.
const (
	Unreadable    Code = "Json parse failed"
	Invalid       Code = "Invalid query"
	Unsupported   Code = "Unsupported operation"
	LimitExceeded Code = "Resource limit exceeded"
	Forbidden     Code = "Unauthorized request"
	Timeout       Code = "Query timeout"
	Unknown       Code = "Unknown exception"
)

// Error says why a query has no answer. Its text is safe to show.
type Error struct {
	Code    Code
	Message string
}

func (e *Error) Error() string { return e.Message }

func tooMuch(format string, args ...any) error {
	return &Error{LimitExceeded, fmt.Sprintf(format, args...)}
}
