package signed

import (
	"strings"
	"testing"
)

func FuzzOnlyTheTokenItselfIsValid(f *testing.F) {
	token, err := Make("김 creator", "secret")
	var value string
	if err != nil || !Peek(token, &value) || value != "김 creator" || Valid(token, "another") {
		f.Fatalf("%s gave %q, %v", token, value, err)
	}
	payload, signature, _ := strings.Cut(token, ".")
	other, _ := Make("someone else", "a guess")
	other, _, _ = strings.Cut(other, ".")
	for _, seed := range []string{token, "", ".", payload, payload + ".", token + ".", token + "=", other + "." + signature} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, offered string) {
		if (Peek(offered, new(string)) && Valid(offered, "secret")) != (offered == token) {
			t.Errorf("misjudged %q", offered)
		}
	})
}
