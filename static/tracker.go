package static

import _ "embed"

// The tracker, its add-on for media, and their types.
var (
	//go:embed dist/turnout.js
	Tracker []byte
	//go:embed dist/turnout-media.js
	MediaTracker []byte
	//go:embed dist/turnout.d.ts
	TrackerTypes []byte
)
