package models

import (
	"context"
	"crypto/rand"
	"time"
)

// VisitorSalt gives the salt of the project's day that ends at the given time. Whoever asks first makes it.
func (db *DB) VisitorSalt(ctx context.Context, projectID int32, ends time.Time) (salt []byte, err error) {
	// The update changes nothing; it makes the row that won a race the one returned.
	err = db.Pool.QueryRow(ctx, `
		INSERT INTO visitor_salts VALUES ($1, $2, $3)
		ON CONFLICT (project_id, expires_at) DO UPDATE SET salt = visitor_salts.salt RETURNING salt`,
		projectID, ends, []byte(rand.Text())).Scan(&salt)
	return salt, err
}

// CarryVisit records that until the given time, whoever the next salt calls successor is visitor.
func (db *DB) CarryVisit(ctx context.Context, projectID int32, successor, visitor string, until time.Time) error {
	_, err := db.Pool.Exec(ctx, `
		INSERT INTO carried_visits VALUES ($1, $2, $3, $4)
		ON CONFLICT (project_id, successor) DO UPDATE SET visitor = $3, expires_at = $4`, projectID, successor, visitor, until)
	return err
}

// ContinueVisit prolongs a carried visit that has not ended, and gives its visitor. With none it gives id.
func (db *DB) ContinueVisit(ctx context.Context, projectID int32, id string, now, until time.Time) (visitor string, err error) {
	err = db.Pool.QueryRow(ctx, `
		WITH carried AS (
			UPDATE carried_visits SET expires_at = $4 WHERE project_id = $1 AND successor = $2 AND expires_at > $3 RETURNING visitor)
		SELECT coalesce((SELECT visitor FROM carried), $2)`, projectID, id, now, until).Scan(&visitor)
	return visitor, err
}

// CarriesVisits reports whether any of a project's carried visits is still going on.
func (db *DB) CarriesVisits(ctx context.Context, projectID int32, now time.Time) (found bool, err error) {
	err = db.Pool.QueryRow(ctx, "SELECT EXISTS (SELECT FROM carried_visits WHERE project_id = $1 AND expires_at > $2)", projectID, now).Scan(&found)
	return found, err
}
