package source

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Publication is what a sync needs PostgreSQL to publish. Turnout never creates one: that takes the table's
// owner, and one that does not suit the table makes the community's own updates fail.
type Publication struct {
	Name string
	Selection
	// InsertsOnly is for events. For other rows, the first column must name the row in deletions.
	InsertsOnly bool
}

// columns lists those to publish. Updates and deletions need the key's too.
func (p Publication) columns() []Column {
	return slices.DeleteFunc(slices.Clone(p.Table.Columns), func(c Column) bool {
		return !slices.Contains(p.Columns, c) && (p.InsertsOnly || !c.Key)
	})
}

// published is what the server says of itself and of a publication.
type published struct {
	Logical, MayReplicate, FullIdentity bool
	Inserts, Changes                    bool
	Tables                              []struct {
		Schemaname, Tablename string
		Attnames              []string
		Rowfilter             *string
	}
}

const describePublication = `
	SELECT json_build_object(
		'logical', current_setting('wal_level') = 'logical',
		'mayReplicate', (SELECT rolreplication OR rolsuper OR EXISTS (
			SELECT FROM pg_catalog.pg_roles WHERE rolname = 'rds_replication' AND pg_has_role(oid, 'MEMBER')) FROM pg_catalog.pg_roles WHERE rolname = current_user),
		'fullIdentity', (SELECT relreplident = 'f' FROM pg_catalog.pg_class WHERE oid = $2::regclass),
		'inserts', (SELECT pubinsert FROM pg_catalog.pg_publication WHERE pubname = $1),
		'changes', (SELECT pubupdate AND pubdelete AND pubtruncate FROM pg_catalog.pg_publication WHERE pubname = $1),
		'tables', (SELECT json_agg(t) FROM pg_catalog.pg_publication_tables t WHERE pubname = $1))`

// CheckPublication says what keeps changes from being captured. Where that is the publication, create makes the right one.
func (c *Conn) CheckPublication(ctx context.Context, p Publication) (create string, err error) {
	var has published
	err = c.driver.each(ctx, describePublication, []any{p.Name, c.qualified(p.Table)}, func(row [][]byte) error { return json.Unmarshal(row[0], &has) })
	switch {
	case err != nil:
		return "", failed("cannot read the source's publications", err)
	case !has.Logical:
		return "", query.Refuse("change data capture needs wal_level = logical in the source")
	case !has.MayReplicate:
		return "", query.Refuse("change data capture needs a user with the REPLICATION attribute")
	case !p.InsertsOnly && !p.Columns[0].Key:
		return "", query.Refuse("deletions would not say whose row they are: the column %s must be part of the primary key or replica identity of %s",
			event.Quote(p.Columns[0].Name), p.Table)
	}
	// PostgreSQL refuses to update a table whose identity is FULL if its publication lists columns.
	listed := p.InsertsOnly || !has.FullIdentity
	fault := has.fault(p, listed)
	if fault == "" {
		return "", nil
	}
	var list, only string
	if listed {
		list = " (" + c.list(p.columns()) + ")"
	}
	if p.InsertsOnly {
		only = ", publish = 'insert'"
	}
	name, table := c.driver.quote(p.Name), c.qualified(p.Table)
	create = fmt.Sprintf("CREATE PUBLICATION %s FOR TABLE %s%s WITH (publish_via_partition_root = true%s);", name, table, list, only)
	if len(has.Tables) == 1 && has.covers(p) { // one that is dropped and made again would break the slot
		create = fmt.Sprintf("ALTER PUBLICATION %s SET TABLE %s%s;", name, table, list)
		if !has.Inserts || !has.Changes && !p.InsertsOnly {
			create += fmt.Sprintf(" ALTER PUBLICATION %s SET (publish = 'insert, update, delete, truncate');", name)
		}
	} else if len(has.Tables) > 0 {
		return "", query.Refuse("the publication %s is of other tables; name one for this sync alone", event.Quote(p.Name))
	}
	return create, query.Refuse("the publication %s %s; as the table's owner, run: %s", event.Quote(p.Name), fault, create)
}

func (has published) covers(p Publication) bool {
	return has.Tables[0].Schemaname == p.Table.Schema && has.Tables[0].Tablename == p.Table.Name
}

func (has published) fault(p Publication, listed bool) string {
	switch {
	case len(has.Tables) != 1 || !has.covers(p):
		return "is missing"
	case !has.Inserts || !has.Changes && !p.InsertsOnly || has.Tables[0].Rowfilter != nil:
		return "leaves out some changes"
	}
	wanted, names := p.columns(), has.Tables[0].Attnames
	if slices.ContainsFunc(wanted, func(c Column) bool { return !slices.Contains(names, c.Name) }) {
		return "lacks a mapped column"
	}
	if listed && len(names) > len(wanted) {
		return "has columns that are not mapped"
	}
	return ""
}

// ownSlot is a slot by its name. Whatever connection still has it is a lost one, since a sync runs in one process.
const ownSlot = " FROM pg_catalog.pg_replication_slots WHERE slot_name = $1 AND database = current_database()"

func (c *Conn) freeSlot(ctx context.Context, slot string) error {
	return c.driver.each(ctx, "SELECT pg_terminate_backend(active_pid, 5000)"+ownSlot+" AND active", []any{slot}, func([][]byte) error { return nil })
}

// SlotHolds reports whether a slot can still give all changes from a position on.
func (c *Conn) SlotHolds(ctx context.Context, slot, position string) (holds bool, err error) {
	if err = c.freeSlot(ctx, slot); err == nil {
		err = c.driver.each(ctx, "SELECT 1"+ownSlot+" AND wal_status <> 'lost' AND confirmed_flush_lsn <= $2::pg_lsn", []any{slot, position},
			func([][]byte) error { holds = true; return nil })
	}
	return holds, failed("cannot look at the replication slot", err)
}

// DropSlot drops a slot, if it is there.
func (l Login) DropSlot(ctx context.Context, slot string) error {
	c, err := l.Open(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	if err = c.freeSlot(ctx, slot); err == nil {
		err = c.driver.each(ctx, "SELECT pg_drop_replication_slot(slot_name)"+ownSlot, []any{slot}, func([][]byte) error { return nil })
	}
	return failed("cannot drop the replication slot", err)
}
