package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	duckDB     = "DuckDB"
	clickHouse = "ClickHouse"
	rawTable   = "SQL on raw rows"
)

// packages are the peers' own, from npm.
var packages = map[string]string{duckDB: "@duckdb/node-api@2.0.0-r.1", clickHouse: "chdb@3.4.0"}

var (
	//go:embed peer.js
	peerScript []byte
	//go:embed facts.sql
	factsSQL string
)

// peer is a database that is embedded in a Node.js process.
type peer struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
}

func (p *peer) rows(sql string) (rows [][]any, err error) {
	if err = json.NewEncoder(p.in).Encode(sql); err == nil {
		err = p.out.Decode(&rows)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sql, err)
	}
	return rows, nil
}

func (p *peer) close() error { return errors.Join(p.in.Close(), p.process.Wait()) }

// peer starts one, and installs and loads it where that is yet to do.
func (b *bench) peer(ctx context.Context, name string) (*peer, error) {
	if p := b.peers[name]; p != nil {
		return p, nil
	}
	home := filepath.Join(b.Folder, name)
	if _, err := os.Stat(filepath.Join(home, "package-lock.json")); err != nil {
		if output, err := exec.CommandContext(ctx, "npm", "install", "--prefix", home, packages[name]).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("install %s: %w: %s", name, err, output)
		}
	}
	script := filepath.Join(home, "peer.mjs")
	if err := os.WriteFile(script, peerScript, 0o600); err != nil {
		return nil, err
	}
	p := &peer{process: exec.CommandContext(ctx, "node", script, name, name+".db")}
	p.process.Dir, p.process.Stderr = b.path(""), os.Stderr
	out, err := p.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if p.in, err = p.process.StdinPipe(); err != nil {
		return nil, err
	}
	if err := p.process.Start(); err != nil {
		return nil, err
	}
	p.out, b.peers[name] = json.NewDecoder(out), p
	return p, b.once(name, func() error {
		if name == clickHouse {
			return b.copyFacts(ctx, p)
		}
		if _, err := b.eventsFile(); err != nil {
			return err
		}
		began := time.Now()
		_, err := p.rows(factsSQL)
		fmt.Printf("DuckDB derives the peers' tables from the same file in %.1f s.\n\n", time.Since(began).Seconds())
		return err
	})
}

// copyFacts gives ClickHouse the tables that DuckDB has derived, in the types that suit it.
func (b *bench) copyFacts(ctx context.Context, to *peer) error {
	from, err := b.peer(ctx, duckDB)
	if err != nil {
		return err
	}
	types := map[any]string{"VARCHAR": "LowCardinality(String)", "BIGINT": "Int64", "UINTEGER": "UInt32", "BOOLEAN": "Bool", "DOUBLE": "Nullable(Float64)"}
	for _, table := range []string{"events", "visits"} {
		described, err := from.rows(fmt.Sprintf("COPY %s TO '%[1]s.parquet'; DESCRIBE %[1]s", table))
		if err != nil {
			return err
		}
		var columns []string
		for _, column := range described {
			columns = append(columns, fmt.Sprintf("%q %s", column[0], types[column[1]]))
		}
		for _, sql := range []string{
			fmt.Sprintf("CREATE OR REPLACE TABLE %s (%s) ENGINE = MergeTree ORDER BY t", table, strings.Join(columns, ", ")),
			fmt.Sprintf("INSERT INTO %s SELECT * FROM file('%s')", table, b.path(table+".parquet")),
			"OPTIMIZE TABLE " + table + " FINAL",
		} {
			if _, err := to.rows(sql); err != nil {
				return err
			}
		}
	}
	return nil
}
