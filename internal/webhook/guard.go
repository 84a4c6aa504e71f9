package webhook

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// attemptTimeout bounds one attempt, from the look-up of the name to the answer's header.
const attemptTimeout = 10 * time.Second

// Why an address cannot have a webhook.
var (
	ErrNotURL  = errors.New("the address is not an http or https URL")
	ErrPrivate = errors.New("the address is private; the operator can allow it with --webhook-networks")
)

// notPublic adds to what netip knows: shared and reserved ranges, and those of IPv6 that carry an IPv4 address.
var notPublic = prefixes("0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 198.18.0.0/15 240.0.0.0/4 ::/3 2001::/32 2002::/16 fec0::/10")

func prefixes(list string) (parsed []netip.Prefix) {
	for text := range strings.FieldsSeq(list) {
		parsed = append(parsed, netip.MustParsePrefix(text))
	}
	return parsed
}

// guard keeps a project's admin from reaching, through the server, the networks behind it. It lists those that they may.
type guard []netip.Prefix

func (g guard) allows(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	within := func(prefix netip.Prefix) bool { return prefix.Contains(address) }
	return slices.ContainsFunc(g, within) || address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(notPublic, within)
}

// client checks each address as it is dialled, so it does not matter what a name resolves to, or when.
// It uses no proxy and follows no redirect, either of which would get round that.
func (g guard) client() *http.Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if peer, err := netip.ParseAddrPort(address); err != nil || !g.allows(peer.Addr()) {
			return ErrPrivate
		}
		return nil
	}}
	return &http.Client{
		Timeout: attemptTimeout, Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// check refuses at once a URL that can be seen not to work.
func (g guard) check(text string) error {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" || text != event.Clean(text) {
		return ErrNotURL
	}
	if address, err := netip.ParseAddr(parsed.Hostname()); err == nil && !g.allows(address) {
		return ErrPrivate
	}
	return nil
}
