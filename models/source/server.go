// Package source reads a community's own PostgreSQL or MySQL, for syncs.
//
// Project admins say what it connects to, so it trusts them with nothing of the machine's: it dials only TCP, takes no
// setting from the environment or from files, and reads only tables that it has found in the catalogue, in read-only
// transactions. All its errors are of type query.Refusal, so that none is taken for a fault of Turnout's own database.
package source

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// The kinds of server.
const (
	PostgreSQL = "postgresql"
	MySQL      = "mysql"
)

// How a connection is protected.
const (
	TLSVerify  = "verify"
	TLSEncrypt = "encrypt"
	TLSOff     = "off"
)

const connectTimeout = 10 * time.Second

// Server says where a database is. It holds nothing secret.
type Server struct {
	Driver   string `json:"driver" enum:"postgresql,mysql" doc:"mysql is also for MariaDB."`
	Host     string `json:"host"`
	Port     int    `json:"port,omitempty" doc:"Default: 5432 or 3306."`
	Database string `json:"database"`
	User     string `json:"user"`
	TLS      string `json:"tls,omitempty" enum:"verify,encrypt,off" doc:"encrypt does not check the certificate. Default: verify."`
	CA       string `json:"ca,omitempty" doc:"Certificates in PEM to verify against. Default: the system's."`
}

var hostName = regexp.MustCompile(`^\w[\w.-]{0,252}$`)

// Check fills in the defaults, and says what is wrong.
func (s *Server) Check() error {
	ports := map[string]int{PostgreSQL: 5432, MySQL: 3306}
	if s.Port == 0 {
		s.Port = ports[s.Driver]
	}
	if s.TLS == "" {
		s.TLS = TLSVerify
	}
	address, err := netip.ParseAddr(s.Host)
	switch names := s.Database + s.User + s.CA; {
	case ports[s.Driver] == 0:
		return query.Refuse("driver %s is not postgresql or mysql", event.Quote(s.Driver))
	case (err != nil || address.Zone() != "") && !hostName.MatchString(s.Host):
		// It is not quoted, since it may be a whole URL with its password.
		return query.Refuse("the host must be a name or an address alone, not a URL or the path of a socket")
	case s.Port < 1 || s.Port > 65535:
		return query.Refuse("the port must be from 1 to 65535")
	case s.Database == "" || s.User == "" || len(s.Database+s.User) > 512 || strings.ContainsRune(names, 0):
		return query.Refuse("give the name of a database and of a user")
	case !slices.Contains([]string{TLSVerify, TLSEncrypt, TLSOff}, s.TLS):
		return query.Refuse("tls %s is not verify, encrypt or off", event.Quote(s.TLS))
	case s.CA != "" && !x509.NewCertPool().AppendCertsFromPEM([]byte(s.CA)):
		return query.Refuse("the certificate authority is not a certificate in PEM")
	}
	return nil
}

// Address gives the host and port.
func (s Server) Address() string { return net.JoinHostPort(s.Host, strconv.Itoa(s.Port)) }

// String names the database.
func (s Server) String() string { return s.Address() + "/" + s.Database }

func (s Server) tlsConfig() *tls.Config {
	if s.TLS == TLSOff {
		return nil
	}
	config := &tls.Config{ServerName: s.Host, InsecureSkipVerify: s.TLS == TLSEncrypt}
	if s.CA != "" {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM([]byte(s.CA))
	}
	return config
}

// Networks are those in which sources may lie. With none, any may but for link-local ones, where clouds keep their metadata.
type Networks []netip.Prefix

// Allow says why an address may not be reached, if so.
func (n Networks) Allow(address netip.Addr) error {
	address = address.Unmap()
	switch {
	case slices.ContainsFunc(n, func(network netip.Prefix) bool { return network.Contains(address) }):
		return nil
	case len(n) > 0:
		return fmt.Errorf("%s is outside the networks that --sync-networks allows", address)
	case !address.IsGlobalUnicast() && !address.IsLoopback():
		return fmt.Errorf("%s is not the address of a database server", address)
	}
	return nil
}

// dial checks the address that a name has come to, so that no later answer of DNS can differ.
func (n Networks) dial(ctx context.Context, _, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: connectTimeout, Control: func(_, address string, _ syscall.RawConn) error {
		resolved, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return n.Allow(resolved.Addr())
	}}
	return dialer.DialContext(ctx, "tcp", address)
}

// Login is all that it takes to connect.
type Login struct {
	Server
	Password string
	Networks Networks
}

// Open connects.
func (l Login) Open(ctx context.Context) (*Conn, error) {
	if err := l.Check(); err != nil {
		return nil, err
	}
	if l.Password == "" || strings.ContainsRune(l.Password, 0) {
		return nil, query.Refuse("give the user's password")
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	open := l.openPostgres
	if l.Driver == MySQL {
		open = l.openMySQL
	}
	d, err := open(ctx)
	if err != nil {
		return nil, failed("cannot connect to "+l.String(), err)
	}
	return &Conn{d}, nil
}

// failed words an error of the source, and lets go of its type.
func failed(what string, err error) error {
	if _, worded := errors.AsType[query.Refusal](err); err == nil || worded {
		return err
	}
	return query.Refuse("%s: %s", what, event.Clean(strings.Join(strings.Fields(err.Error()), " ")))
}
