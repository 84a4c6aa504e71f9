package source

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/turnout-analytics/turnout/internal/query"
)

// neutralSettings overrule the PG variables of the environment and the files in the home folder, which are the operator's.
// A server must ask for the password: one that trusts whoever comes from Turnout's machine does not mean project admins.
const neutralSettings = "host=source port=1 user=source password=source sslmode=disable sslrootcert='' sslcert='' sslkey='' " +
	"sslcertmode=allow sslnegotiation=postgres target_session_attrs=any channel_binding=prefer require_auth=password,md5,scram-sha-256"

type postgres struct {
	conn *pgconn.PgConn
	// begun is set while a transaction waits for its query.
	begun bool
}

func (l Login) connectPostgres(ctx context.Context, replication bool) (*postgres, error) {
	config, err := pgconn.ParseConfig(neutralSettings)
	if err != nil {
		return nil, err
	}
	config.Host, config.Port, config.Database, config.User, config.Password = l.Host, uint16(l.Port), l.Database, l.User, l.Password
	config.TLSConfig, config.DialFunc, config.ConnectTimeout, config.MaxProtocolMessageBodyLen = l.tlsConfig(), l.Networks.dial, connectTimeout, 256<<20
	config.RuntimeParams = map[string]string{"application_name": "turnout sync", "TimeZone": "UTC", "DateStyle": "ISO", "client_encoding": "UTF8"}
	if replication {
		config.RuntimeParams["replication"] = "database"
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if refused, is := errors.AsType[*pgconn.ConnectError](err); is {
		err = errors.New(strings.TrimPrefix(refused.Unwrap().Error(), fmt.Sprintf("%s (%s): ", l.Address(), l.Host))) // the caller names the server
	}
	if err != nil && strings.Contains(err.Error(), "require_auth") {
		err = errors.New("the server must ask this user for a password, and does not")
	}
	return &postgres{conn: conn}, err
}

func (l Login) openPostgres(ctx context.Context) (driver, error) {
	p, err := l.connectPostgres(ctx, false)
	if err != nil {
		return nil, err
	}
	// Going by its tables also finds it under another address, and finds its replicas and copies.
	err = p.each(ctx, `SELECT 1 FROM pg_catalog.pg_class WHERE relname IN ('import_versions', 'sync_slots') GROUP BY relnamespace HAVING count(*) = 2`, nil,
		func([][]byte) error {
			return query.Refuse("%s is a database of Turnout's own, which a sync may not read", l.Server)
		})
	if err != nil {
		p.close()
	}
	return p, err
}

const beginReading = "BEGIN READ ONLY ISOLATION LEVEL REPEATABLE READ"

// each leaves the connection closed after an error, so that the server stops sending.
func (p *postgres) each(ctx context.Context, sql string, args []any, visit func([][]byte) error) (err error) {
	defer func() {
		if err != nil {
			p.close()
		}
	}()
	if !p.begun {
		if err := p.conn.Exec(ctx, beginReading).Close(); err != nil {
			return err
		}
	}
	p.begun = false
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	read := func(result *pgconn.ResultReader) (err error) {
		for err == nil && result.NextRow() {
			if err = visit(result.Values()); err != nil {
				cancel()
			}
		}
		if _, closing := result.Close(); err == nil {
			return closing
		}
		return err
	}
	if len(args) > 0 {
		values := make([][]byte, len(args))
		for i, arg := range args {
			values[i] = fmt.Append([]byte{}, arg)
		}
		err = read(p.conn.ExecParams(ctx, sql, values, nil, nil, nil))
	} else { // a replication connection has only the simple protocol
		results := p.conn.Exec(ctx, sql)
		if results.NextResult() {
			err = read(results.ResultReader())
		}
		if closing := results.Close(); err == nil {
			err = closing
		}
	}
	if err != nil {
		return err
	}
	return p.conn.Exec(ctx, "COMMIT").Close()
}

func (*postgres) catalogue() (tables, columns string) {
	// The system's views are left out: some show files of the server, and other databases' queries.
	return `
		SELECT nspname, relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
		WHERE relkind IN ('r', 'p', 'v', 'm') AND NOT relispartition AND nspname !~ '^pg_' AND nspname <> 'information_schema'
		AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
		AND NOT EXISTS (SELECT FROM pg_catalog.pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
		ORDER BY nspname <> 'public', 1, 2`, `
		SELECT attname, coalesce(nullif(typbasetype, 0), atttypid)::regtype, (relreplident = 'f' OR EXISTS (
			SELECT FROM pg_catalog.pg_index WHERE indrelid = c.oid AND attnum = ANY((indkey::int2[])[0:indnkeyatts - 1])
			AND CASE relreplident WHEN 'd' THEN indisprimary WHEN 'i' THEN indisreplident END))::integer
		FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
		JOIN pg_catalog.pg_attribute ON attrelid = c.oid JOIN pg_catalog.pg_type t ON t.oid = atttypid
		WHERE nspname = $1 AND relname = $2 AND attnum > 0 AND NOT attisdropped AND has_column_privilege(c.oid, attnum, 'SELECT') ORDER BY attnum`
}

func (*postgres) kindOf(typeName string) Kind {
	return map[string]Kind{
		"smallint": Integer, "integer": Integer, "bigint": Integer, "numeric": Decimal, "real": Decimal, "double precision": Decimal,
		"timestamp with time zone": Instant, "timestamp without time zone": WallTime, "date": Date, "boolean": Boolean, "character": Padded,
	}[typeName]
}

func (*postgres) quote(name string) string { return pgx.Identifier{name}.Sanitize() }

func (*postgres) placeholder(n int, value any) string {
	if _, whole := value.(int64); whole { // it may lie outside the range of the column's own type
		return "$" + strconv.Itoa(n) + "::bigint"
	}
	return "$" + strconv.Itoa(n)
}

func (p *postgres) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = p.conn.Close(ctx) // nothing was written, so nothing can be lost
}
