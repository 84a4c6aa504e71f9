// Package webhook announces the days that have closed or changed, in messages that are signed as Standard Webhooks lays down.
package webhook

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/models"
)

// The types of message.
const (
	Closed  = "day.closed"
	Changed = "day.changed"
	Test    = "test"
)

// messageDays bounds the days in one message.
const messageDays = 500

// Message is a delivery's body.
type Message struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      struct {
		Project string `json:"project"`
		Days    []Day  `json:"days"`
	} `json:"data"`
}

// Day is a UTC day, with the version that status gives it.
type Day struct {
	Date    string `json:"date"`
	Version int64  `json:"version"`
}

// Sender makes and delivers the messages of all projects. It is safe for concurrent use, by any number of processes.
type Sender struct {
	db     *models.DB
	now    func() time.Time
	guard  guard
	client *http.Client
}

// NewSender takes the private networks that webhooks may reach.
func NewSender(db *models.DB, networks []string, now func() time.Time) (*Sender, error) {
	allowed, err := enrich.ParseNetworks("--webhook-networks", networks)
	if err != nil {
		return nil, err
	}
	return &Sender{db: db, now: now, guard: allowed, client: guard(allowed).client()}, nil
}

// Add makes a webhook, which hears of what happens from now on. A bad URL gives ErrNotURL or ErrPrivate.
func (s *Sender) Add(ctx context.Context, projectID int32, url string) (*models.Webhook, error) {
	if err := s.guard.check(url); err != nil {
		return nil, err
	}
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	hook := &models.Webhook{
		ProjectID: projectID, URL: url, Secret: "whsec_" + base64.StdEncoding.EncodeToString(key), Announced: map[string]int64{}, CreatedAt: s.now(),
	}
	markers, err := s.db.DayMarkers(ctx, projectID, hook.CreatedAt)
	if err != nil {
		return nil, err
	}
	for _, m := range markers {
		if m.Closed {
			hook.Announced[m.Date] = m.Version
		}
	}
	return hook, s.db.CreateWebhook(ctx, hook)
}

// Announce queues a message to each webhook for the closed days that are ready and that it has not been told of as they are.
func (s *Sender) Announce(ctx context.Context) error {
	hooks, err := s.db.AllWebhooks(ctx)
	for _, hook := range hooks {
		if failure := s.announce(ctx, hook); !errors.Is(failure, models.ErrNotFound) { // it has just been deleted
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (s *Sender) announce(ctx context.Context, hook *models.Webhook) error {
	project, err := s.db.ProjectByID(ctx, hook.ProjectID)
	if err != nil {
		return err
	}
	now := s.now()
	markers, err := s.db.DayMarkers(ctx, project.ID, now)
	if err != nil {
		return err
	}
	markers = withQuietDays(markers, models.LastClosedDay(hook.CreatedAt), models.LastClosedDay(now))
	return s.db.Announce(ctx, hook.ID, func(announced map[string]int64) (deliveries []*models.Delivery) {
		news := map[string][]Day{}
		for _, m := range markers {
			kind := Closed
			version, told := announced[m.Date]
			if told {
				kind = Changed
			}
			if m.Closed && m.Ready && (!told || m.Version > version) {
				news[kind], announced[m.Date] = append(news[kind], Day{m.Date, m.Version}), m.Version
			}
		}
		for _, kind := range []string{Closed, Changed} {
			for days := range slices.Chunk(news[kind], messageDays) {
				deliveries = append(deliveries, newDelivery(project, hook.ID, kind, days, now))
			}
		}
		return deliveries
	})
}

// withQuietDays adds the days in (after, last] that have no marker, since whoever waits for a day needs to hear of an empty one too.
func withQuietDays(markers []models.DayMarker, after, last time.Time) []models.DayMarker {
	for day := after.AddDate(0, 0, 1); !day.After(last); day = day.AddDate(0, 0, 1) {
		date := day.Format(time.DateOnly)
		i, known := slices.BinarySearchFunc(markers, date, func(m models.DayMarker, date string) int { return strings.Compare(m.Date, date) })
		if !known {
			markers = slices.Insert(markers, i, models.DayMarker{Date: date, Ready: true, Closed: true})
		}
	}
	return markers
}

func newDelivery(project *models.Project, webhookID int32, kind string, days []Day, now time.Time) *models.Delivery {
	message := Message{Type: kind, Timestamp: now.UTC().Truncate(time.Second)}
	message.Data.Project, message.Data.Days = project.Slug, days
	body, _ := json.Marshal(message) // it is plain data
	return &models.Delivery{
		ProjectID: project.ID, WebhookID: webhookID, MessageID: "msg_" + strings.ToLower(rand.Text()), Body: string(body), CreatedAt: now, DueAt: now,
	}
}
