package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// Look is one of the two ways in which pages are tried.
type Look string

// Light is English on a desktop, and Dark is Korean on a phone.
const (
	Light Look = "light"
	Dark  Look = "dark"
)

// Browse starts a browser that lives in a time zone. An error in its console fails the test.
func Browse(t testing.TB, zone string, look Look) *Browser {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{chromedp.Env("TZ=" + zone)}
	if look == Dark {
		options = append(options, chromedp.Flag("blink-settings", "preferredColorScheme=0"), chromedp.Flag("accept-lang", "ko"))
	}
	b := New(t, options...)
	if look == Dark {
		b.Do(chromedp.EmulateViewport(375, 800))
	}
	t.Cleanup(func() {
		if errors := b.Errors(); len(errors) > 0 {
			t.Errorf("the console has errors: %q", errors)
		}
	})
	return b
}
