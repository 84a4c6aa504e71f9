package ingest

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

const tallyEvery, tallyTimeout = time.Second, 5 * time.Second

// Tally counts what became of events and keeps a glimpse of a few, in memory, and hands that to the database
// once a second. Its memory grows with the number of projects, never with traffic.
type Tally struct {
	db   *models.DB
	now  func() time.Time
	stop func()

	flushing sync.Mutex
	mu       sync.Mutex
	sheets   map[int32]*sheet
	// sources has the address of each project's last beacon.
	sources map[int32]netip.Addr
	totals  sheet
}

// sheet is one project's tally since the last flush.
type sheet struct {
	models.Tally
	stored, others int // glimpses
}

// NewTally starts a tally. The caller must close it.
func NewTally(ctx context.Context, db *models.DB, now func() time.Time, log *slog.Logger) *Tally {
	t := &Tally{db: db, now: now, sheets: map[int32]*sheet{}, sources: map[int32]netip.Addr{}}
	ticker, closing := time.NewTicker(tallyEvery), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for open := true; open; {
			select {
			case <-ticker.C:
			case <-closing:
				open = false
			}
			// Ingest itself tells of a database that is away.
			if err := t.Flush(context.WithoutCancel(ctx)); err != nil && !models.Unavailable(err) {
				log.WarnContext(ctx, "the counts of what arrived could not be stored", "error", err)
			}
		}
	})
	t.stop = func() { ticker.Stop(); close(closing); running.Wait() }
	return t
}

// Close hands over what is left.
func (t *Tally) Close() error { t.stop(); return nil }

// Flush hands the tally to the database now. Counts that it cannot take are kept for the next time.
func (t *Tally) Flush(ctx context.Context) (err error) {
	t.flushing.Lock()
	defer t.flushing.Unlock()
	t.mu.Lock()
	sheets := t.sheets
	t.sheets = map[int32]*sheet{}
	t.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, tallyTimeout)
	defer cancel()
	for project, s := range sheets {
		for i := range s.Glimpses {
			g := &s.Glimpses[i]
			for _, text := range []*string{&g.EventType, &g.Page, &g.Content, &g.Reason} {
				*text = event.WithoutAddresses(event.Clean(*text)) // a reason may quote a line of a log
			}
		}
		if failure := t.db.AddTally(ctx, project, t.now(), s.Tally); failure != nil {
			err = errors.Join(err, failure)
			t.mu.Lock()
			for _, count := range s.Counts {
				t.sheet(project).add(count)
			}
			t.mu.Unlock()
		} else {
			t.total(s.Counts)
		}
	}
	return err
}

func (t *Tally) sheet(project int32) *sheet {
	s := t.sheets[project]
	if s == nil {
		s = &sheet{}
		t.sheets[project] = s
	}
	return s
}

func (s *sheet) add(count models.IngestCount) {
	for i, c := range s.Counts {
		if c.Outcome == count.Outcome && c.Way == count.Way && c.Day.Equal(count.Day) {
			s.Counts[i].Count += count.Count
			return
		}
	}
	s.Counts = append(s.Counts, count)
}

func (s *sheet) count(sender *Sender, outcome Outcome, n int) {
	day := event.Wall(sender.Now.UnixMilli(), sender.Project.Zone).Truncate(24 * time.Hour)
	s.add(models.IngestCount{Day: day, Way: sender.Way.String(), Outcome: string(outcome), Count: int64(n)})
}

func (s *sheet) glimpse(sender *Sender, outcome Outcome, eventType, url, content, reason string) {
	g := models.Glimpse{At: sender.Now, Way: sender.Way.String(), Outcome: string(outcome), EventType: eventType, Content: content, Reason: reason}
	if url != "" {
		g.Page = pageOf(sender, url)
	}
	s.Glimpses = append(s.Glimpses, g)
}

func (t *Tally) stored(sender *Sender, events []event.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.sheet(sender.Project.ID)
	s.count(sender, Stored, len(events))
	for i := 0; i < len(events) && s.stored < models.MaxGlimpses; i, s.stored = i+1, s.stored+1 {
		s.glimpse(sender, Stored, events[i].Type, events[i].URL, events[i].Content, "")
	}
	if !sender.Way.Public() {
		return
	}
	last, seen := t.sources[sender.Project.ID]
	private := sender.Address.IsPrivate() || sender.Address.IsLoopback()
	if !private || seen && last != sender.Address {
		s.Streak, s.Broken = 0, true
	}
	if private {
		s.Streak++
		t.sources[sender.Project.ID] = sender.Address
	}
}

// Refuse counts a request that was refused whole, with how many events it is known to hold.
func (t *Tally) Refuse(sender *Sender, events int, reason error) {
	t.refused(sender, nil, max(events, 1), reason)
}

func (t *Tally) refused(sender *Sender, fields event.Fields, n int, reason error) {
	outcome := OutcomeOf(reason)
	if outcome == Dropped { // the rule is there to keep it out of the database
		fields = event.Fields{{Name: "event_type", Value: fields.Get("event_type")}}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.sheet(sender.Project.ID)
	if s.count(sender, outcome, n); s.others < models.MaxGlimpses && sender.Way != File {
		s.others++
		s.glimpse(sender, outcome, fields.Get("event_type"), fields.Get("url"), fields.Get("content"), reason.Error())
	}
}
