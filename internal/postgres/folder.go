package postgres

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

const (
	socketName = ".s.PGSQL." + port
	// maxSocketPath is macOS's limit; Linux allows four bytes more.
	maxSocketPath = 103
	maxLogBytes   = 4 << 20
)

// DefaultDataDir is the system's usual place for an application's data. Root's is
// outside its home, which PostgreSQL's unprivileged account cannot enter.
func DefaultDataDir() string {
	home, err := os.UserHomeDir()
	xdg := os.Getenv("XDG_DATA_HOME")
	switch {
	case os.Geteuid() == 0 || err != nil:
		return "/var/lib/turnout"
	case filepath.IsAbs(xdg):
		return filepath.Join(xdg, "turnout")
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "turnout")
	default:
		return filepath.Join(home, ".local", "share", "turnout")
	}
}

// folder is the part of the data folder that this package keeps, as a real, absolute path.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }
func (f folder) cluster() string         { return f.path("cluster") }
func (f folder) staging() string         { return f.path("staging") }
func (f folder) downloads() string       { return f.path("binaries") }
func (f folder) passwordFile() string    { return f.path("password") }
func (f folder) logFile() string         { return f.path("postgres.log") }
func (f folder) controlLock() string     { return f.path("control.lock") }
func (f folder) usersLock() string       { return f.path("users.lock") }
func (f folder) serverLock() string      { return f.path("server.lock") }
func (f folder) pidFile() string         { return f.path("cluster/postmaster.pid") }

func openFolder(dataDir string) (folder, error) {
	if dataDir == "" {
		return "", errors.New("no folder is named")
	}
	path, err := filepath.Abs(filepath.Join(dataDir, "postgres"))
	if err != nil {
		return "", err
	}
	if err := makePassable(path); err != nil {
		return "", err
	}
	path, err = filepath.EvalSymlinks(path)
	return folder(path), err
}

// makePassable makes the missing folders of path so that, whatever the umask,
// PostgreSQL's account can pass through them but not list them.
func makePassable(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makePassable(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o711); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Chmod(path, 0o711)
}

// socketDir lies in the folder, unless that path is too long for a socket or would be
// read as a list. The other place ignores TMPDIR, since every process must find the
// same one, and the secret keeps its name from being known in advance.
func (f folder) socketDir(secret string) string {
	inside := f.path("socket")
	if len(filepath.Join(inside, socketName)) <= maxSocketPath && !strings.Contains(inside, ",") {
		return inside
	}
	sum := sha256.Sum256([]byte(secret + inside))
	return fmt.Sprintf("/tmp/turnout-socket-%x", sum[:8])
}

func (f folder) readPassword() (string, error) {
	text, err := os.ReadFile(f.passwordFile())
	if err != nil {
		return "", fmt.Errorf("read the database's password: %w", err)
	}
	return strings.TrimSpace(string(text)), nil
}

// major is the version of PostgreSQL that made the cluster.
func (f folder) major() (int, error) {
	text, err := os.ReadFile(filepath.Join(f.cluster(), "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("%s is not a PostgreSQL data folder: %w", f.cluster(), err)
	}
	version := strings.TrimSpace(string(text))
	major, err := strconv.Atoi(version)
	if err != nil || !supported(major) {
		return 0, fmt.Errorf("%s is from PostgreSQL %q; Turnout runs versions %d to %d", f.cluster(), version, oldestMajor, newestMajor)
	}
	return major, nil
}

// trimLog moves the end of an overgrown log aside. It truncates in place, because
// the server keeps the file open.
func (f folder) trimLog() error {
	info, err := os.Stat(f.logFile())
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() <= maxLogBytes {
		return nil
	}
	end, err := f.logEnd(maxLogBytes)
	if err != nil {
		return err
	}
	return errors.Join(os.Truncate(f.logFile(), 0), writeDurably(f.logFile()+".1", os.O_CREATE|os.O_TRUNC, end))
}

// logTail is the log's last lines, for an error message.
func (f folder) logTail() string {
	end, err := f.logEnd(4096)
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimSpace(end), "\n")
	return strings.Join(lines[max(0, len(lines)-6):], "\n")
}

func (f folder) logEnd(limit int64) (string, error) {
	file, err := os.Open(f.logFile())
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	end := make([]byte, min(limit, info.Size()))
	_, err = file.ReadAt(end, info.Size()-int64(len(end)))
	return string(end), err
}

// sync makes the folder's entries survive a power cut.
func (f folder) sync() error {
	dir, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// writeDurably follows no link, since root writes in folders of PostgreSQL's account.
func writeDurably(path string, flags int, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NOFOLLOW|flags, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
