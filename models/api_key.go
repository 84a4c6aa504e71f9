package models

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"strings"

	"github.com/uptrace/bun"
)

// hashToken gives what is stored of a key or token. They are long and random, so a fast hash is enough.
func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func createKey(ctx context.Context, db bun.IDB, projectID int32) (string, error) {
	key := "sk_" + strings.ToLower(rand.Text())
	_, err := db.ExecContext(ctx, "INSERT INTO api_keys (project_id, hash) VALUES (?, ?)", projectID, hashToken(key))
	return key, err
}

// ProjectBySecretKey finds the project that a secret key opens.
func (db *DB) ProjectBySecretKey(ctx context.Context, key string) (*Project, error) {
	return db.project(ctx, "id = (SELECT project_id FROM api_keys WHERE hash = ?)", hashToken(key))
}
