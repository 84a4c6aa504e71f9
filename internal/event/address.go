package event

import "regexp"

var addressLike = regexp.MustCompile(`\d+(\.\d+){3}|\b([[:xdigit:]]{1,4}:){5}[[:xdigit:]:.]*|\b([[:xdigit:]]{1,4}:)+:[[:xdigit:]:.]*`)

// WithoutAddresses takes what may be an IP address out of a sender's text, before it is shown as an example.
func WithoutAddresses(text string) string { return addressLike.ReplaceAllString(text, "…") }
