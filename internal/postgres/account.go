package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// account is the system user that PostgreSQL runs as: Turnout's own, except
// under root, which PostgreSQL refuses.
type account struct {
	name     string
	uid, gid uint32
	switched bool // it is not the user of this process
}

// accountFor gives root the cluster's owner, or else the least shared account there is.
func accountFor(cluster string) (account, error) {
	if os.Geteuid() != 0 {
		return account{name: strconv.Itoa(os.Geteuid()), uid: uint32(os.Geteuid())}, nil
	}
	if info, err := os.Stat(cluster); err == nil {
		uid, gid := owner(info)
		if uid == 0 {
			return account{}, fmt.Errorf("%s belongs to root, and PostgreSQL does not run as root: give it to another user with chown -R", cluster)
		}
		name := strconv.Itoa(int(uid))
		if found, err := user.LookupId(name); err == nil {
			name = found.Username
		}
		return account{name, uid, gid, true}, nil
	}
	for _, name := range []string{"turnout", "postgres", "nobody"} {
		if found, err := lookupAccount(name); err == nil && found.uid != 0 {
			return found, nil
		}
	}
	return account{}, errors.New("PostgreSQL does not run as root: add a system user named turnout, or run Turnout as a plain user")
}

func lookupAccount(name string) (account, error) {
	found, err := user.Lookup(name)
	if err != nil {
		return account{}, err
	}
	// Signed, because macOS gives nobody the id -2.
	uid, uidErr := strconv.ParseInt(found.Uid, 10, 64)
	gid, gidErr := strconv.ParseInt(found.Gid, 10, 64)
	return account{name, uint32(uid), uint32(gid), true}, errors.Join(uidErr, gidErr)
}

func owner(info fs.FileInfo) (uid, gid uint32) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Uid, stat.Gid
}

// command runs a program as the account, in a session of its own, so that Ctrl-C in
// a terminal reaches Turnout alone. It passes on none of Turnout's settings or secrets.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC", "PATH=/usr/bin:/bin", "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if a.switched {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: a.uid, Gid: a.gid}
	}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// reach names the outermost folder that keeps the account out of dir. It tries the
// way in, since mode bits leave out access control lists.
func (a account) reach(ctx context.Context, dir string) error {
	if !a.switched {
		return nil
	}
	enter := func(dir string) error {
		cmd := a.command(ctx, "/bin/sh", "-c", ":")
		cmd.Dir = dir
		return cmd.Run()
	}
	if err := enter(dir); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	closed := dir
	for closed != "/" && enter(filepath.Dir(closed)) != nil {
		closed = filepath.Dir(closed)
	}
	return fmt.Errorf("PostgreSQL runs as user %s, who cannot enter %s on the way to %s: allow it with chmod o+x, or choose a data folder such as %s",
		a.name, closed, dir, DefaultDataDir())
}

func (a account) own(path string) error {
	if !a.switched {
		return nil
	}
	return os.Lchown(path, int(a.uid), int(a.gid))
}

// privateDir makes a folder that only the account can enter, and refuses one that
// another user has put in its place.
func (a account) privateDir(path string) error {
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	if uid, _ := owner(info); !info.IsDir() || uid != a.uid && uid != 0 {
		return fmt.Errorf("%s is not a folder of user %s: remove it", path, a.name)
	}
	return errors.Join(os.Chmod(path, 0o700), a.own(path))
}
