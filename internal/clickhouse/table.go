package clickhouse

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/query"
)

// The columns of parts that are copied as they are. Each event has those of its session too.
var (
	eventColumns   = []string{"event_type", "page", "content", "play_source", query.Duration, query.Dwell, query.Timed}
	sessionColumns = append(sessionDimensions(), query.Person, query.ActiveUser, query.Pages, query.Bounced, query.Length)
	copiedColumns  = slices.Concat(eventColumns, sessionColumns)
)

func sessionDimensions() (names []string) {
	for _, d := range query.Dimensions {
		if d.Scope == query.SessionScope {
			names = append(names, d.Name)
		}
	}
	return names
}

func columnName(stored string) string { return "c_" + strings.TrimPrefix(stored, "@") }

// structure describes a row, which is an event or a visit. Its kind is the number of its table in the part, and start
// is its session's. Properties has a hash of each one's name, and words its code in the part's dictionary.
func structure() string {
	columns := []string{"copy Int64, kind UInt8, session UInt32, visit UInt8, start Int64, time Int64, seq Int64, properties Array(Int64), words Array(UInt32)"}
	for _, name := range copiedColumns {
		columns = append(columns, columnName(name)+" UInt32")
	}
	return strings.Join(columns, ", ")
}

// copyBits are the random part of a copy's id. Above them is the day, so that a day's rows lie together.
const copyBits = 44

// newCopy gives the id for one attempt to copy a part. Since none is used twice, an attempt can be repeated.
func newCopy(day int32) int64 { return int64(day)<<copyBits | rand.Int64N(1<<copyBits) }

// tableName tells a project's table on a shard from those of other layouts, which would give wrong answers:
// with another list of shards, or other columns, the table is not found, and is filled anew.
func (c *Cluster) tableName(project int32, s *shard) string {
	return fmt.Sprintf("%s%d_%dof%d_%08x", c.prefix, project, s.index+1, len(c.shards), crc32.ChecksumIEEE([]byte(structure())))
}

func (s *shard) table(name string) string { return "`" + s.database + "`.`" + name + "`" }

func (c *Cluster) table(project int32, s *shard) string { return s.table(c.tableName(project, s)) }

func (c *Cluster) create(ctx context.Context, project int32, s *shard) error {
	// Deleting a copy can rewrite its partition, and a query opens each, so four weeks lie between the two costs.
	// The files that a deletion replaces may hold erased people, and go soon.
	sql := fmt.Sprintf("CREATE TABLE IF NOT EXISTS %s (%s) ENGINE = MergeTree PARTITION BY intDiv(copy, %d) ORDER BY (kind, copy, session) SETTINGS old_parts_lifetime = 5",
		c.table(project, s), structure(), int64(28)<<copyBits)
	if _, err := s.exec(ctx, sql); err == nil {
		return nil
	}
	// Only now, as a user who was given a database need not be allowed to make one.
	_, refused := s.exec(ctx, "CREATE DATABASE IF NOT EXISTS `"+s.database+"`")
	if _, err := s.exec(ctx, sql); err != nil {
		return errors.Join(err, refused)
	}
	return nil
}

// stock is what a table holds.
type stock struct {
	rows int64
	// deleting is set while the shard is still working on a deletion.
	deleting bool
}

// survey lists this Turnout's tables on a shard, without reading them.
func (c *Cluster) survey(ctx context.Context, s *shard) (map[string]stock, error) {
	reply, err := s.exec(ctx, fmt.Sprintf(`
		SELECT name, toUInt64(0), 0 FROM system.tables WHERE database = '%s'
		UNION ALL SELECT table, toUInt64(sum(rows)), 0 FROM system.parts WHERE database = '%[1]s' AND active GROUP BY table
		UNION ALL SELECT table, toUInt64(0), 1 FROM system.mutations WHERE database = '%[1]s' AND NOT is_done
		FORMAT TabSeparated`, s.database))
	tables := map[string]stock{}
	for line := range strings.Lines(string(reply)) {
		if fields := strings.Fields(line); len(fields) == 3 && strings.HasPrefix(line, c.prefix) {
			rows, _ := strconv.ParseInt(fields[1], 10, 64) // a wrong count only brings an audit
			known := tables[fields[0]]
			tables[fields[0]] = stock{known.rows + rows, known.deleting || fields[2] == "1"}
		}
	}
	return tables, err
}
