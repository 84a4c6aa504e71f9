package syncs

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models/source"
)

const (
	keyFile       = "credentials.key"
	leastKeyBytes = 32
)

// errWrongKey is for a key that is missing too.
const errWrongKey = query.Refusal("the stored password cannot be decrypted: this process lacks the key that it was encrypted with. " +
	"Put " + keyFile + " back into the data folder, or give every process the same TURNOUT_CREDENTIALS_KEY, or enter the password again")

// Key encrypts the passwords of sources. It is kept outside the database, so that a dump does not give them away.
type Key struct {
	// Without a Text, it is that of a file in Folder, which is made when the first password is stored.
	Text, Folder string
}

// Path is that of the key's file.
func (k Key) Path() string { return filepath.Join(k.Folder, keyFile) }

// Read gives the key, or fs.ErrNotExist if none has been given or made.
func (k Key) Read() (string, error) {
	if k.Text != "" {
		return k.Text, nil
	}
	text, err := os.ReadFile(k.Path())
	return strings.TrimSpace(string(text)), err
}

func (k Key) cipher() (cipher.AEAD, error) {
	text, err := k.Read()
	if err != nil {
		return nil, err
	}
	if len(text) < leastKeyBytes {
		return nil, fmt.Errorf("the credentials key must have at least %d characters", leastKeyBytes)
	}
	sum := sha256.Sum256([]byte(text))
	block, err := aes.NewCipher(sum[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// create makes the file by a link, so that it is whole when it appears, and so that of two processes one wins.
func (k Key) create() error {
	if err := os.MkdirAll(k.Folder, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(k.Folder, keyFile+".*") // which only its owner can read
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(rand.Text() + rand.Text() + "\n")
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Link(draft.Name(), k.Path())
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// boundTo ties a password to its server, so that no change to a stored sync can have it sent elsewhere.
func boundTo(s source.Server) []byte {
	return fmt.Appendf(nil, "%q", []string{s.Driver, s.Address(), s.Database, s.User, s.TLS, s.CA})
}

func (k Key) seal(server source.Server, password string) ([]byte, error) {
	aead, err := k.cipher()
	if errors.Is(err, fs.ErrNotExist) {
		if err = k.create(); err == nil {
			aead, err = k.cipher()
		}
	}
	if err != nil {
		return nil, query.Refuse("the password cannot be encrypted; the operator can set TURNOUT_CREDENTIALS_KEY: %v", err)
	}
	return aead.Seal(nil, nil, []byte(password), boundTo(server)), nil
}

func (k Key) open(server source.Server, sealed []byte) (string, error) {
	aead, err := k.cipher()
	if errors.Is(err, fs.ErrNotExist) {
		return "", errWrongKey
	} else if err != nil {
		return "", query.Refuse("the stored password cannot be decrypted: %v", err)
	}
	password, err := aead.Open(nil, nil, sealed, boundTo(server))
	if err != nil {
		return "", errWrongKey
	}
	return string(password), nil
}
