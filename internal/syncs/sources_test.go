package syncs_test

import (
	"context"
	"crypto/rand"
	"crypto/x509"
	"database/sql"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	_ "github.com/go-sql-driver/mysql"
	_ "github.com/jackc/pgx/v5/stdlib"

	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/internal/testwait"
	"github.com/turnout-analytics/turnout/models/source"
)

const password = "s3cret pass'word"

// server is a real PostgreSQL or MariaDB on loopback, apart from Turnout's own, which ends with the test.
type server struct {
	t           testing.TB
	driver, dir string
	port        int
	// bin has PostgreSQL's programs.
	bin     string
	process *exec.Cmd
	// ca is its certificate, which has signed itself.
	ca string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t testing.TB) (net.Listener, int) {
	t.Helper()
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	return listener, listener.Addr().(*net.TCPAddr).Port
}

func newServer(t testing.TB, driver string) *server {
	t.Helper()
	dir, err := os.MkdirTemp("", "turnout-source-")
	must(t, err)
	listener, port := listen(t)
	s := &server{t: t, driver: driver, dir: dir, port: port}
	t.Cleanup(func() {
		s.kill()
		must(t, os.RemoveAll(dir))
	})
	s.own(dir)
	s.certify()
	create := s.createMariaDB
	if driver == source.PostgreSQL {
		create = s.createPostgres
	}
	create()
	must(t, listener.Close())
	s.start()
	return s
}

// command runs in a process group of its own, and not as root.
func (s *server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.WithoutCancel(s.t.Context()), program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = s.dir, []string{"LC_ALL=C", "TZ=America/Denver"}, &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 {
		nobody, err := user.Lookup("nobody")
		must(s.t, err)
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	return cmd
}

func (s *server) complete(cmd *exec.Cmd) {
	if output, err := cmd.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", cmd.Path, err, output)
	}
}

