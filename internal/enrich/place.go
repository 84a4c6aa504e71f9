package enrich

import (
	_ "embed"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"sync"

	"github.com/oschwald/maxminddb-golang/v2"
)

//go:embed data/zones.tsv
var zoneTable string

// Place is where a client is. What is unknown is empty.
type Place struct {
	Country string // ISO 3166 alpha-2
	Region  string
	City    string
}

// Places finds where clients are. It is safe for concurrent use.
type Places struct {
	database  *maxminddb.Reader // nil without a file
	zones     func() map[string]string
	countries func() map[string]string
}

// OpenPlaces opens the MMDB file at path. With an empty path, addresses give no place.
func OpenPlaces(path string) (*Places, error) {
	p := &Places{
		zones:     sync.OnceValue(func() map[string]string { return maps.Collect(rows(zoneTable)) }),
		countries: sync.OnceValue(countryNames),
	}
	if path == "" {
		return p, nil
	}
	var err error
	if p.database, err = maxminddb.Open(path); err != nil {
		return nil, fmt.Errorf("open the place database %s: %w", path, err)
	}
	return p, nil
}

// Close releases the file. No look-up may be running or follow.
func (p *Places) Close() error {
	if p.database == nil {
		return nil
	}
	return p.database.Close()
}

// Locate takes the place from the first source that knows the country: a CDN's
// headers, the address, then the browser's time zone. Anyone can send those
// headers, so header must be nil unless the request came from a trusted proxy.
func (p *Places) Locate(header func(name string) string, addr netip.Addr, timezone string) Place {
	if place := p.fromHeaders(header); place.Country != "" {
		return place
	}
	if place := p.fromAddress(addr); place.Country != "" {
		return place
	}
	return Place{Country: p.zones()[timezone]}
}

func (p *Places) fromHeaders(header func(string) string) Place {
	if header == nil {
		return Place{}
	}
	for _, names := range [...]Place{
		{"Cf-Ipcountry", "Cf-Region", "Cf-Ipcity"},
		{"Cloudfront-Viewer-Country", "Cloudfront-Viewer-Country-Region-Name", "Cloudfront-Viewer-City"},
		{"X-Vercel-Ip-Country", "X-Vercel-Ip-Country-Region", "X-Vercel-Ip-City"},
	} {
		// Cloudflare's XX (unknown) and T1 (Tor) are not countries.
		if country := p.Country(header(names.Country)); country != "" {
			return Place{country, headerText(header(names.Region)), headerText(header(names.City))}
		}
	}
	return Place{}
}

// headerText undoes the percent-encoding that CDNs give to names beyond ASCII.
func headerText(value string) string {
	const maxBytes = 200
	text, err := url.PathUnescape(value)
	if err != nil || len(text) > maxBytes {
		return ""
	}
	return printable(text)
}

// fromAddress reads the layout of MaxMind's and DB-IP's country and city files.
func (p *Places) fromAddress(addr netip.Addr) Place {
	if p.database == nil || !addr.IsValid() {
		return Place{}
	}
	record := p.database.Lookup(addr)
	text := func(path ...any) (value string) {
		// A record that cannot be read leaves the place unknown; the event still counts.
		_ = record.DecodePath(&value, path...)
		return value
	}
	return Place{text("country", "iso_code"), text("subdivisions", 0, "names", "en"), text("city", "names", "en")}
}
