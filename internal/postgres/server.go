// Package postgres runs a private PostgreSQL inside Turnout's data folder.
//
// Every Turnout process that names the same folder shares one server. Three file
// locks coordinate them, and the kernel releases each when its holders die, so no
// crash leaves anything to clean up by hand:
//
//   - control.lock is held while a process creates, launches or stops the server.
//   - users.lock is shared by every open Server. Whoever can take it alone is the last.
//   - server.lock is inherited by PostgreSQL and all its children. Unlike a pid, it
//     tells for certain whether any of them is still alive.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	role     = "turnout"
	database = "postgres"
	port     = "5432" // only names the socket file

	pollInterval  = 20 * time.Millisecond
	watchInterval = 500 * time.Millisecond
	// patience bounds the wait for a server that is alive but silent, or stopping.
	patience = 2 * time.Minute
)

// Server is one process's share of the embedded PostgreSQL.
type Server struct {
	folder   folder
	account  account
	source   source
	log      *slog.Logger
	users    *flock.Flock
	password string
	sockets  string
	close    func() error
}

// Start returns once the PostgreSQL in dataDir takes connections, creating and
// launching it if need be. ctx bounds only the start; Close ends the use.
func Start(ctx context.Context, dataDir string, log *slog.Logger) (*Server, error) {
	return start(ctx, dataDir, log, defaultSource())
}

func start(ctx context.Context, dataDir string, log *slog.Logger, from source) (*Server, error) {
	home, err := openFolder(dataDir)
	if err != nil {
		return nil, fmt.Errorf("open the data folder: %w", err)
	}
	s := &Server{folder: home, source: from, log: log, users: flock.New(home.usersLock())}
	if err := s.controlling(ctx, s.join); err != nil {
		return nil, err
	}
	if err := s.awaitReady(ctx); err != nil {
		return nil, errors.Join(err, s.leave(ctx))
	}

	watching, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	var watcher sync.WaitGroup
	watcher.Go(func() { s.watch(watching) })
	s.close = sync.OnceValue(func() error {
		stopWatching()
		watcher.Wait()
		return s.leave(ctx)
	})
	return s, nil
}

// URL names the server's database for pgx. It stays the same across restarts,
// and holds the password, so it must not be logged.
func (s *Server) URL() string {
	// Connection URLs do not read "+" as a space.
	host := strings.ReplaceAll(url.QueryEscape(s.sockets), "+", "%20")
	return fmt.Sprintf("postgres://%s@/%s?host=%s&port=%s&sslmode=disable",
		url.UserPassword(role, s.password), database, host, port)
}

// Close gives up this share, and stops PostgreSQL if it was the last.
func (s *Server) Close() error { return s.close() }

// controlling runs step while no other process can create, launch or stop the server.
func (s *Server) controlling(ctx context.Context, step func(context.Context) error) error {
	control := flock.New(s.folder.controlLock())
	if _, err := control.TryLockContext(ctx, pollInterval); err != nil {
		return fmt.Errorf("lock the data folder: %w", err)
	}
	return errors.Join(step(ctx), control.Unlock())
}

func (s *Server) join(ctx context.Context) (err error) {
	if s.account, err = accountFor(s.folder.cluster()); err != nil {
		return err
	}
	if err := s.account.reach(ctx, string(s.folder)); err != nil {
		return err
	}
	if err := s.createCluster(ctx); err != nil {
		return err
	}
	if s.password, err = s.folder.readPassword(); err != nil {
		return err
	}
	s.sockets = s.folder.socketDir(s.password)
	return s.users.RLock()
}

// leave runs to its end even where ctx is cancelled, as it is after Ctrl-C.
func (s *Server) leave(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	err := s.controlling(ctx, func(ctx context.Context) error {
		if err := s.users.Unlock(); err != nil {
			return err
		}
		if last, err := s.users.TryLock(); !last {
			return err
		}
		return errors.Join(s.stop(ctx), s.users.Unlock())
	})
	return errors.Join(err, s.users.Unlock())
}

// awaitReady launches the server whenever none is alive, until one answers. The
// one it finds may be crashing or stopping, so a single look is not enough.
func (s *Server) awaitReady(ctx context.Context) error {
	var failed <-chan error
	heard, reported := time.Now(), time.Now()
	for {
		if failed == nil {
			var err error
			if failed, err = s.launchIfDown(ctx); err != nil {
				return err
			}
		}
		err := s.ping(ctx)
		var refusal *pgconn.PgError
		switch {
		case err == nil:
			return nil
		case errors.As(err, &refusal) && !strings.HasPrefix(refusal.Code, "57"):
			return fmt.Errorf("PostgreSQL in %s refuses the connection: %w", s.folder, refusal)
		case refusal != nil: // class 57: it is recovering or stopping, which takes as long as it takes
			heard = time.Now()
		case time.Since(heard) > patience:
			return fmt.Errorf("PostgreSQL in %s is alive but does not answer: %w", s.folder, err)
		}
		if time.Since(reported) > 5*time.Second {
			s.log.InfoContext(ctx, "waiting for PostgreSQL", "reason", err)
			reported = time.Now()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-failed:
			if err != nil {
				return err
			}
			failed = nil
		case <-time.After(pollInterval):
		}
	}
}

func (s *Server) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, s.URL())
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// watch brings back a server that has died, and keeps its log bounded.
func (s *Server) watch(ctx context.Context) {
	for wait := watchInterval; sleep(ctx, wait) == nil; {
		wait = watchInterval
		if err := s.tend(ctx); err != nil && ctx.Err() == nil {
			s.log.ErrorContext(ctx, "looking after PostgreSQL", "error", err)
			wait = 10 * watchInterval
		}
	}
}

func (s *Server) tend(ctx context.Context) error {
	var alive bool
	var trimming error // a full disk must not keep the server from coming back
	err := s.controlling(ctx, func(context.Context) (err error) {
		trimming = s.folder.trimLog()
		alive, err = s.folder.serverAlive()
		return err
	})
	if err == nil && !alive {
		s.log.WarnContext(ctx, "PostgreSQL has stopped; starting it again", "log", s.folder.logFile())
		err = s.awaitReady(ctx)
	}
	return errors.Join(err, trimming)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
