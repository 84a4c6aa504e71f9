// Package testwait lets a test wait for what another process or a background job brings about.
package testwait

import (
	"testing"
	"time"
)

// patience is generous, as it only ends a test that is stuck.
const patience = 3 * time.Minute

// For returns once a condition holds, and fails the test if it never does.
func For(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}
