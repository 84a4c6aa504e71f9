// Package backup writes a whole Turnout to one file, and reads it back.
//
// The file is a ZIP archive: each table in the text format of COPY, and a manifest. So it needs none of
// PostgreSQL's tools, suits any version of the server, and has a checksum for each table.
package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"github.com/turnout-analytics/turnout/models"
)

const (
	manifestName = "turnout-backup.json"
	format       = 1
)

// Manifest says what a backup holds.
type Manifest struct {
	Format int       `json:"format"`
	Taken  time.Time `json:"taken"`
	// CredentialsKey is empty unless it was asked for, since with it the file gives away the passwords of syncs.
	CredentialsKey string `json:"credentials_key,omitempty"`
	models.Layout
}

func entryOf(table string) string { return "tables/" + table + ".tsv" }

// Write writes the database at a URL as it is at this instant.
func Write(ctx context.Context, w io.Writer, url, credentialsKey string) (err error) {
	archive, m := zip.NewWriter(w), Manifest{Format: format, Taken: time.Now().UTC().Truncate(time.Second), CredentialsKey: credentialsKey}
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 2) })
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: m.Taken})
	}
	// After a failure the archive stays without its index, so that nothing takes it for a whole one.
	if m.Layout, err = models.Dump(ctx, url, func(table string) (io.Writer, error) { return create(entryOf(table)) }); err != nil {
		return err
	}
	entry, err := create(manifestName)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(entry).Encode(m); err != nil {
		return err
	}
	return archive.Close()
}

// Backup is one that has been opened.
type Backup struct {
	Manifest
	archive *zip.Reader
}

// Open reads a backup's manifest.
func Open(file io.ReaderAt, size int64) (*Backup, error) {
	archive, err := zip.NewReader(file, size)
	b := &Backup{archive: archive}
	var text []byte
	if err == nil {
		text, err = fs.ReadFile(archive, manifestName)
	}
	if err == nil {
		err = json.Unmarshal(text, &b.Manifest)
	}
	if err != nil {
		return nil, fmt.Errorf("this is not a Turnout backup, or it was cut short: %w", err)
	}
	if b.Format != format {
		return nil, errors.New("this backup was written by a newer Turnout; upgrade this one")
	}
	return b, nil
}

// Restore fills the database at a URL, which must have no projects or accounts.
func (b *Backup) Restore(ctx context.Context, url string) error {
	return models.LoadDump(ctx, url, b.Layout, func(table string) (io.ReadCloser, error) { return b.archive.Open(entryOf(table)) })
}
