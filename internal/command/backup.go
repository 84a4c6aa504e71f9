package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/term"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/backup"
)

// Backup writes everything to one file. It does not migrate, so a newer Turnout can take one before it upgrades.
type Backup struct {
	File    string `arg:"" help:"The file to write, or - for standard output."`
	WithKey bool   `env:"-" help:"Include the key to the passwords of syncs, which whoever has the file can then read."`
}

// Run lets a running server go on taking events and answering.
func (c Backup) Run(ctx context.Context, settings app.Settings, log *slog.Logger) error {
	key, err := credentialsKey(settings)
	if err != nil {
		return err
	}
	if key != "" && !c.WithKey {
		fmt.Fprintln(os.Stderr, "The key to the passwords of syncs is not in this backup. Keep a copy of it apart, or use --with-key.")
		key = ""
	}
	return writeWhole(c.File, func(w io.Writer) error {
		url, leave, err := settings.Database(ctx, log)
		if err != nil {
			return err
		}
		return errors.Join(backup.Write(ctx, w, url, key), leave())
	})
}

// writeWhole replaces a file only once the new one is on disk. Only its owner can read it.
func writeWhole(path string, write func(io.Writer) error) error {
	if path == "-" {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("a backup is not for a terminal; name a file, or redirect the output")
		}
		return write(os.Stdout)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; name one, or use - for standard output", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Restore fills a new data folder or an empty database from a backup.
type Restore struct {
	File string `arg:"" help:"The backup, or - for a file on standard input (not a pipe)."`
}

// Run restores all of it or nothing.
func (c Restore) Run(ctx context.Context, settings app.Settings, log *slog.Logger) (err error) {
	file := os.Stdin
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("a backup is read from a plain file, not a folder or a pipe")
	}
	saved, err := backup.Open(file, info.Size())
	if err != nil {
		return err
	}
	own, err := credentialsKey(settings)
	if err != nil {
		return err
	}
	if own != "" && saved.CredentialsKey != "" && own != saved.CredentialsKey {
		return fmt.Errorf("the backup has another key to the passwords of syncs; unset TURNOUT_CREDENTIALS_KEY, or move %s away", settings.SyncKey().Path())
	}
	url, leave, err := settings.Database(ctx, log)
	if err != nil {
		return err
	}
	if err := errors.Join(saved.Restore(ctx, url), leave()); err != nil {
		return err
	}
	fmt.Printf("Restored the backup of %s.\n", saved.Taken.Format(time.RFC3339))
	if own != "" || saved.CredentialsKey == "" {
		return nil
	}
	if err := os.MkdirAll(settings.Data, 0o711); err != nil {
		return err
	}
	return writeWhole(settings.SyncKey().Path(), func(w io.Writer) error {
		_, err := fmt.Fprintln(w, saved.CredentialsKey)
		return err
	})
}

// credentialsKey gives the key to the passwords of syncs, which is kept outside the database, or "" if there is none.
func credentialsKey(settings app.Settings) (string, error) {
	text, err := settings.SyncKey().Read()
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}
