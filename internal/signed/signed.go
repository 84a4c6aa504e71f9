// Package signed makes tokens that anyone can read, and that only the holder of a secret can make.
package signed

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
)

// Make gives a token for a value, safe for a URL's path and for a cookie.
func Make(value any, secret string) (string, error) {
	text, err := json.Marshal(value)
	return sign(base64.RawURLEncoding.EncodeToString(text), secret), err
}

func sign(payload, secret string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(payload))
	return payload + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Peek reads what a token claims, and reports whether it could. Nothing of that holds until Valid says so.
func Peek(token string, value any) bool {
	payload, _, _ := strings.Cut(token, ".")
	text, err := base64.RawURLEncoding.DecodeString(payload)
	return err == nil && json.Unmarshal(text, value) == nil
}

// Valid reports whether a token was made with a secret.
func Valid(token, secret string) bool {
	payload, _, _ := strings.Cut(token, ".")
	return hmac.Equal([]byte(token), []byte(sign(payload, secret)))
}
