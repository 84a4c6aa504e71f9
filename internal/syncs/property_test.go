package syncs_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/models"
)

// anyChanges has a few members join, change, leave and come back at random. The project must always come to have what the table has.
func anyChanges(_ *testing.T, w *world, mode string) {
	const stable, moving = 8, 5 // so that no run removes most
	w.members(stable)
	plan := membersPlan(mode)
	plan.Columns, plan.Window = columns{"user": "id", "plan": "tier", "tag": "email", "deleted": "gone"}, 3
	id := w.add(plan)
	if mode == models.SyncCDC {
		w.serve()
	}
	random, present, step := rand.New(rand.NewPCG(1, 2)), map[string]string{}, 0
	for range 8 {
		for range 6 {
			user, tier := stable+1+random.IntN(moving), []string{"free", "paid", "trial"}[random.IntN(3)]
			tag, fate := fmt.Sprint("m", user), random.IntN(4)
			change := fmt.Sprintf("DELETE FROM members WHERE id = %d;", user)
			if step++; fate > 0 || mode == models.SyncIncremental {
				change += fmt.Sprintf("INSERT INTO members VALUES (%d, '%s', '%s', %t, NULL, %s)", user, tag, tier, fate < 2, w.ago(1000-step))
			}
			w.db.exec("BEGIN; %s; COMMIT", strings.TrimSuffix(change, ";"))
			if present[tag] = tier; fate < 2 {
				delete(present, tag)
			}
		}
		want := []string{fmt.Sprint("private@example.com free ", stable)}
		for _, tag := range slices.Sorted(maps.Keys(present)) {
			want = append(want, tag+" "+present[tag]+" 1")
		}
		if mode == models.SyncCDC {
			w.comesTo(strings.Join(want, "; "), "members", "member.tag", "member.plan")
			continue
		}
		call[models.Run](w, http.MethodPost, path(id, "runs"), nil)
		w.work(id)
		w.want(strings.Join(want, "; "), "members", "member.tag", "member.plan")
	}
}
