package facts

import (
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/channel"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// link is what a URL says, worked out once for each different URL.
type link struct {
	address event.Address
	host    string
	page    uint32
}

// readLinks gives the link of each URL code.
func (w *Window) readLinks() []link {
	pages, urls := w.dictionary(segment.Pages), w.urls.Texts()
	links := make([]link, len(urls))
	for code := 1; code < len(urls); code++ {
		address := event.SplitURL(urls[code])
		links[code] = link{address, address.Host(), pages.Code(address.Page())}
	}
	return links
}

// isOwn reports whether an event's referrer is a page of the project itself.
func (w *Window) isOwn(referrer, page link) bool {
	return referrer.host == "" || referrer.host == page.host || slices.ContainsFunc(w.settings.Domains, func(domain string) bool {
		return referrer.host == domain || strings.HasSuffix(referrer.host, "."+domain)
	})
}

var sourceColumns = [...]string{"referrer", "utm_source", "utm_medium", "utm_campaign", "channel"}

// source is where a session came from, as codes in the order of sourceColumns.
type source [len(sourceColumns)]uint32

func (w *Window) sourceOf(entry *fact, links []link) (s source) {
	page, referrer := links[entry.url], links[entry.referrer]
	if w.isOwn(referrer, page) {
		referrer.host = ""
	}
	from, medium := page.address.Tag("utm_source"), page.address.Tag("utm_medium")
	texts := [...]string{referrer.host, from, medium, page.address.Tag("utm_campaign"), channel.Of(referrer.host, from, medium, page.address.PaidClick())}
	for i, text := range texts {
		s[i] = w.dictionary(sourceColumns[i]).Code(text)
	}
	return s
}
