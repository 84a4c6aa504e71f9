package ingest

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/segmentio"
)

// marksKept is how long a paused playback can be resumed, and a request sent again, with nothing amiss.
const marksKept = 48 * time.Hour

// AcceptSegment is Accept for the messages of a call to Segment's API.
func (in *Ingester) AcceptSegment(ctx context.Context, sender *Sender, envelope *segmentio.Envelope, objects [][]byte) (Receipt, error) {
	b := in.newBatch(sender, len(objects))
	videos := segmentio.FindVideos(envelope.Read(objects, sender.Way.Public(), sender.Now))
	if len(videos.Playbacks) > 0 {
		ctx, cancel := context.WithTimeout(ctx, commitTimeout)
		defer cancel()
		if err := in.writer.db.ExtendPlaybacks(ctx, sender.Project.ID, videos.Playbacks, videos.From, sender.Now.Add(marksKept), videos.Measure); err != nil {
			return b.fail(err)
		}
	}
	for _, message := range videos.Messages() {
		b.add(message.Index, message.Fields, message.Err)
	}
	for i := range b.events {
		segmentio.RestoreProperties(&b.events[i])
	}
	b.receipt.Rejected = slices.Compact(b.receipt.Rejected) // one message can be several events
	return b.commit(ctx)
}
