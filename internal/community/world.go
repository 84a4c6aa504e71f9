package community

import (
	"math"
	"math/rand/v2"
	"time"
	_ "time/tzdata" // countries keep their clocks on a machine with no zone files
)

// Times are Unix milliseconds.
const (
	second = 1000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	step   = 20 * minute
)

// world is the simulation. Demand says how many events each moment is owed, and
// visits are planned whole, into the outbox, until it has had them.
type world struct {
	*rand.Rand
	options         Options
	begin, now, end int64

	scale       float64   // turns buzz into events a millisecond
	moods       []float64 // each day's luck
	owed        float64   // events
	owedUploads float64
	nations     []nation
	awake       []float64 // each nation's part in the moment's demand

	draft   line
	draftAt int64
	outbox  agenda[[]byte]
	reviews agenda[*person]
	library library
	hitAt   int64
	hit     *video

	written, members, devices, plays int64
}

type nation struct {
	*country
	clock    *time.Location
	expected agenda[*person] // those who will come back
}

func newWorld(options Options) *world {
	end := options.End.UnixMilli()
	span := int64(options.Days) * day
	w := &world{
		Rand:    rand.New(rand.NewPCG(options.Seed, 0x7475726e6f7574)),
		options: options,
		begin:   end - span, now: end - span, end: end,
		hitAt:   end - min(16*day, span/3),
		awake:   make([]float64, len(countries)),
		library: library{titles: map[string]int{}},
	}
	for i := range countries {
		clock, err := time.LoadLocation(countries[i].zone)
		if err != nil {
			panic(err) // the zones are fixed, and embedded
		}
		w.nations = append(w.nations, nation{country: &countries[i], clock: clock})
	}
	for range options.Days + 1 {
		w.moods = append(w.moods, w.spread(1, 0.07))
	}
	total := 0.0
	for at := w.begin; at < end; at += step {
		total += w.buzz(at) * step
	}
	w.scale = float64(options.Events) / total
	for range categories {
		w.upload(w.begin)
	}
	return w
}

// hourly is how busy each hour of the local day is: a lunch break and a long evening.
var hourly = [24]float64{.9, .55, .3, .16, .1, .12, .25, .55, .75, .7, .7, .8, 1.15, 1.05, .85, .85, .95, 1.1, 1.3, 1.55, 1.85, 2.1, 1.95, 1.4}

// daily runs from Sunday.
var daily = [7]float64{1.35, .85, .82, .86, .9, 1.05, 1.4}

func (w *world) demand(at int64) float64 { return w.scale * w.buzz(at) }

// buzz is growth, times luck, times the hit, times how much of the world is awake.
func (w *world) buzz(at int64) float64 {
	progress := min(float64(at-w.begin)/float64(w.end-w.begin), 1)
	buzz := (0.12 + 0.3*progress + 0.58*progress*progress*progress) * w.moods[(at-w.begin)/day%int64(len(w.moods))] * (1 + w.surge(at))
	if at > w.hitAt {
		buzz *= 1.15 // some of the crowd stays
	}
	return buzz * w.wake(at)
}

// wake notes how much each nation is online at the moment, and returns the sum.
func (w *world) wake(at int64) (sum float64) {
	for i := range w.nations {
		local := time.UnixMilli(at).In(w.nations[i].clock)
		w.awake[i] = w.nations[i].share * hourly[local.Hour()] * daily[local.Weekday()]
		sum += w.awake[i]
	}
	return sum
}

// surge is the hit's crowd, as a multiple of the usual one: it peaks after a day and a half.
func (w *world) surge(at int64) float64 {
	x := max(0, float64(at-w.hitAt)/(1.4*day))
	return 0.8 * x * math.Exp(1-x)
}

// advance plans all that begins from now until then, which is worth the given number of events.
func (w *world) advance(until int64, events float64) {
	moment := func() int64 { return until - w.Int64N(until-w.now) }
	w.owed += events
	w.owedUploads += events * w.options.scaled(1.1) / float64(w.options.Events)

	if w.hit == nil && w.hitAt <= w.now {
		w.uploadHit(w.now + 1)
	}
	for ; w.owedUploads >= 1; w.owedUploads-- {
		w.upload(moment())
	}
	for at, member := range w.reviews.due(until) {
		w.review(member, at)
	}
	w.library.publish(w.now)
	w.wake(w.now)
	for w.owed > 0 {
		w.visit(&w.nations[w.weighted(len(w.awake), func(i int) float64 { return w.awake[i] })], moment())
	}
	w.now = until
}

func (w *world) chance(p float64) bool { return w.Float64() < p }

func (w *world) between(low, high float64) float64 { return low + (high-low)*w.Float64() }

// spread is log-normal around the median.
func (w *world) spread(median, sigma float64) float64 {
	return median * math.Exp(sigma*w.NormFloat64())
}

// weighted draws an index below n.
func (w *world) weighted(n int, weight func(int) float64) int {
	sum := 0.0
	for i := range n {
		sum += weight(i)
	}
	left := sum * w.Float64()
	for i := range n - 1 {
		if left -= weight(i); left < 0 {
			return i
		}
	}
	return n - 1
}

func anyOf[T any](w *world, list []T) T { return list[w.IntN(len(list))] }

// ranked draws from a list whose first items are the most common.
func ranked[T any](w *world, list []T) T {
	return list[w.weighted(len(list), func(i int) float64 { return 1 / (float64(i) + 0.7) })]
}
