package enrich

import (
	"net/netip"
	"strings"
	"testing"
)

func TestClientAddress(t *testing.T) {
	networks, err := ParseNetworks("--trusted-proxies", []string{"10.0.0.0/8", " ::1", "fe80::/10"})
	if err != nil {
		t.Fatal(err)
	}
	proxies := Proxies(networks)
	for _, c := range []struct{ name, peer, lines, want string }{
		{"no header", "10.0.0.1:80", "", "10.0.0.1"},
		{"untrusted peer", "198.51.100.1:80", "203.0.113.7", "198.51.100.1"},
		{"port and two proxies", "10.0.0.1:80", "203.0.113.7:5100, 10.0.0.2", "203.0.113.7"},
		{"brackets and port", "[::1]:80", "[2001:db8::1]:443", "2001:db8::1"},
		{"brackets", "[fe80::1%eth0]:80", "[2001:db8::1]", "2001:db8::1"},
		{"mapped", "[::ffff:10.0.0.1]:80", "::ffff:203.0.113.7", "203.0.113.7"},
		{"junk", "10.0.0.1:80", "unknown", "10.0.0.1"},
		{"a claim behind junk", "10.0.0.1:80", "192.0.2.1, unknown, 10.0.0.2", "10.0.0.2"},
		{"a claim on the left", "10.0.0.1:80", "192.0.2.1, 203.0.113.7", "203.0.113.7"},
		{"several lines", "10.0.0.1:80", "192.0.2.1\n203.0.113.7\n10.0.0.2", "203.0.113.7"},
		{"all trusted", "10.0.0.1:80", "10.0.0.3,10.0.0.2", "10.0.0.3"},
		{"no peer", "@", "203.0.113.7", "invalid IP"},
	} {
		if got := proxies.Client(c.peer, strings.Split(c.lines, "\n")); got.String() != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestBadProxyIsNamed(t *testing.T) {
	if _, err := ParseNetworks("--trusted-proxies", []string{"10.0.0.0/33"}); err == nil || !strings.Contains(err.Error(), "10.0.0.0/33") {
		t.Errorf("got %v", err)
	}
}

func FuzzClientIgnoresWhatTheClientClaims(f *testing.F) {
	f.Add("10.0.0.9, [::1]:1,,")
	proxies := Proxies{netip.MustParsePrefix("10.0.0.0/8")}
	f.Fuzz(func(t *testing.T, claim string) {
		if got := proxies.Client("10.0.0.1:80", []string{claim + ", 203.0.113.7"}); got.String() != "203.0.113.7" {
			t.Errorf("got %v", got)
		}
		if got := proxies.Client("10.0.0.1:80", []string{claim}); !got.IsValid() {
			t.Error("junk lost the address")
		}
	})
}
