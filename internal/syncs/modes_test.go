package syncs_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

func fullMembers(t *testing.T, w *world) {
	w.members(10)
	id := w.add(membersPlan(models.SyncFull))
	w.ended(w.work(id), "done 10 0 0")
	w.want("10 10", "members new_members")
	before := w.stored()
	if w.run(id, "done 0 0 0"); w.stored() != before || len(w.Texts("SELECT name FROM imports")) != 1 {
		t.Error("a run that found nothing new has stored something")
	}

	w.db.exec("DELETE FROM members WHERE id > 8; UPDATE members SET tier = 'paid' WHERE id = 1")
	second := w.run(id, "done 1 2 0")
	w.want("free 7; paid 1", "members", "member.plan")

	w.db.exec("DELETE FROM members WHERE id > 3; UPDATE members SET tier = 'paid'")
	waiting := w.run(id, "unconfirmed 0 5 0")
	w.want("free 7; paid 1", "members", "member.plan")
	w.db.exec("DELETE FROM members") // more than was confirmed
	call[models.Run](w, http.MethodPost, fmt.Sprintf("runs/%d/confirm", waiting.ID), nil)
	waiting = w.ended(w.work(id), "unconfirmed 0 8 0")
	call[models.Run](w, http.MethodPost, fmt.Sprintf("runs/%d/confirm", waiting.ID), nil)
	emptied := w.ended(w.work(id), "done 0 8 0")
	w.want("0 10", "members withdrawn_members")
	w.refused(http.MethodPost, fmt.Sprintf("runs/%d/confirm", waiting.ID), nil, "does not wait")

	if err := w.DB.UndoImport(t.Context(), w.p.ID, second.ImportID); err == nil || !strings.Contains(err.Error(), "belongs to sync") {
		t.Errorf("undoing a sync's import gave %v", err)
	}
	w.refused(http.MethodPost, fmt.Sprintf("runs/%d/restore", second.ID), nil, "latest run")
	call[models.Run](w, http.MethodPost, fmt.Sprintf("runs/%d/restore", emptied.ID), nil)
	w.want("free 7; paid 1", "members", "member.plan") // with no builder
	call[models.Run](w, http.MethodPost, fmt.Sprintf("runs/%d/restore", second.ID), nil)
	w.want("10 0", "members withdrawn_members")
	w.refused(http.MethodPost, path(id, "runs"), nil, "paused")

	w.db.exec("INSERT INTO members (id, tier) SELECT seq, 'trial' FROM %s", w.db.series(1, 9))
	call[models.Sync](w, http.MethodPatch, path(id), `{"paused": false}`)
	w.run(id, "done 9 1 0")
	w.db.exec("INSERT INTO members (id, tier) VALUES (10, 'free')")
	w.run(id, "done 1 0 0")
	w.want("trial 9; free 1", "members", "member.plan")
	if holding := w.TablesHolding("private@example.com"); len(holding) > 0 {
		t.Errorf("a column that is not mapped is in %v", holding)
	}
}

// neverHalf loads more rows than a batch, over more days than a step of the builder takes, while a builder and a reader work.
func neverHalf(t *testing.T, w *world) {
	w.members(6000)
	w.db.exec("UPDATE members SET created_at = '2015-06-01' WHERE id < 100; UPDATE members SET created_at = '2020-06-01' WHERE id > 5900")
	id := w.add(membersPlan(models.SyncFull))
	done := make(chan error)
	go func() { done <- w.Syncs.RunSync(t.Context(), id) }()
	for running := true; running; {
		select {
		case err := <-done:
			w.Must(err)
			running = false
		case <-time.After(10 * time.Millisecond):
			w.p.Accept(testapp.Event{"event_type": "page-view", "visitor": "v", "url": "/"})
			_, _ = (&build.Builder{DB: w.DB}).Step(t.Context(), w.p.ID, true) // it may find the project busy
		}
		if got := w.answer([]string{"members"}); got != "6000" && (got != "0" || !running) {
			t.Errorf("a reader saw %s members", got)
		}
	}
}

