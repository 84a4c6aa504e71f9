package segmentio

import (
	"cmp"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
)

// tabletWidth is Android's own line between phones and tablets, in density-independent pixels.
const tabletWidth = 600

func (m *Message) readContext(public bool) {
	m.add("user_signature", m.sent.Get("context.userSignature"))
	m.add("language", m.sent.Get("context.locale"))
	m.add("browser_timezone", m.sent.Get("context.timezone"))
	for _, name := range []string{"country", "region", "city"} {
		m.add(name, m.sent.Get("context.location."+name))
	}
	if !public {
		m.add("ip", m.sent.Get("context.ip"))
	}
	os, device := m.system()
	m.add("os", os)
	m.add("device", device)
	// The agent that a phone library reports is that of a browser which the person is not using.
	if os != "" && m.first("context.app.namespace", "context.app.name") != "" {
		m.add("browser", "App")
	} else {
		m.add("user_agent", m.sent.Get("context.userAgent"))
	}
}

// system gives the OS and the kind of device under the names that user agents are given.
func (m *Message) system() (os, device string) {
	os = m.sent.Get("context.os.name")
	switch strings.ToLower(cmp.Or(os, m.sent.Get("context.device.type"))) {
	case "ipados":
		return "iOS", "Tablet"
	case "ios", "iphone os":
		if strings.HasPrefix(m.sent.Get("context.device.model"), "iPad") {
			return "iOS", "Tablet"
		}
		return "iOS", "Mobile"
	case "android":
		screen := func(name string) float64 { return event.Number(m.sent.Get("context.screen." + name)) }
		if min(screen("width"), screen("height"))/screen("density") >= tabletWidth {
			return "Android", "Tablet"
		}
		return "Android", "Mobile"
	case "tvos":
		return "tvOS", "TV"
	case "watchos":
		return "watchOS", "Wearable"
	case "macos", "mac os x":
		return "macOS", "Desktop"
	case "windows", "linux":
		return os, "Desktop"
	}
	return os, ""
}
