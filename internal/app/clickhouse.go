package app

import (
	"context"
	"errors"

	"github.com/turnout-analytics/turnout/internal/clickhouse"
	"github.com/turnout-analytics/turnout/internal/query"
)

// openClickHouse does not connect, so that Turnout starts while ClickHouse is away.
func (a *App) openClickHouse(ctx context.Context) error {
	a.Reporter.DefaultEngine = query.Engine(a.Settings.DefaultEngine)
	if len(a.Settings.ClickhouseURL) == 0 {
		if a.Reporter.DefaultEngine == query.ClickHouse {
			return errors.New("--default-engine=clickhouse needs --clickhouse-url")
		}
		return nil
	}
	owner, err := a.DB.ClickHouseOwner(ctx)
	if err != nil {
		return err
	}
	a.Reporter.ClickHouse, err = clickhouse.New(a.Settings.ClickhouseURL, owner, a.Log)
	a.Jobs.ClickHouse = &clickhouse.Publisher{Cluster: a.Reporter.ClickHouse, DB: a.DB, Store: a.Reporter.Store, Patience: clickhouse.Patience}
	return err
}
