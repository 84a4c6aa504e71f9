package clickhouse

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/models"
)

// The bounds of one step. ClickHouse takes at most 100 partitions in an insert.
const (
	stepParts   = 64
	stepRows    = 500_000
	stepDeletes = 4000
	stepTimeout = 10 * time.Minute
	insertBytes = 16 << 20
)

// Patience suits a server with live traffic, which replaces small parts every second.
const Patience = 30 * time.Second

// Publisher makes the shards hold one copy of each part, and nothing else. Any number may run at once, and be killed.
//
// A copy counts once PostgreSQL has recorded it, which is after all of its rows have arrived.
// Rows of any other id are never read, and are deleted.
type Publisher struct {
	Cluster *Cluster
	DB      *models.DB
	Store   *store.Store
	// Patience is how long small parts may wait while queries carry them. Deleting rewrites whole partitions,
	// so the copies of replaced parts wait up to twenty times as long, except after an erasure.
	Patience time.Duration

	swept sync.Map // by project, when it last had those deleted
}

// Pass takes one step for each project that needs it, and drops the tables of deleted ones.
// It reports whether another pass would find more to do.
func (p *Publisher) Pass(ctx context.Context) (more bool, err error) {
	c, tables := p.Cluster, make([]map[string]stock, len(p.Cluster.shards))
	err = c.eachShard(ctx, func(ctx context.Context, s *shard) (err error) {
		tables[s.index], err = c.survey(ctx, s)
		return err
	})
	if err != nil {
		return false, err
	}
	// Read after the tables, so that a new project's are not taken for a deleted one's.
	projects, err := p.DB.CopyStates(ctx)
	if err != nil {
		return false, err
	}
	for _, project := range projects {
		s := &step{Publisher: p, project: project.ProjectID}
		for _, shard := range c.shards {
			name := c.tableName(project.ProjectID, shard)
			held, exists := tables[shard.index][name]
			if s.stock = (stock{s.rows + held.rows, s.deleting || held.deleting}); !exists {
				s.lacking = append(s.lacking, shard)
			}
			delete(tables[shard.index], name)
		}
		if !project.Differs && s.rows == project.Rows {
			continue
		}
		if failure := s.run(ctx); failure != nil && !errors.Is(failure, models.ErrBusy) && !errors.Is(failure, models.ErrNotFound) {
			err = errors.Join(err, fmt.Errorf("project %d: %w", project.ProjectID, failure))
		}
		if more = more || s.more; errors.Is(err, errDown) {
			return false, err
		}
	}
	for _, shard := range c.shards {
		for name := range tables[shard.index] {
			_, failure := shard.exec(ctx, "DROP TABLE IF EXISTS "+shard.table(name))
			err = errors.Join(err, failure)
		}
	}
	return more, err
}

// step is some work on one project, under its lock.
type step struct {
	*Publisher
	project int32
	// stock is that of all shards, and lacking lists those with no table.
	stock
	lacking []*shard

	version *store.Version
	ledger  *models.Ledger
	more    bool
}

func (s *step) run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	return s.DB.WithLedger(ctx, s.project, func(ledger *models.Ledger) (err error) {
		// Opened under the lock, so that it is no older than any copy.
		if s.version, err = s.Store.Open(ctx, s.project); err != nil {
			return err
		}
		defer s.version.Close(ctx)
		s.ledger = ledger
		for _, shard := range s.lacking {
			if err := s.Cluster.create(ctx, s.project, shard); err != nil {
				return err
			}
		}
		s.forgetReplaced()
		var recorded int64
		for _, c := range ledger.Copies {
			recorded += c.Rows
		}
		if s.rows < recorded || s.rows > recorded && !s.deleting {
			if err := s.audit(ctx); err != nil {
				return err
			}
		}
		return s.publish(ctx)
	})
}

// forgetReplaced leaves the copies of parts that are gone for the audit to delete, once that is due.
func (s *step) forgetReplaced() {
	replaced := maps.Clone(s.ledger.Copies)
	for _, part := range s.version.Parts() {
		delete(replaced, part.ID)
	}
	last, _ := s.swept.LoadOrStore(s.project, time.Time{})
	erased := slices.ContainsFunc(slices.Collect(maps.Values(replaced)), func(c models.Copy) bool { return c.Edition < s.version.Edition })
	if len(replaced) == 0 || !erased && time.Since(last.(time.Time)) < 20*s.Patience {
		return
	}
	s.swept.Store(s.project, time.Now())
	for part := range replaced {
		delete(s.ledger.Copies, part)
	}
}

// audit counts the rows of each copy. It forgets those that have lost any, and deletes all that are not recorded.
func (s *step) audit(ctx context.Context) error {
	c, counts := s.Cluster, make([][]int64, len(s.Cluster.shards))
	err := c.eachShard(ctx, func(ctx context.Context, shard *shard) (err error) {
		counts[shard.index], err = shard.numbers(ctx, "SELECT copy, toInt64(count()) FROM "+c.table(s.project, shard)+" GROUP BY copy", nil, mostReply)
		return err
	})
	if err != nil {
		return err
	}
	found, recorded := map[int64]int64{}, len(s.ledger.Copies)
	for row := range slices.Chunk(slices.Concat(counts...), 2) {
		found[row[0]] += row[1]
	}
	for part, known := range s.ledger.Copies {
		if found[known.ID] == known.Rows {
			delete(found, known.ID)
		} else {
			delete(s.ledger.Copies, part)
		}
	}
	if lost := recorded - len(s.ledger.Copies); lost > 0 {
		c.log.WarnContext(ctx, "ClickHouse lacks rows, which are sent again", "project", s.project, "parts", lost)
	}
	if len(found) == 0 || s.deleting {
		return nil
	}
	strays := slices.Sorted(maps.Keys(found))
	return c.eachShard(ctx, func(ctx context.Context, shard *shard) error {
		_, err := shard.exec(ctx, "ALTER TABLE "+c.table(s.project, shard)+" DELETE WHERE copy IN ("+list(strays[:min(len(strays), stepDeletes)])+")")
		return err
	})
}

// due lists the parts to copy in this step, the newest first, as most questions are about those.
func (s *step) due() (parts []*segment.Part) {
	var rows int64
	for _, part := range slices.Backward(s.version.Parts()) {
		if _, copied := s.ledger.Copies[part.ID]; copied {
			continue
		}
		if s.more = len(parts) == stepParts || rows >= stepRows; s.more {
			return parts
		}
		parts, rows = append(parts, part), rows+rowsOf(part)
	}
	for _, c := range s.ledger.Copies {
		if c.Age < s.Patience && rows < mostCarried/4 && len(parts) < stepParts/2 {
			return nil
		}
	}
	return parts
}

func (s *step) publish(ctx context.Context) error {
	c, parts, ids := s.Cluster, s.due(), map[int64]int64{}
	for _, part := range parts {
		ids[part.ID] = newCopy(part.Day)
		s.ledger.Copies[part.ID] = models.Copy{ID: ids[part.ID], Rows: rowsOf(part), Edition: s.version.Edition}
	}
	rows := make([][]byte, len(c.shards))
	send := func(ctx context.Context, shard *shard, least int) (err error) {
		if len(rows[shard.index]) >= least {
			err, rows[shard.index] = shard.insert(ctx, c.table(s.project, shard), rows[shard.index]), nil
		}
		return err
	}
	if err := c.encode(ctx, s.version, parts, ids, rows, func(shard int) error { return send(ctx, c.shards[shard], insertBytes) }); err != nil {
		return err
	}
	return c.eachShard(ctx, func(ctx context.Context, shard *shard) error { return send(ctx, shard, 1) })
}
