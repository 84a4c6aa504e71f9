package jobs

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

// publishEvery spaces the passes that find little to do.
const publishEvery = time.Second

// runPublisher keeps ClickHouse in step with the parts. Nothing waits for it, so a failure is only told of, once a minute.
func (j *Jobs) runPublisher(ctx context.Context) {
	warn := rate.Sometimes{Interval: time.Minute}
	for j.ClickHouse != nil && ctx.Err() == nil {
		began := time.Now()
		more, err := j.ClickHouse.Pass(ctx)
		if err != nil && ctx.Err() == nil {
			warn.Do(func() {
				j.log.WarnContext(ctx, "publishing to ClickHouse failed and will be tried again", "error", err)
			})
		}
		if err != nil || !more {
			sleep(ctx, min(publishEvery+4*time.Since(began), 5*publishEvery))
		}
	}
}
