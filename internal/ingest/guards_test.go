package ingest

import (
	"net/netip"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

func TestParseOrigin(t *testing.T) {
	for text, want := range map[string]string{
		"Example.com": "https://example.com", "https://example.com:443/": "https://example.com", "http://localhost:3000": "http://localhost:3000",
		"*.example.com": "https://*.example.com", "한글.kr": "https://xn--bj0bj06e.kr", "http://[::1]:80": "http://[::1]",
		"capacitor://localhost": "capacitor://localhost", "*": "", "a*.com": "", "example.com/page": "", "https://": "", "a@example.com": "",
	} {
		if got := ParseOrigin(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestLimiterHoldsAFloodOfAddressesInBoundedMemory(t *testing.T) {
	limiter, sender := NewLimiter(1), &Sender{Project: &models.Project{}, Way: Beacon, Now: time.Now(), Address: netip.MustParseAddr("10.0.0.0")}
	for range 2 * limitedClients {
		if sender.Address = sender.Address.Next(); limiter.Take(sender, 1) != nil {
			t.Fatalf("%s was refused its first event", sender.Address)
		}
	}
	if limiter.clients.Len() > limitedClients {
		t.Errorf("it holds %d clients", limiter.clients.Len())
	}
}
