package source

import (
	"context"
	"database/sql"
	"strings"

	"github.com/go-sql-driver/mysql"
)

type mySQL struct{ db *sql.DB }

// openMySQL leaves the driver's other settings as they come, with which it sends no local file and no password in the clear.
func (l Login) openMySQL(ctx context.Context) (driver, error) {
	config := mysql.NewConfig()
	config.Net, config.Addr, config.DBName, config.User, config.Passwd = "tcp", l.Address(), l.Database, l.User, l.Password
	config.TLS, config.DialFunc, config.Timeout, config.Logger = l.tlsConfig(), l.Networks.dial, connectTimeout, &mysql.NopLogger{}
	// The server must bear with a reader that waits for Turnout's own database.
	config.Params = map[string]string{"time_zone": "'+00:00'", "net_write_timeout": "600"}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	m := mySQL{sql.OpenDB(connector)}
	if err = m.db.PingContext(ctx); err != nil {
		m.close()
	}
	return m, err
}

func (m mySQL) each(ctx context.Context, statement string, args []any, visit func([][]byte) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // which rolls back
	tx, err := m.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return err
	}
	rows, err := tx.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	defer cancel() // before Close, which would read all the rest
	names, err := rows.Columns()
	values, targets := make([][]byte, len(names)), make([]any, len(names))
	for i := range values {
		targets[i] = &values[i]
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(targets...); err == nil {
			err = visit(values)
		}
	}
	if err != nil {
		return err
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return tx.Commit()
}

func (mySQL) catalogue() (tables, columns string) {
	return `
		SELECT '', table_name FROM information_schema.tables WHERE table_schema = DATABASE()
		AND lower(table_schema) NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema') ORDER BY 2`, `
		SELECT column_name, CASE WHEN column_type = 'bit(1)' THEN column_type ELSE data_type END, column_key = 'PRI' FROM information_schema.columns
		WHERE table_schema = coalesce(nullif(?, ''), DATABASE()) AND table_name = ? ORDER BY ordinal_position`
}

func (mySQL) kindOf(typeName string) Kind {
	return map[string]Kind{
		"tinyint": Integer, "smallint": Integer, "mediumint": Integer, "int": Integer, "bigint": Integer, "decimal": Decimal, "float": Decimal, "double": Decimal,
		"timestamp": Instant, "datetime": WallTime, "date": Date, "bit(1)": Boolean, "bit": Bytes, "binary": Bytes,
	}[typeName]
}

func (mySQL) quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func (mySQL) placeholder(int, any) string { return "?" }

func (m mySQL) close() { _ = m.db.Close() }
