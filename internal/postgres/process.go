package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// launchIfDown launches the server unless a process of it is alive, in which case
// the channel is nil. Once the new server ends, the channel gives the reason if it
// gave up by itself, and nil if it was stopped or killed.
func (s *Server) launchIfDown(ctx context.Context) (failed <-chan error, err error) {
	err = s.controlling(ctx, func(ctx context.Context) error {
		lock, err := s.folder.claimServer()
		if lock == nil {
			return err
		}
		defer lock.Close()
		failed, err = s.launch(ctx, lock)
		return err
	})
	return failed, err
}

func (s *Server) launch(ctx context.Context, lock *os.File) (<-chan error, error) {
	major, err := s.folder.major()
	if err != nil {
		return nil, err
	}
	bin, err := s.binaries(ctx, major)
	if err != nil {
		return nil, err
	}
	if err := s.account.privateDir(s.sockets); err != nil {
		return nil, err
	}
	// The server outlives this process when another still uses it, so it gets
	// neither a context that ends nor a pipe. Flags win over every settings file.
	cmd := s.account.command(context.WithoutCancel(ctx), filepath.Join(bin, "postgres"),
		"-D", s.folder.cluster(), "-p", port, "-k", s.sockets,
		"-c", "listen_addresses=", "-c", "fsync=on", "-c", "synchronous_commit=on", "-c", "full_page_writes=on")
	cmd.ExtraFiles = []*os.File{lock}

	// The lock shows that the last server is gone, but PostgreSQL would take a zombie,
	// or a stranger that got its pid, for that server. pg_ctl's variable makes it overlook
	// the pid. It still checks for shared memory in use, which protects a server started by hand.
	stale := []string{s.socket() + ".lock"}
	if pid, err := s.folder.pid(); err == nil {
		cmd.Env = append(cmd.Env, "PG_GRANDPARENT_PID="+strconv.Itoa(pid))
	} else if errors.Is(err, errNoPID) {
		stale = append(stale, s.folder.pidFile())
	}
	for _, path := range stale {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}

	output, err := os.OpenFile(s.folder.logFile(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("launch PostgreSQL: %w", err)
	}
	s.log.DebugContext(ctx, "launched PostgreSQL", "version", major, "binaries", bin, "pid", cmd.Process.Pid)

	failed := make(chan error, 1)
	go func() {
		defer close(failed)
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() > 0 {
			failed <- fmt.Errorf("PostgreSQL did not start (%w); %s ends:\n%s", err, s.folder.logFile(), s.folder.logTail())
		}
	}()
	return failed, nil
}

// stop asks for a fast shutdown, and waits until every process of the server is gone.
func (s *Server) stop(ctx context.Context) error {
	for asked := false; ; {
		alive, err := s.folder.serverAlive()
		if err != nil {
			return err
		}
		if !alive {
			// Fails, harmlessly, where a crash left the socket in it.
			_ = os.Remove(s.sockets)
			return nil
		}
		// Only the postmaster listens, so an open socket shows that the pid is still its own.
		if !asked && s.listening(ctx) {
			pid, err := s.folder.pid()
			asked = err == nil && syscall.Kill(pid, syscall.SIGINT) == nil
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return fmt.Errorf("PostgreSQL in %s has not stopped: %w", s.folder, err)
		}
	}
}

func (s *Server) socket() string { return filepath.Join(s.sockets, socketName) }

func (s *Server) listening(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", s.socket())
	return err == nil && conn.Close() == nil
}

var errNoPID = errors.New("postmaster.pid holds no pid")

func (f folder) pid() (int, error) {
	text, err := os.ReadFile(f.pidFile())
	if err != nil {
		return 0, err
	}
	line, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(line)
	if err != nil || pid <= 0 {
		return 0, errNoPID
	}
	return pid, nil
}

// claimServer takes the server lock, or returns nil where a process of the server
// holds it. A child that inherits the file keeps the lock after it is closed here,
// which is why this lock does not go through the flock package.
func (f folder) claimServer() (*os.File, error) {
	lock, err := os.OpenFile(f.serverLock(), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	switch {
	case err == nil:
		return lock, nil
	case errors.Is(err, syscall.EWOULDBLOCK):
		return nil, lock.Close()
	default:
		return nil, errors.Join(fmt.Errorf("lock %s: %w", lock.Name(), err), lock.Close())
	}
}

func (f folder) serverAlive() (bool, error) {
	lock, err := f.claimServer()
	if lock == nil {
		return true, err
	}
	return false, lock.Close()
}
