// Package replicate copies a project to another Turnout, a UTC day at a time.
//
// The copy records how many events it has of each day, in order of arrival, and a digest of them. Where the source's
// day still begins with those, only the rest is sent; otherwise the day is replaced. A cursor would miss late commits,
// erasures and undone imports, all of which this finds. The source keeps no state.
package replicate

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash"
	"net/url"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzip"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/export"
	"github.com/turnout-analytics/turnout/models"
)

// chunkBytes of JSON are sent at a time. Gzipped, they fit the 1 MB that proxies commonly allow.
const chunkBytes = 2 << 20

// SourceID tells a project from every other, and gives nothing away of it.
func SourceID(p *models.Project) string { return digestOf("source " + p.HashKey) }

func digestOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// Replicator brings one copy up to date.
type Replicator struct {
	DB      *models.DB
	Project *models.Project
	Target  *Target
	Mask    *Mask
	// ChangeFields allows the mask to differ from the one that the copy was made with.
	ChangeFields bool
	// Progress, unless it is nil, hears of each number of events that has been sent.
	Progress func(events int)

	sent   Sent
	zipper *gzip.Writer
}

// Sent counts the events that a run has sent, and the days that it has changed.
type Sent struct{ Events, Days int }

// Holdings is a copy's answer to its source.
type Holdings struct {
	Days []models.ReplicaDay `json:"days"`
}

// Run sends what the copy lacks. It can be cut short at any point, and the next run goes on from there.
func (r *Replicator) Run(ctx context.Context) (Sent, error) {
	r.sent, r.zipper = Sent{}, gzip.NewWriter(nil)
	held, err := r.open(ctx)
	if err != nil {
		return r.sent, err
	}
	days, err := r.DB.RawDays(ctx, r.Project.ID)
	if err != nil {
		return r.sent, err
	}
	for _, d := range slices.Backward(days) {
		stamp := digestOf(d.State + "\n" + r.Mask.String())
		if held[d.Day].Stamp != stamp {
			if err := r.copyDay(ctx, d.Day, held[d.Day], stamp); err != nil {
				return r.sent, err
			}
		}
		delete(held, d.Day)
	}
	for day, emptied := range held {
		if emptied.Events > 0 {
			if err := r.copyDay(ctx, day, emptied, ""); err != nil {
				return r.sent, err
			}
		}
	}
	return r.sent, r.Target.call(ctx, "release", nil, "application/json", nil, &struct{}{})
}

// open sends the setup, and gives what the copy holds.
func (r *Replicator) open(ctx context.Context) (map[int32]models.ReplicaDay, error) {
	setup, err := r.DB.Setup(ctx, r.Project.ID)
	if err != nil {
		return nil, err
	}
	r.Mask.Setup(setup)
	body, err := json.Marshal(models.ReplicaSource{
		ID: SourceID(r.Project), Name: r.Project.Slug, Fields: r.Mask.String(), ChangeFields: r.ChangeFields, Setup: *setup,
	})
	if err != nil {
		return nil, err
	}
	var holdings Holdings
	err = r.Target.call(ctx, "", nil, "application/json", body, &holdings)
	held := map[int32]models.ReplicaDay{}
	for _, d := range holdings.Days {
		held[d.Day] = d
	}
	return held, err
}

var errDiverged = errors.New("the day does not begin with what the copy holds")

func (r *Replicator) copyDay(ctx context.Context, day int32, held models.ReplicaDay, stamp string) error {
	before := r.sent.Events
	err := (&dayCopy{Replicator: r, day: day, held: held}).run(ctx, stamp)
	diverged := errors.Is(err, errDiverged)
	if diverged {
		err = (&dayCopy{Replicator: r, day: day}).run(ctx, stamp)
	}
	if err == nil && (diverged || r.sent.Events > before) {
		r.sent.Days++
	}
	return err
}

// dayCopy is one reading of a day, which sends what follows the events that the copy holds.
type dayCopy struct {
	*Replicator
	day  int32
	held models.ReplicaDay

	// read counts the events so far, and hash has their lines. The last of them wait to be sent.
	read    int64
	hash    hash.Hash
	waiting int
	lines   []byte
}

func (c *dayCopy) digest() string { return hex.EncodeToString(c.hash.Sum(nil)[:16]) }

func (c *dayCopy) run(ctx context.Context, stamp string) error {
	c.hash = sha256.New()
	err := c.DB.EachArrival(ctx, c.Project.ID, c.day, func(e *event.Stored) error {
		if !c.Mask.Event(&e.Event) {
			return nil
		}
		start := len(c.lines)
		c.lines = export.AppendLine(c.lines, e)
		c.hash.Write(c.lines[start:])
		switch c.read++; {
		case c.read == c.held.Events && c.digest() != c.held.Digest:
			return errDiverged
		case c.read <= c.held.Events:
			c.lines = c.lines[:0]
			return nil
		}
		if c.waiting++; c.waiting < event.MaxBatchEvents && len(c.lines) < chunkBytes {
			return nil
		}
		return c.send(ctx, "") // only a whole day has a stamp
	})
	switch {
	case err != nil:
		return err
	case c.read < c.held.Events:
		return errDiverged
	}
	return c.send(ctx, stamp)
}

func (c *dayCopy) send(ctx context.Context, stamp string) error {
	var body bytes.Buffer
	c.zipper.Reset(&body)
	if _, err := c.zipper.Write(c.lines); err != nil {
		return err
	}
	if err := c.zipper.Close(); err != nil {
		return err
	}
	parameters := url.Values{"events": {strconv.Itoa(c.waiting)}, "after": {c.held.Digest}, "digest": {c.digest()}, "stamp": {stamp}}
	if err := c.Target.call(ctx, "days/"+strconv.Itoa(int(c.day)), parameters, "application/gzip", body.Bytes(), &struct{}{}); err != nil {
		return err
	}
	if c.sent.Events += c.waiting; c.Progress != nil {
		c.Progress(c.waiting)
	}
	c.held.Events, c.held.Digest, c.waiting, c.lines = c.read, c.digest(), 0, c.lines[:0]
	return nil
}
