// Package clickhouse keeps copies of parts on the shards of a ClickHouse, and works out plans there.
//
// It holds codes only: what they mean stays in PostgreSQL, and reaches a statement as numbers. The shards know
// nothing of each other. Each has all rows of its persons, and their answers are merged here.
// The SQL keeps to what ClickHouse 18.16 and current versions have in common.
package clickhouse

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Cluster is a list of shards. It is safe for concurrent use.
type Cluster struct {
	shards []*shard
	// prefix starts the names of this Turnout's tables. Others in the same database are left alone.
	prefix string
	log    *slog.Logger
	warn   rate.Sometimes

	counting sync.Mutex
	outcomes Outcomes
}

var databaseName = regexp.MustCompile(`^/?(\w*)$`)

// New names the shards by URLs such as http://user:password@host:8123/database. It does not connect.
// The owner is the same for all processes on one PostgreSQL.
func New(urls []string, owner string, log *slog.Logger) (*Cluster, error) {
	c := &Cluster{prefix: "turnout_" + owner + "_", log: log, warn: rate.Sometimes{Interval: time.Minute}}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// ClickHouse closes a connection that has been idle for three seconds, and a statement sent just then would fail.
	transport.MaxIdleConnsPerHost, transport.IdleConnTimeout, transport.DisableCompression = 16, 2*time.Second, true
	for i, text := range urls {
		u, err := url.Parse(strings.TrimSpace(text)) // its error would show the password
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || !databaseName.MatchString(u.Path) {
			return nil, fmt.Errorf("--clickhouse-url: shard %d is not written as http[s]://[USER:PASSWORD@]HOST:PORT[/DATABASE]", i+1)
		}
		s := &shard{client: &http.Client{Transport: transport}, address: u.Scheme + "://" + u.Host, user: u.User, database: strings.TrimPrefix(u.Path, "/"), index: i}
		if s.database == "" {
			s.database = "turnout"
		}
		if slices.ContainsFunc(c.shards, func(other *shard) bool { return other.String() == s.String() }) {
			return nil, fmt.Errorf("--clickhouse-url names %s twice", s)
		}
		c.shards = append(c.shards, s)
	}
	return c, nil
}

// The reasons for which a plan is left to PostgreSQL.
var (
	errDown        = errors.New("the shard is not answering")
	errBehind      = errors.New("too many rows have no copy yet")
	errLostRows    = errors.New("rows are missing")
	errUnsupported = errors.New("the plan has no translation")
	errTooLarge    = errors.New("the reply is too large")
)

// Outcomes counts the plans that this process has put to ClickHouse, by what became of them.
type Outcomes struct {
	Answered int64
	// Unsuited are those that always stay on PostgreSQL, Behind those that came before their parts had copies, and Failed all others.
	Unsuited, Behind, Failed int64
}

// Outcomes gives the counts so far.
func (c *Cluster) Outcomes() Outcomes {
	c.counting.Lock()
	defer c.counting.Unlock()
	return c.outcomes
}

// note counts an outcome, and logs a failure, though not for each query.
func (c *Cluster) note(ctx context.Context, err error) {
	_, refused := errors.AsType[query.Refusal](err)
	c.counting.Lock()
	defer c.counting.Unlock()
	switch {
	case err == nil:
		c.outcomes.Answered++
	case ctx.Err() != nil:
	case refused || errors.Is(err, errUnsupported) || errors.Is(err, errTooLarge):
		c.outcomes.Unsuited++
	case errors.Is(err, errBehind):
		c.outcomes.Behind++
	default:
		c.outcomes.Failed++
		c.warn.Do(func() { c.log.WarnContext(ctx, "ClickHouse did not answer, so PostgreSQL does", "error", err) })
	}
}

// eachShard works on all shards at once, and stops at the first failure.
func (c *Cluster) eachShard(ctx context.Context, do func(context.Context, *shard) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range c.shards {
		group.Go(func() error { return do(ctx, s) })
	}
	return group.Wait()
}

// shardOf places a person. Visitors' and users' codes are even and odd, so they are mixed first.
func (c *Cluster) shardOf(person uint32) int {
	return int(uint64(person*0x9E3779B1) * uint64(len(c.shards)) >> 32)
}
