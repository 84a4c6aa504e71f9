package syncs_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/turnout-analytics/turnout/internal/testwait"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

func (w *world) slots() int {
	return w.db.count("pg_replication_slots WHERE database = current_database()")
}

func (w *world) awaitRun(id int32, state string) (run *models.Run) {
	w.t.Helper()
	testwait.For(w.t, "a run that is "+state, func() bool { run = w.sync(id).LastRun; return run != nil && run.State == state })
	return run
}

func captureMembers(t *testing.T, w *world) {
	w.members(4)
	id := w.add(membersPlan(models.SyncCDC))
	if w.db.count("pg_publication_tables WHERE attnames = '{id,tier,created_at}'") != 1 {
		t.Error("the publication is not of the mapped columns alone")
	}
	w.serve()
	w.serve() // as a second process would
	w.comesTo("free 4", "members", "member.plan")
	w.db.exec("INSERT INTO members (id, tier) VALUES (5, 'trial'); UPDATE members SET tier = 'paid' WHERE id = 1; DELETE FROM members WHERE id = 2")
	w.comesTo("free 2; paid 1; trial 1", "members", "member.plan")
	w.db.exec("INSERT INTO members (id, tier) VALUES (2, 'paid'); UPDATE members SET id = 30 WHERE id = 3")
	w.comesTo("free 2; paid 2; trial 1", "members", "member.plan")
	w.want("2 1; 3 1", "withdrawn_members", "user")
	w.refused(http.MethodPost, path(id, "runs"), nil, "already following")

	// The log grows by other tables too, and the slot must let go of that.
	w.db.exec("CREATE TABLE mark AS SELECT pg_current_wal_lsn() AS lsn FROM generate_series(1, 1000)")
	testwait.For(t, "the slot to move on", func() bool {
		return w.db.count("pg_replication_slots WHERE database = current_database() AND confirmed_flush_lsn > (SELECT max(lsn) FROM mark)") == 1
	})
	if runs := w.Texts("SELECT state FROM runs"); !slices.Equal(runs, []string{"running"}) || w.sync(id).CurrentAt.IsZero() {
		t.Errorf("its runs are %v", runs)
	}

	call[models.Sync](w, http.MethodPatch, path(id), `{"paused": true}`)
	w.db.exec("DELETE FROM members WHERE id = 2")
	call[models.Sync](w, http.MethodPatch, path(id), `{"paused": false}`)
	w.comesTo("4", "members")

	call[struct{}](w, http.MethodDelete, path(id), nil)
	testwait.For(t, "the slot to be dropped", func() bool { return w.slots() == 0 && len(w.Texts("SELECT name FROM sync_slots")) == 0 })
}

func captureContent(t *testing.T, w *world) {
	w.db.exec(`CREATE TABLE videos (id text PRIMARY KEY, title text, genre text, owner text); ALTER TABLE videos ALTER title SET STORAGE EXTERNAL;
		INSERT INTO videos VALUES ('v1', 'One', 'Music', 'ann')`)
	w.add(models.SyncPlan{As: "content", Mode: models.SyncCDC, Table: "videos", Columns: columns{"content": "id", "title": "title", "category": "genre", "uploader": "owner"}})
	w.serve()
	w.comesTo("Music ann 1", "uploads", "category", "uploader")
	w.db.exec(`INSERT INTO videos VALUES ('v2', repeat('long ', 2000), 'News', 'bob'); UPDATE videos SET genre = 'Games' WHERE id = 'v2';
		INSERT INTO videos VALUES ('v3', 'Brief', 'News', 'bob'); DELETE FROM videos WHERE id IN ('v1', 'v3')`)
	w.comesTo("Games bob 1; Music ann 1; News bob 1", "uploads", "category", "uploader")
	got := w.Texts("SELECT concat_ws(' ', content, left(title, 9), deleted) FROM content_states WHERE valid_to = 'infinity' ORDER BY 1")
	if !slices.Equal(got, []string{"v1 One t", "v2 long long f", "v3 Brief t"}) {
		t.Errorf("the content is %q", got)
	}
}

func captureAfresh(t *testing.T, w *world) {
	w.members(6)
	id := w.add(membersPlan(models.SyncCDC))
	stop := w.serve()
	w.comesTo("6", "members")
	stop()
	w.Must(source.Login{Server: w.db.Server, Password: password}.DropSlot(t.Context(), w.sync(id).Slot))
	w.db.exec("DELETE FROM members WHERE id = 6")
	w.serve()
	w.comesTo("5", "members")

	w.db.exec("TRUNCATE members; INSERT INTO members (id, tier) VALUES (1, 'paid')")
	waiting := w.awaitRun(id, models.RunUnconfirmed)
	if w.want("5", "members"); waiting.Removed != 4 || w.slots() != 0 {
		t.Errorf("it would remove %d, and holds %d slots", waiting.Removed, w.slots())
	}
	call[models.Run](w, http.MethodPost, fmt.Sprintf("runs/%d/confirm", waiting.ID), nil)
	w.comesTo("paid 1", "members", "member.plan")
}

func capturePartitions(t *testing.T, w *world) {
	w.db.exec(`CREATE TABLE likes (id bigint, user_id integer, video text, created_at timestamptz) PARTITION BY RANGE (id);
		CREATE TABLE early PARTITION OF likes FOR VALUES FROM (0) TO (10); CREATE TABLE late PARTITION OF likes DEFAULT`)
	w.like(1, 5)
	w.add(likesPlan(models.SyncCDC))
	w.serve()
	w.comesTo("5", "likes")
	w.db.exec("UPDATE likes SET video = 'v2'") // which a table with no key could not, were its updates published
	w.like(6, 20)
	w.comesTo("v1 20", "likes", "content")

	w.Must(w.DB.DeleteProject(t.Context(), w.p.ID))
	w.Must(w.DB.PurgeProjects(t.Context()))
	testwait.For(t, "the slot to be dropped", func() bool { return w.slots() == 0 && len(w.Texts("SELECT name FROM sync_slots")) == 0 })
}

func captureRefusals(_ *testing.T, w *world) {
	w.members(1)
	plan := membersPlan(models.SyncCDC)
	for _, c := range [][2]string{
		{"CREATE PUBLICATION turnout_members FOR TABLE members", "has columns that are not mapped"},
		{"ALTER PUBLICATION turnout_members SET TABLE members (id, tier)", "lacks a mapped column"},
		{"ALTER PUBLICATION turnout_members SET TABLE members (id, tier, created_at) WHERE (id > 5)", "leaves out some changes"},
		{"CREATE TABLE other (id integer); ALTER PUBLICATION turnout_members ADD TABLE other", "of other tables"},
		{"ALTER TABLE members DROP CONSTRAINT members_pkey", "primary key or replica identity"},
		{"ALTER ROLE " + w.db.User + " NOREPLICATION", "REPLICATION attribute"},
	} {
		w.db.exec("%s", c[0])
		w.refused(http.MethodPost, "syncs", w.change(plan), c[1])
	}
	w.db.exec("ALTER ROLE %s REPLICATION; DROP PUBLICATION turnout_members; ALTER TABLE members REPLICA IDENTITY FULL", w.db.User)
	w.add(plan)
	w.db.exec("UPDATE members SET tier = 'paid'") // which a list of columns would have broken
}
