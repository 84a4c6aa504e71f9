package query

// What a list of events can show of an event's session, both as whole numbers. A passive event has none.
const (
	// Session is its id: the place of its first event in the order of arrival.
	Session = "session"
	// SessionStart is in Unix milliseconds.
	SessionStart = "session_start"
)

// SessionFields lists them.
var SessionFields = []string{Session, SessionStart}
