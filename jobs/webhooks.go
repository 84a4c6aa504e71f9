package jobs

import (
	"context"
	"errors"
)

func (j *Jobs) sendWebhooks(ctx context.Context) error {
	return errors.Join(j.Webhooks.Announce(ctx), j.Webhooks.Deliver(ctx))
}
