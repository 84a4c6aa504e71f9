package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// tuning goes into postgresql.conf once, where an operator can change it.
const tuning = `
# Turnout: bulk COPY and many small commits on a small machine.
max_connections = 200
shared_buffers = 256MB
work_mem = 16MB
maintenance_work_mem = 128MB
max_wal_size = 4GB
checkpoint_timeout = 15min
random_page_cost = 1.1
jit = off
timezone = 'UTC'
# Ends the query of a client that was killed.
client_connection_check_interval = 2s
# Statements and their details can hold personal data.
log_min_error_statement = panic
log_error_verbosity = terse
log_checkpoints = off
`

// createCluster runs initdb unless the cluster exists. It works in a staging folder
// and renames the result, so a cluster is whole or absent, and only staging is ever deleted.
func (s *Server) createCluster(ctx context.Context) error {
	if _, err := os.Lstat(s.folder.cluster()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	bin, err := s.binaries(ctx, anyMajor)
	if err != nil {
		return err
	}
	// The initdb of a Turnout that was killed may still be at work.
	lock, err := s.folder.claimServer()
	for lock == nil && err == nil {
		if err = sleep(ctx, pollInterval); err == nil {
			lock, err = s.folder.claimServer()
		}
	}
	if err != nil {
		return err
	}
	defer lock.Close()

	s.log.InfoContext(ctx, "creating the database", "folder", s.folder.cluster())
	if err := s.initdb(ctx, bin, lock); err != nil {
		return fmt.Errorf("create the database in %s: %w", s.folder, err)
	}
	return nil
}

func (s *Server) initdb(ctx context.Context, bin string, lock *os.File) error {
	staging := s.folder.staging()
	cluster, passwordCopy := filepath.Join(staging, "cluster"), filepath.Join(staging, "password")
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	if err := s.account.privateDir(staging); err != nil {
		return err
	}
	password := rand.Text()
	if err := errors.Join(
		writeDurably(s.folder.passwordFile(), os.O_CREATE|os.O_TRUNC, password),
		writeDurably(passwordCopy, os.O_CREATE|os.O_EXCL, password),
		s.account.own(passwordCopy),
	); err != nil {
		return err
	}

	cmd := s.account.command(ctx, filepath.Join(bin, "initdb"), "--pgdata", cluster,
		"--username", role, "--pwfile", passwordCopy, "--auth", "scram-sha-256",
		"--encoding", "UTF8", "--locale", "C", "--data-checksums", "--no-instructions")
	cmd.ExtraFiles = []*os.File{lock}
	if output, err := cmd.CombinedOutput(); err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("initdb: %w\n%s", err, output))
	}
	if err := writeDurably(filepath.Join(cluster, "postgresql.conf"), os.O_APPEND, tuning); err != nil {
		return err
	}
	if err := os.Rename(cluster, s.folder.cluster()); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(staging), s.folder.sync())
}
