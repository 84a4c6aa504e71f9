package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// digest is a hash under the project's secret, so that it gives away nothing that went into it, such as an address.
type digest models.RowKey

func (d digest) String() string { return base64.RawURLEncoding.EncodeToString(d[:12]) }

// eventID gives the id of the nth event with this digest.
func (d digest) eventID(n int) string {
	return string(strconv.AppendInt(base64.RawURLEncoding.AppendEncode(make([]byte, 0, 32), d[:12]), int64(n), 10))
}

// hasher makes digests. It is for one goroutine.
type hasher struct {
	secret string
	sorted event.Fields
	input  []byte
}

// sum hashes the values that are given, in any order.
func (h *hasher) sum(purpose string, fields event.Fields) digest {
	h.sorted = append(h.sorted[:0], fields...)
	slices.SortStableFunc(h.sorted, func(a, b event.Pair) int { return cmp.Compare(a.Name, b.Name) })
	h.input = append(append(h.input[:0], h.secret...), purpose...)
	for _, field := range h.sorted {
		if field.Value != "" {
			h.input = append(append(append(append(h.input, 0), field.Name...), 0), field.Value...)
		}
	}
	sum := sha256.Sum256(h.input)
	return digest(sum[:])
}

// valueBits of a part stand for its value, and the others for its name.
const valueBits = 40

// parts hashes each value that is given by itself, in order.
func (h *hasher) parts(fields event.Fields) (parts []int64) {
	for i, field := range fields {
		if field.Value != "" {
			name, value := h.sum(field.Name, nil), h.sum("", fields[i:i+1])
			parts = append(parts, int64(binary.BigEndian.Uint64(name[:])<<valueBits|binary.BigEndian.Uint64(value[:])>>(64-valueBits)))
		}
	}
	slices.Sort(parts)
	return parts
}

// claim is something that a row says, where only earlier imports can tell whether it is news.
// If it is not, its event gets the time and id that it had then, which make it a repeat.
type claim struct {
	key   digest
	parts []int64
	// event is its index in the batch.
	event int

	// A fresh claim is news in any case. A silent one needs no event if it is, since the project knows.
	// A retort counts only where something has been said before.
	fresh, silent, retort bool
	// A claim that something has gone is silent if the project has had it as gone since goneAt, and nothing later has been said.
	goneAt int64
	// describes is set on the claim that stands for its row.
	describes bool
}

// earlier finds the version that says the same, unless a later one has contradicted it.
func (c *claim) earlier(versions []models.RowVersion) (models.RowVersion, bool) {
	for _, v := range slices.Backward(versions) {
		if slices.Equal(v.Parts, c.parts) {
			return v, !c.fresh
		}
		for _, part := range v.Parts {
			if slices.ContainsFunc(c.parts, func(own int64) bool { return own != part && own>>valueBits == part>>valueBits }) {
				return v, false
			}
		}
	}
	return models.RowVersion{}, false
}

// add puts an event into the batch with its claim.
func (b *batch) add(e event.Event, c claim) {
	c.event = len(b.events)
	b.events, b.claims = append(b.events, e), append(b.claims, c)
}

// settle gives the events that have claims their times and ids, and takes out those that are not needed.
func (r *run) settle(ctx context.Context, b *batch) error {
	if len(b.claims) == 0 {
		return nil
	}
	keys := make([]models.RowKey, len(b.claims))
	for i, c := range b.claims {
		keys[i] = c.key
	}
	err := r.store.ExtendVersions(ctx, r.Project.ID, b.record.ID, keys, func(known map[models.RowKey][]models.RowVersion) (added, repeated []models.RowVersion) {
		for _, c := range b.claims {
			e, versions := &b.events[c.event], known[c.key]
			v, isRepeat := c.earlier(versions)
			if isRepeat && c.describes {
				b.record.Unchanged++
			}
			switch {
			case isRepeat && r.OnlyChanges && r.isTable(), c.retort && len(versions) == 0:
				v.HasEvent = false
			case isRepeat:
				repeated = append(repeated, v)
			default:
				v = models.RowVersion{Key: c.key, Version: 1, Time: e.Time, Parts: c.parts, HasEvent: !c.silent}
				if len(versions) > 0 {
					v.Version += versions[len(versions)-1].Version
				}
				if c.goneAt != 0 && (len(versions) == 0 || versions[len(versions)-1].Time < c.goneAt) {
					v.HasEvent = false
				}
				added, known[c.key] = append(added, v), append(versions, v)
			}
			if e.Time = v.Time; !v.HasEvent {
				e.Type = ""
			} else if e.ID == "" {
				e.ID = c.key.eventID(int(v.Version))
			}
		}
		return added, repeated
	})
	b.events = slices.DeleteFunc(b.events, func(e event.Event) bool { return e.Type == "" })
	return err
}
