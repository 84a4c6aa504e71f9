package event

import (
	"encoding/hex"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Ad networks add one of these to the links that they are paid for.
var clickIDs = []string{"gclid", "gbraid", "wbraid", "dclid", "msclkid", "ttclid", "twclid", "n_ad"}

// Address is a URL or a bare path, in pieces. Unlike net/url it takes any text,
// since a view of "/sale-100%" is still a view.
type Address struct {
	Scheme, Authority, Path, Query string
}

// SplitURL takes a URL apart, dropping its fragment and any name and password.
func SplitURL(text string) (a Address) {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "#")
	text, a.Query, _ = strings.Cut(text, "?")
	scheme, rest, found := strings.Cut(text, "//")
	if !found || scheme != "" && (!strings.HasSuffix(scheme, ":") || strings.Contains(scheme, "/")) {
		a.Path = text
		return a
	}
	end := strings.IndexByte(rest, '/')
	if end < 0 {
		end = len(rest)
	}
	a.Scheme, a.Authority, a.Path = scheme+"//", rest[strings.LastIndexByte(rest[:end], '@')+1:end], rest[end:]
	return a
}

// Host gives the host in lower case, without its port or "www.".
func (a Address) Host() string {
	host := (&url.URL{Host: a.Authority}).Hostname()
	return strings.TrimPrefix(strings.ToLower(host), "www.")
}

// Stored gives the URL as it is kept. Query strings often hold private things, so only campaign
// tags, the names of click ids, and the parameters that name a page stay.
func (a Address) Stored(pageParameters []string) string {
	var kept []string
	for parameter := range strings.SplitSeq(a.Query, "&") {
		switch name, _, _ := strings.Cut(parameter, "="); {
		case slices.Contains(clickIDs, name):
			kept = append(kept, name)
		case strings.HasPrefix(name, "utm_") || slices.Contains(pageParameters, name):
			kept = append(kept, parameter)
		}
	}
	stored := a.Scheme + a.Authority + a.Path
	if len(kept) > 0 {
		stored += "?" + strings.Join(kept, "&")
	}
	if stored == "" {
		return "/"
	}
	return stored
}

// Page gives the page dimension of a stored URL: its path, and the parameters that name a page, sorted.
func (a Address) Page() string {
	var naming []string
	for parameter := range strings.SplitSeq(a.Query, "&") {
		if parameter != "" && !strings.HasPrefix(parameter, "utm_") && !slices.Contains(clickIDs, parameter) {
			naming = append(naming, parameter)
		}
	}
	page := a.Path
	if page == "" {
		page = "/"
	}
	if len(naming) > 0 {
		slices.Sort(naming)
		page += "?" + strings.Join(naming, "&")
	}
	return norm.NFC.String(unescape(page, true))
}

// Tag gives the first value of a query parameter such as utm_source.
func (a Address) Tag(name string) string {
	for parameter := range strings.SplitSeq(a.Query, "&") {
		if key, value, _ := strings.Cut(parameter, "="); key == name && value != "" {
			return unescape(strings.ReplaceAll(value, "+", " "), false)
		}
	}
	return ""
}

// PaidClick reports whether a stored URL came from an advertisement.
func (a Address) PaidClick() bool {
	return slices.ContainsFunc(strings.Split(a.Query, "&"), func(p string) bool { return slices.Contains(clickIDs, p) })
}

// unescape decodes each run of percent escapes that is UTF-8, and leaves the others as they are.
func unescape(text string, keepSlashes bool) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var out strings.Builder
	for text != "" {
		var run []byte
		for rest := text; len(rest) >= 3 && rest[0] == '%'; rest = rest[3:] {
			b, err := hex.DecodeString(rest[1:3])
			if err != nil || keepSlashes && b[0] == '/' {
				break
			}
			run = append(run, b[0])
		}
		taken := max(3*len(run), 1)
		if len(run) > 0 && utf8.Valid(run) {
			out.Write(run)
		} else {
			out.WriteString(text[:taken])
		}
		text = text[taken:]
	}
	return Clean(out.String())
}