func (s *server) write(name, text string) {
	must(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
	s.own(filepath.Join(s.dir, name))
}

func (s *server) own(path string) {
	if owner := s.command("true").SysProcAttr.Credential; owner != nil {
		must(s.t, os.Chown(path, int(owner.Uid), int(owner.Gid)))
	}
}

// certify borrows the certificate for 127.0.0.1 that Go has for tests.
func (s *server) certify() {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(s.t, err)
	s.ca = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	s.write("tls.pem", s.ca+string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

func (s *server) createPostgres() {
	own, err := sql.Open("pgx", testdb.New(s.t))
	must(s.t, err)
	defer own.Close()
	must(s.t, own.QueryRowContext(s.t.Context(), "SELECT setting FROM pg_config WHERE name = 'BINDIR'").Scan(&s.bin))
	s.complete(s.command(filepath.Join(s.bin, "initdb"), "-D", "data", "-U", "owner", "-E", "UTF8", "--no-sync"))
	s.write("hba", "host all owner 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n")
}

func (s *server) mariadbd(args ...string) *exec.Cmd {
	program, err := exec.LookPath("mariadbd")
	if err != nil {
		program = "/usr/sbin/mariadbd"
	}
	return s.command(program, append([]string{"--no-defaults", "--datadir=" + s.dir, "--innodb-log-file-size=16M", "--innodb-buffer-pool-size=32M"}, args...)...)
}

// createMariaDB feeds the server its system tables, since mariadb-install-db needs the package that also installs a service.
func (s *server) createMariaDB() {
	cmd := s.mariadbd("--bootstrap")
	program, err := filepath.EvalSymlinks(cmd.Path)
	must(s.t, err)
	scripts, _ := filepath.Glob(filepath.Join(program, "../../share/m*/m*_system_tables.sql"))
	if len(scripts) == 0 {
		s.t.Fatal("MariaDB is not installed: run the setup task")
	}
	script, err := os.ReadFile(scripts[0])
	must(s.t, err)
	cmd.Stdin = strings.NewReader("CREATE DATABASE mysql;\nUSE mysql;\n" + string(script))
	s.complete(cmd)
	s.write("init.sql", "CREATE USER IF NOT EXISTS owner;\nGRANT ALL ON *.* TO owner WITH GRANT OPTION;\n")
}

func (s *server) start() {
	s.t.Helper()
	port, tls := strconv.Itoa(s.port), filepath.Join(s.dir, "tls.pem")
	s.process = s.mariadbd("--port="+port, "--bind-address=127.0.0.1", "--socket=socket", "--skip-name-resolve", "--character-set-server=utf8mb4",
		"--init-file="+filepath.Join(s.dir, "init.sql"), "--ssl-cert="+tls, "--ssl-key="+tls)
	if s.driver == source.PostgreSQL {
		s.process = s.command(filepath.Join(s.bin, "postgres"), "-D", "data", "-p", port, "-h", "127.0.0.1", "-k", "", "-F", "-B", "16MB",
			"--wal_level=logical", "--hba_file="+filepath.Join(s.dir, "hba"), "--datestyle=German",
			"--max_replication_slots=30", "--max_wal_senders=30", "--ssl=on", "--ssl_cert_file="+tls, "--ssl_key_file="+tls)
	}
	must(s.t, s.process.Start())
	db := s.open("")
	defer db.Close()
	testwait.For(s.t, "the source to start", func() bool { return db.PingContext(s.t.Context()) == nil })
}

// kill ends the server with no chance to tidy up. PostgreSQL's way to do that also ends its children.
func (s *server) kill() {
	if s.process == nil || s.process.Process == nil {
		return
	}
	_ = s.process.Process.Signal(map[string]os.Signal{source.PostgreSQL: syscall.SIGQUIT, source.MySQL: syscall.SIGKILL}[s.driver])
	_ = s.process.Wait()
	s.process = nil
}

func (s *server) open(name string) *sql.DB {
	driver, url := "mysql", fmt.Sprintf("owner@tcp(127.0.0.1:%d)/%s?multiStatements=true&time_zone=%%27%%2B00:00%%27&sql_mode=ANSI_QUOTES", s.port, name)
	if s.driver == source.PostgreSQL {
		driver, url = "pgx", fmt.Sprintf("host=127.0.0.1 port=%d user=owner sslmode=disable timezone=UTC datestyle=ISO dbname=postgres", s.port)
		if name != "" {
			url += " dbname=" + name
		}
	}
	db, err := sql.Open(driver, url)
	must(s.t, err)
	db.SetMaxIdleConns(0) // the server may be killed
	return db
}

// database is a community's own, with a user who may read all that its owner makes.
type database struct {
	*sql.DB
	source.Server
	t testing.TB
}

func (s *server) database(t testing.TB) *database {
	t.Helper()
	name := "d" + strings.ToLower(rand.Text()[:10])
	d := &database{s.open(""), source.Server{Driver: s.driver, Host: "127.0.0.1", Port: s.port, Database: name, User: name + "_reader", TLS: source.TLSVerify, CA: s.ca}, t}
	d.exec("CREATE DATABASE %s", name)
	must(t, d.Close())
	d.DB = s.open(name)
	t.Cleanup(func() { must(t, d.Close()) })
	quoted := "'" + strings.ReplaceAll(password, "'", "''") + "'"
	if s.driver == source.PostgreSQL {
		d.exec("CREATE ROLE %s LOGIN REPLICATION PASSWORD %s; ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO %[1]s", d.User, quoted)
	} else {
		d.exec("CREATE USER %s IDENTIFIED BY %s; GRANT SELECT ON %s.* TO %[1]s", d.User, quoted, name)
	}
	return d
}

func (d *database) exec(format string, args ...any) {
	d.t.Helper()
	_, err := d.ExecContext(d.t.Context(), fmt.Sprintf(format, args...))
	must(d.t, err)
}

func (d *database) count(from string) (n int) {
	d.t.Helper()
	must(d.t, d.QueryRowContext(d.t.Context(), "SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// either gives the first text for PostgreSQL, and the second for MariaDB.
func (d *database) either(postgres, mariaDB string) string {
	if d.Server.Driver == source.PostgreSQL {
		return postgres
	}
	return mariaDB
}

// series is a table of the numbers from first to last, in the column seq.
func (d *database) series(first, last int) string {
	return fmt.Sprintf(d.either("generate_series(%d, %d) AS seq", "seq_%d_to_%d"), first, last)
}
