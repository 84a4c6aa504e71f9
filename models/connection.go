package models

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// configure reads a connection URL, and finds out whether it leads to a pooler.
func configure(ctx context.Context, url string) (config *pgxpool.Config, pooled bool, err error) {
	if config, err = pgxpool.ParseConfig(url); err != nil {
		return nil, false, err
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	config.ConnConfig.RuntimeParams["application_name"] = "turnout"
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, false, fmt.Errorf("reach the database: %w", err)
	}
	defer conn.Close(ctx)
	// A pooler greets its client with a process id that it made up, since it has chosen no server yet.
	var pid uint32
	if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&pid); err != nil {
		return nil, false, fmt.Errorf("reach the database: %w", err)
	}
	if pooled = pid != conn.PgConn().PID(); pooled && config.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // it leaves no statement prepared on a server
	}
	return config, pooled, nil
}
