// Package password hashes passwords with Argon2id.
package password

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// Limits on a password, in characters.
const (
	MinLength = 10
	MaxLength = 1000
)

// The cost is OWASP's recommended minimum.
const (
	memoryKB = 19 << 10
	passes   = 2
	lanes    = 1
)

// Hash gives what is stored of a password, in the PHC string format.
func Hash(password string) string {
	salt := make([]byte, 16)
	rand.Read(salt)
	return hash(password, salt)
}

// Matches reports whether a password is the one behind a hash.
// It takes as long for an empty hash, so that timing does not tell which accounts exist.
func Matches(password, stored string) bool {
	var salt []byte
	if fields := strings.Split(stored, "$"); len(fields) == 6 {
		salt, _ = base64.RawStdEncoding.DecodeString(fields[4]) // a damaged salt matches nothing
	}
	return subtle.ConstantTimeCompare([]byte(hash(password, salt)), []byte(stored)) == 1
}

func hash(password string, salt []byte) string {
	// Keyboards differ in whether they send Hangul and accents composed.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, passes, memoryKB, lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=%d$%s$%s", argon2.Version, memoryKB, passes, lanes, encode(salt), encode(key))
}
