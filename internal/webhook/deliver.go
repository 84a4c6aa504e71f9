package webhook

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// waits lie between the attempts, about two days in all. After the last a delivery is given up.
var waits = []time.Duration{time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour}

const (
	// atOnce deliveries are attempted together, and rounds of them in one call, so receivers that hang cannot hold a job for long.
	atOnce, rounds = 32, 4
	// keptFor is how long a delivery stays in the list.
	keptFor = 30 * 24 * time.Hour
)

// Deliver attempts the deliveries that are due. It fails only where the database does.
func (s *Sender) Deliver(ctx context.Context) error {
	for range rounds {
		// If this process dies, they fall due again.
		due, err := s.db.ClaimDeliveries(ctx, s.now(), s.now().Add(3*attemptTimeout), atOnce)
		if err != nil {
			return err
		}
		var group errgroup.Group
		for _, d := range due {
			group.Go(func() error { return s.attempt(ctx, d, true) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
		if len(due) < atOnce {
			break
		}
	}
	return s.db.DeleteDeliveries(ctx, s.now().Add(-keptFor))
}

// SendTest attempts a message of no days, once.
func (s *Sender) SendTest(ctx context.Context, project *models.Project, webhookID int32) (*models.Delivery, error) {
	d := newDelivery(project, webhookID, Test, []Day{}, s.now())
	d.DueAt = time.Time{}
	if err := s.db.CreateDelivery(ctx, d); err != nil {
		return nil, err
	}
	return s.SendAgain(ctx, project.ID, d.ID)
}

// SendAgain attempts a delivery now, whatever became of it. One that waits for a retry still does if this fails.
func (s *Sender) SendAgain(ctx context.Context, projectID int32, id int64) (*models.Delivery, error) {
	d, err := s.db.DeliveryByID(ctx, projectID, id)
	if err != nil {
		return nil, err
	}
	return d, s.attempt(ctx, d, false)
}

func (s *Sender) attempt(ctx context.Context, d *models.Delivery, scheduled bool) error {
	status, err := s.post(ctx, d)
	d.Attempts++
	if d.Delivered, d.Outcome = status/100 == 2, "HTTP "+strconv.Itoa(status); err != nil {
		d.Outcome = event.Clean(cause(err).Error())
	}
	switch {
	case d.Delivered || scheduled && d.Attempts > len(waits):
		d.DueAt = time.Time{}
	case scheduled:
		d.DueAt = s.now().Add(waits[d.Attempts-1])
	}
	return s.db.SaveAttempt(ctx, d)
}

// cause leaves out the URL, which may hold a token, and the addresses of the server's own network.
func cause(err error) error {
	if missing, is := errors.AsType[*net.DNSError](err); is {
		return errors.New(missing.Err)
	}
	if network, is := errors.AsType[*net.OpError](err); is {
		return network.Err
	}
	if request, is := errors.AsType[*url.Error](err); is {
		return request.Err
	}
	return err
}

// post reads nothing of the answer but its status.
func (s *Sender) post(ctx context.Context, d *models.Delivery) (status int, err error) {
	signer, err := standard.NewWebhook(d.Webhook.Secret)
	if err != nil {
		return 0, err
	}
	now := s.now()
	signature, err := signer.Sign(d.MessageID, now, []byte(d.Body))
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, d.Webhook.URL, strings.NewReader(d.Body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Turnout")
	request.Header.Set(standard.HeaderWebhookID, d.MessageID)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, signature)
	response, err := s.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	return response.StatusCode, nil
}
