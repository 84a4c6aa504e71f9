package enrich

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose forwarding headers are believed.
type Proxies []netip.Prefix

// ParseNetworks reads the addresses and CIDR ranges that a flag was given.
func ParseNetworks(flag string, list []string) (networks []netip.Prefix, err error) {
	for _, text := range list {
		network, err := ParseNetwork(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

// ParseNetwork reads a CIDR range, or an address as the range that holds only it.
func ParseNetwork(text string) (netip.Prefix, error) {
	if prefix, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil {
		return prefix, nil
	}
	addr := ParseAddress(text)
	if !addr.IsValid() {
		return netip.Prefix{}, fmt.Errorf("%q is neither an address nor a range such as 10.0.0.0/8", text)
	}
	return netip.PrefixFrom(addr, addr.BitLen()), nil
}

// Trusts reports whether addr is one of the proxies.
func (p Proxies) Trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
}

// Client gives the address of whoever made a request, from the connection's peer
// and all its X-Forwarded-For lines. It walks from the right, since each proxy
// appends what it saw and anything further left is the client's own claim. At an
// entry that is no address it stops, with the last hop that is known.
func (p Proxies) Client(peer string, forwardedFor []string) netip.Addr {
	client := ParseAddress(peer)
	for rest := strings.Join(forwardedFor, ","); rest != "" && p.Trusts(client); {
		comma := strings.LastIndexByte(rest, ',')
		hop := ParseAddress(rest[comma+1:])
		if !hop.IsValid() {
			break
		}
		client, rest = hop, rest[:max(comma, 0)]
	}
	return client
}

// ParseAddress reads an address with or without a port or brackets, and gives
// IPv4 in its plain form. The result is not valid for anything else.
func ParseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap().WithZone("")
	}
	addr, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return addr.Unmap().WithZone("")
}