func typesAndNames(t *testing.T, w *world) {
	const table, title = `we"ird; DROP` + "`s?", `ti"tle?` + "`"
	quoted := func(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
	w.db.exec(`CREATE TABLE %s (id %s, %s text, price numeric(8, 2), made %s, seen %s, code char(5), hidden %s, never %s, changed integer)`, quoted(table),
		w.db.either("bigint", "bigint unsigned"), quoted(title), w.db.either("timestamp", "datetime"), w.db.either("timestamptz", "timestamp(3) NULL"),
		w.db.either("boolean", "bit(1)"), w.db.either("timestamp", "datetime"))
	w.db.exec(`INSERT INTO %s VALUES (9007199254740993, '안녕, "세계" 😀', 1900.50, '2026-03-01 09:00:00', '2026-03-01 00:00:00.250', 'ab', false, %s, 1),
		(2, 'Hidden', 100, NULL, NULL, NULL, true, NULL, NULL), (NULL, 'No id', 0, NULL, NULL, NULL, NULL, NULL, 2)`, quoted(table), w.db.either("'infinity'", "'0000-00-00'"))
	id := w.add(models.SyncPlan{As: "content", Mode: models.SyncIncremental, Table: table, Timezone: "Asia/Seoul", Delta: "changed", Window: 1, Columns: columns{
		"content": "id", "title": title, "price": "price", "uploaded_at": "made", "seen": "seen", "code": "code", "deleted": "hidden", "deleted_at": "never",
	}})
	w.ended(w.work(id), "done 1 1 1")
	got := w.Texts(`SELECT concat_ws(' ', event_type, content, title, properties ->> 'price', properties ->> 'code', left(properties ->> 'seen', 22),
		CASE WHEN event_type = 'content-upload' THEN occurred_at AT TIME ZONE 'UTC' END) FROM events ORDER BY content, seq`)
	if want := []string{
		"content-update 2 Hidden 100", "content-delete 2",
		"content-upload 9007199254740993 2026-03-01 00:00:00", `content-update 9007199254740993 안녕, "세계" 😀 1900.5 ab 2026-03-01 00:00:00.25`,
	}; !slices.Equal(got, want) {
		t.Errorf("stored %q", got)
	}
	w.run(id, "done 0 0 0")
}

func incrementalMembers(_ *testing.T, w *world) {
	w.members(5)
	w.db.exec("UPDATE members SET updated_at = %s WHERE id = 1", w.ago(3))
	plan := membersPlan(models.SyncIncremental)
	plan.Columns, plan.Window = columns{"user": "id", "plan": "tier", "deleted": "gone"}, 2 // fewer than share a value
	id := w.add(plan)
	w.ended(w.work(id), "done 5 0 0")

	slow, err := w.db.BeginTx(w.t.Context(), nil)
	w.Must(err)
	_, err = slow.ExecContext(w.t.Context(), "UPDATE members SET tier = 'paid', updated_at = "+w.ago(8)+" WHERE id = 2")
	w.Must(err)
	w.db.exec("UPDATE members SET gone = true, updated_at = %s WHERE id = 3", w.ago(2))
	w.db.exec("INSERT INTO members (id, tier, updated_at) VALUES (6, 'free', '2037-01-01'), (7, 'free', NULL)")
	w.run(id, "done 2 1 0")
	w.Must(slow.Commit())
	w.run(id, "done 1 0 0")
	w.want("free 5; paid 1", "members", "member.plan")

	w.db.exec("UPDATE members SET gone = false, tier = 'trial', updated_at = %s WHERE id = 3", w.ago(1))
	w.db.exec("UPDATE members SET tier = 'paid' WHERE id IN (4, 7)") // 4 lies before the overlap, and is not read
	w.run(id, "done 2 0 0")
	w.want("free 4; paid 2; trial 1", "members", "member.plan")

	plan.Columns = columns{"user": "id", "plan": "tier", "deleted": "gone", "signed_up_at": "created_at"}
	call[models.Sync](w, http.MethodPatch, path(id), syncs.Change{Plan: &plan})
	w.ended(w.work(id), "done 5 0 0")
	w.want("free 3; paid 3; trial 1", "members", "member.plan")
}

func eventsOnce(t *testing.T, w *world) {
	w.likes(25)
	w.db.exec("CREATE VIEW shares AS SELECT * FROM likes")
	likes, shares := likesPlan(models.SyncIncremental), likesPlan(models.SyncFull)
	likes.Window, likes.Overlap, shares.Table, shares.Type = 10, 15, "shares", "content-share"
	ids := []int32{w.add(likes), w.add(shares)}
	for _, id := range ids {
		w.ended(w.work(id), "done 25 0 0")
	}
	w.like(27, 30)
	for _, id := range ids {
		w.run(id, "done 4 0 0")
	}
	w.like(26, 26)
	w.db.exec("INSERT INTO likes VALUES (31, 1, 'v1', NULL)")
	for _, id := range ids {
		w.run(id, "done 1 0 1")
		w.run(id, "done 0 0 0")
	}
	if w.want("30 30", "likes shares"); w.stored() != "60" {
		t.Errorf("%s events are stored", w.stored())
	}
	likes.Columns = columns{"timestamp": "created_at"}
	w.refused(http.MethodPatch, path(ids[0]), syncs.Change{Plan: &likes}, "could otherwise count twice")

	imported := w.Texts("SELECT import_id::text FROM syncs ORDER BY id")[0]
	call[struct{}](w, http.MethodDelete, path(ids[0]), nil)
	if status, _, _ := w.SignIn().Post("/projects/clips/imports/"+imported+"/undo", nil); status != http.StatusSeeOther {
		t.Errorf("undoing a removed sync's import gave %d", status)
	}
	w.p.Settle()
	w.want("0 30", "likes shares")
}

func backfill(t *testing.T, w *world) {
	w.members(4)
	w.db.exec("UPDATE members SET updated_at = %s(concat('2026-03-0', id, ' 23:30:00'))", w.db.either("timestamptz", "timestamp"))
	plan := membersPlan(models.SyncIncremental)
	plan.Window = 1
	id := w.add(plan)
	w.ended(w.work(id), "done 4 0 0")
	w.db.exec("UPDATE members SET tier = 'paid'")
	w.refused(http.MethodPost, path(id, "runs"), `{"begin": "soon"}`, "not a date")
	w.refused(http.MethodPost, path(id, "runs"), `{"begin": "2026-03-03", "end": "2026-03-02"}`, "ends before")
	call[models.Run](w, http.MethodPost, path(id, "runs"), `{"begin": "2026-03-02", "end": "2026-03-03", "reason": "mended by hand"}`)
	if run := w.ended(w.work(id), "done 2 0 0"); run.Reason != "mended by hand" || run.Trigger != models.ByAPI {
		t.Errorf("the run's cause is %+v", run.Cause)
	}
	w.run(id, "done 1 0 0") // the overlap has the last, and the backfill has not moved it
	w.want("paid 3; free 1", "members", "member.plan")
}

func erased(t *testing.T, w *world) {
	w.db.exec("CREATE TABLE members (id text, tier text, created_at date); INSERT INTO members VALUES ('zebedee', 'free', '2026-01-01'), ('ann', 'free', NULL)")
	id := w.add(membersPlan(models.SyncFull))
	w.ended(w.work(id), "done 2 0 0")
	call[models.Run](w, http.MethodPost, path(id, "runs"), `{"reason": "zebedee has complained"}`)
	call[struct{}](w, http.MethodDelete, "users/zebedee", nil)
	w.db.exec("UPDATE members SET tier = 'paid'")
	w.ended(w.work(id), "done 1 0 0")
	if w.want("paid 1", "members", "member.plan"); len(w.TablesHolding("zebedee")) > 0 {
		t.Errorf("the erased member is in %v", w.TablesHolding("zebedee"))
	}
}
