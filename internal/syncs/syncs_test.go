package syncs_test

import (
	"maps"
	"testing"

	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// The cases run side by side, each in a world of its own. They share a server, since making one is slow.
func TestSyncs(t *testing.T) {
	t.Parallel()
	type cases = map[string]func(*testing.T, *world)
	eachDriver(t, func(t *testing.T, driver string) {
		all := cases{
			"full: vanished rows, confirmation and restore": fullMembers,
			"full: never half":                           neverHalf,
			"full: the erased stay erased":               erased,
			"incremental: types and odd names":           typesAndNames,
			"incremental: late commits and soft deletes": incrementalMembers,
			"incremental: backfill":                      backfill,
			"events are stored once":                     eventsOnce,
			"full: any changes":                          func(t *testing.T, w *world) { anyChanges(t, w, models.SyncFull) },
			"incremental: any changes":                   func(t *testing.T, w *world) { anyChanges(t, w, models.SyncIncremental) },
			"refusals":                                   refusals,
			"only reads, and only mapped columns":        onlyReads,
		}
		if driver == source.PostgreSQL {
			maps.Copy(all, cases{
				"cdc: members, and removal":                 captureMembers,
				"cdc: content with long values":             captureContent,
				"cdc: truncation and a lost slot":           captureAfresh,
				"cdc: partitions, and deleting the project": capturePartitions,
				"cdc: what the source lacks":                captureRefusals,
				"cdc: any changes":                          func(t *testing.T, w *world) { anyChanges(t, w, models.SyncCDC) },
				"by the pages":                              byPages,
				"the key":                                   lostKey,
				"schedules":                                 schedules,
				"not Turnout's own":                         notOwn,
			})
		}
		s := newServer(t, driver)
		for name, test := range all {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, newWorld(t, s))
			})
		}
	})
}
