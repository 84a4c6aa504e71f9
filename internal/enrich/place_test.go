package enrich

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeMMDB makes an IPv4 database of one node: 128.0.0.0/1 is Linköping, and the rest unknown.
func writeMMDB(t *testing.T) string {
	t.Helper()
	// A value starts with its type in three bits and its size in five.
	text := func(s string) string { return string([]byte{2<<5 | byte(len(s))}) + s }
	number := func(n byte) string { return string([]byte{5<<5 | 1, n}) }
	object := func(pairs ...string) string {
		out := string([]byte{7<<5 | byte(len(pairs)/2)})
		for i := 0; i < len(pairs); i += 2 {
			out += text(pairs[i]) + pairs[i+1]
		}
		return out
	}
	named := func(name string) string { return object("names", object("en", text(name))) }
	const tree, listOfOne = "\x00\x00\x01\x00\x00\x11", "\x01\x04"
	file := tree + strings.Repeat("\x00", 16) +
		object("country", object("iso_code", text("SE")), "city", named("Linköping"), "subdivisions", listOfOne+named("Östergötland")) +
		"\xab\xcd\xefMaxMind.com" +
		object("binary_format_major_version", number(2), "ip_version", number(4), "node_count", number(1), "record_size", number(24))
	path := filepath.Join(t.TempDir(), "city.mmdb")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func openPlaces(t *testing.T, path string) *Places {
	t.Helper()
	places, err := OpenPlaces(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := places.Close(); err != nil {
			t.Error(err)
		}
	})
	return places
}

func TestLocate(t *testing.T) {
	places := openPlaces(t, writeMMDB(t))
	const known, unknown = "203.0.113.7", "10.0.0.1"
	sweden := Place{"SE", "Östergötland", "Linköping"}
	for _, c := range []struct {
		header     http.Header
		addr, zone string
		want       Place
	}{
		{http.Header{"Cf-Ipcountry": {"KR"}, "Cf-Region": {"Gyeonggi-do"}, "Cf-Ipcity": {"Suwon"}}, known, "Asia/Tokyo", Place{"KR", "Gyeonggi-do", "Suwon"}},
		{http.Header{"Cloudfront-Viewer-Country": {"DE"}, "Cloudfront-Viewer-City": {"K%C3%B6ln%00"}}, known, "", Place{"DE", "", "Köln"}},
		{http.Header{"X-Vercel-Ip-Country": {"US"}, "X-Vercel-Ip-City": {"San%20Jose"}}, "", "", Place{"US", "", "San Jose"}},
		{http.Header{"Cf-Ipcountry": {"XX"}}, known, "", sweden},
		{http.Header{"Cf-Ipcountry": {"T1"}}, unknown, "", Place{}},
		{nil, known, "Asia/Seoul", sweden},
		{nil, unknown, "Asia/Seoul", Place{Country: "KR"}},
		{nil, "2001:db8::1", "Asia/Calcutta", Place{Country: "IN"}},
		{nil, "", "Europe/Kiev", Place{Country: "UA"}},
		{nil, "", "Europe/Oslo", Place{Country: "NO"}},
		{nil, "", "Africa/Asmera", Place{Country: "ER"}},
		{nil, "", "UTC", Place{}},
	} {
		if got := places.Locate(c.header.Get, ParseAddress(c.addr), c.zone); got != c.want {
			t.Errorf("%v, %q, %q: got %v, want %v", c.header, c.addr, c.zone, got, c.want)
		}
	}
	if got := openPlaces(t, "").Locate(nil, ParseAddress(known), "Asia/Seoul"); got != (Place{Country: "KR"}) {
		t.Errorf("without headers or a file: got %v", got)
	}
}

func TestFileThatIsNoDatabaseIsNamed(t *testing.T) {
	if _, err := OpenPlaces("place.go"); err == nil || !strings.Contains(err.Error(), "place.go") {
		t.Errorf("got %v", err)
	}
}

func TestCountry(t *testing.T) {
	places := openPlaces(t, "")
	for want, names := range map[string][]string{
		"KR": {"KR", "kr", "KOR", "South Korea", " korea, republic of ", "대한민국", "한국"},
		"US": {"U.S.A.", "United States", "the United States of America", "미국"},
		"GB": {"UK", "gbr", "United Kingdom", "영국"},
		"CI": {"Cote d'Ivoire", "CÔTE D’IVOIRE", "Ivory Coast"},
		"KN": {"Saint Kitts and Nevis", "St. Kitts & Nevis"},
		"AD": {"AND", "and", "Andorra"},
		"NA": {"NA", "Namibia"},
		"XK": {"Kosovo"},
		"":   {"", "-", "N/A", "XX", "ZZ", "EU", "Atlantis"},
	} {
		for _, name := range names {
			if got := places.Country(name); got != want {
				t.Errorf("Country(%q) = %q, want %q", name, got, want)
			}
		}
	}
}
