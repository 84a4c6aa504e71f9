package webhook

import (
	"net/netip"
	"strings"
	"testing"
)

// Nothing here is dialled.
func TestOnlyPublicAndListedAddressesAreAllowed(t *testing.T) {
	g := guard(prefixes("10.1.0.0/16"))
	for want, addresses := range map[bool]string{
		true: "203.0.113.7 2001:db8::1 10.1.2.3 ::ffff:10.1.2.3",
		false: "127.0.0.1 ::1 0.0.0.0 :: 10.2.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 224.0.0.1 255.255.255.255 " +
			"fd00::1 fe80::1%lo ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if g.allows(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want %v", address, want)
			}
		}
	}
}
