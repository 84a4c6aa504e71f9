package models

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/jackc/pgx/v5"
)

const chunkBytes = 1 << 20

// StoreUpload records an import and keeps its file, so that any process can run it, and run it again after a crash.
func (db *DB) StoreUpload(ctx context.Context, i *Import, file io.Reader) error {
	i.Origin, i.State = FromUpload, ImportUploaded
	if err := db.BeginImport(ctx, i); err != nil {
		return err
	}
	for number := 0; ; number++ {
		chunk, err := io.ReadAll(io.LimitReader(file, chunkBytes))
		if err == nil && len(chunk) == 0 {
			return db.SaveImport(ctx, i)
		}
		if err == nil {
			_, err = db.Pool.Exec(ctx, "INSERT INTO import_chunks (import_id, number, data) VALUES ($1, $2, $3)", i.ID, number, chunk)
		}
		if err != nil {
			return errors.Join(err, db.DiscardUpload(context.WithoutCancel(ctx), i.ProjectID, i.ID))
		}
		i.Size += int64(len(chunk))
	}
}

// Upload reads an import's uploaded file.
func (db *DB) Upload(ctx context.Context, id int32) io.Reader {
	return &uploadReader{fetch: func(number int) (chunk []byte, err error) {
		err = db.Pool.QueryRow(ctx, "SELECT data FROM import_chunks WHERE import_id = $1 AND number = $2", id, number).Scan(&chunk)
		if errors.Is(err, pgx.ErrNoRows) {
			err = io.EOF
		}
		return chunk, err
	}}
}

type uploadReader struct {
	fetch  func(number int) ([]byte, error)
	next   int
	unread []byte
}

func (r *uploadReader) Read(buffer []byte) (n int, err error) {
	if len(r.unread) == 0 {
		if r.unread, err = r.fetch(r.next); err != nil {
			return 0, err
		}
		r.next++
	}
	n = copy(buffer, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// QueueUpload gives an upload its options and has it imported, unless that has been done.
func (db *DB) QueueUpload(ctx context.Context, projectID, id int32, options json.RawMessage) error {
	_, err := db.Pool.Exec(ctx, "UPDATE imports SET state = 'queued', options = $3 WHERE project_id = $1 AND id = $2 AND state = 'uploaded' AND size > 0",
		projectID, id, string(options))
	return err
}

// DiscardUpload forgets an upload that has not been started.
func (db *DB) DiscardUpload(ctx context.Context, projectID, id int32) error {
	_, err := db.Pool.Exec(ctx, "DELETE FROM imports WHERE project_id = $1 AND id = $2 AND state = 'uploaded'", projectID, id)
	return err
}

// UploadsToRun lists the uploads that are queued or unfinished, oldest first.
func (db *DB) UploadsToRun(ctx context.Context) (imports []*Import, err error) {
	err = db.selectImports(&imports).Where("origin = 'upload' AND state IN ('queued', 'running')").Order("id").Scan(ctx)
	return imports, err
}

// SweepUploads deletes the files of imports that have ended, and the uploads from before a time that were never started.
func (db *DB) SweepUploads(ctx context.Context, before time.Time) error {
	_, err := db.Pool.Exec(ctx, `
		WITH abandoned AS (DELETE FROM imports WHERE state = 'uploaded' AND started_at < $1)
		DELETE FROM import_chunks USING imports WHERE id = import_id AND state = 'done'`, before)
	return err
}
