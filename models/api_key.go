package models

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"time"

	"github.com/uptrace/bun"
)

// KeyScope is what a secret key may do.
type KeyScope string

// A key sends events, or reads answers, or does all that the API offers.
const (
	SendKey  KeyScope = "send"
	ReadKey  KeyScope = "read"
	AdminKey KeyScope = "admin"
)

// KeyScopes lists the scopes.
func KeyScopes() []KeyScope { return []KeyScope{SendKey, ReadKey, AdminKey} }

// Covers reports whether a key of this scope may do what needs another.
func (s KeyScope) Covers(needed KeyScope) bool { return s == needed || s == AdminKey }

// APIKey is what is kept of a secret key.
type APIKey struct {
	bun.BaseModel `bun:"table:api_keys"`

	ID        int32 `bun:",pk,autoincrement"`
	ProjectID int32
	Hash      []byte
	Name      string
	Scope     KeyScope
	// Tail is the key's last characters.
	Tail string
	// LinkSecret signs the studio links that the key asks for.
	LinkSecret string    `bun:",nullzero"`
	CreatedAt  time.Time `bun:",nullzero"`
}

// hashToken gives what is stored of a key or token. They are long and random, so a fast hash is enough.
func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// CreateKey makes a secret key, which cannot be read again.
func (db *DB) CreateKey(ctx context.Context, projectID int32, name string, scope KeyScope) (string, error) {
	return insertKey(ctx, db, projectID, name, scope)
}

// createKey makes a project's first key, which may do everything.
func createKey(ctx context.Context, db bun.IDB, projectID int32) (string, error) {
	return insertKey(ctx, db, projectID, "First key", AdminKey)
}

func insertKey(ctx context.Context, db bun.IDB, projectID int32, name string, scope KeyScope) (string, error) {
	secret := "sk_" + strings.ToLower(rand.Text())
	key := &APIKey{ProjectID: projectID, Hash: hashToken(secret), Name: name, Scope: scope, Tail: secret[len(secret)-4:]}
	_, err := db.NewInsert().Model(key).Exec(ctx)
	return secret, err
}

// Keys lists a project's keys, oldest first.
func (db *DB) Keys(ctx context.Context, projectID int32) (keys []*APIKey, err error) {
	err = db.NewSelect().Model(&keys).Where("project_id = ?", projectID).Order("id").Scan(ctx)
	return keys, err
}

// KeyByID finds a key.
func (db *DB) KeyByID(ctx context.Context, id int32) (*APIKey, error) {
	key := &APIKey{ID: id}
	return key, db.NewSelect().Model(key).WherePK().Scan(ctx)
}

// RevokeKey deletes a key, and gives its name.
func (db *DB) RevokeKey(ctx context.Context, projectID, id int32) (name string, err error) {
	err = db.NewRaw("DELETE FROM api_keys WHERE project_id = ? AND id = ? RETURNING name", projectID, id).Scan(ctx, &name)
	return name, err
}

// ProjectBySecretKey finds a secret key and the project that it opens. The caller must check its scope.
func (db *DB) ProjectBySecretKey(ctx context.Context, secret string) (*Project, *APIKey, error) {
	key := &APIKey{}
	if err := db.NewSelect().Model(key).Where("hash = ?", hashToken(secret)).Scan(ctx); err != nil {
		return nil, nil, err
	}
	project, err := db.ProjectByID(ctx, key.ProjectID)
	return project, key, err
}
