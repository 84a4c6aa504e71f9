package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// collectMemory bounds what the requests being ingested hold, all together.
	collectMemory = 256 << 20
	// Rough costs of a request, and of an event beyond its text.
	requestMemory, eventMemory = 16 << 10, 640
)

// Collect takes events from back ends, browsers and apps.
type Collect struct {
	Base
	ingester *ingest.Ingester
	proxies  enrich.Proxies
	limiter  *ingest.Limiter
	memory   *semaphore.Weighted
}

// NewCollect makes the handlers. They believe what the given proxies say of a client,
// and take beaconLimit events a minute from each, or any number for 0.
func NewCollect(base Base, ingester *ingest.Ingester, proxies enrich.Proxies, beaconLimit int) *Collect {
	return &Collect{base, ingester, proxies, ingest.NewLimiter(beaconLimit), semaphore.NewWeighted(collectMemory)}
}

// Events takes events from a back end.
func (h *Collect) Events(c echo.Context) error { return h.accept(c, ingest.Keyed) }

// Beacon takes events from a browser.
func (h *Collect) Beacon(c echo.Context) error { return h.accept(c, ingest.Beacon) }

func (h *Collect) accept(c echo.Context, way ingest.Way) error {
	request, room := c.Request(), &room{memory: h.memory}
	defer room.release()
	sender := h.sender(request, projectOf(request.Context()), way)
	var body []byte
	var objects [][]byte
	err := h.admit(request, sender)
	if err == nil {
		body, err = room.readBody(request)
	}
	if err == nil {
		objects, err = h.split(sender, room, body)
	}
	if err != nil {
		h.ingester.Tally.Refuse(sender, len(objects), err)
		return refusalReply(c, err)
	}
	receipt, err := h.ingester.Accept(request.Context(), sender, objects)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, receipt)
}

func (h *Collect) sender(request *http.Request, project *models.Project, way ingest.Way) *ingest.Sender {
	sender := &ingest.Sender{Project: project, Way: way, Now: h.Now(), Zone: project.Zone}
	if way == ingest.Beacon {
		sender.UserAgent = request.UserAgent()
	}
	if way.Public() {
		sender.Address = h.proxies.Client(request.RemoteAddr, request.Header.Values(echo.HeaderXForwardedFor))
		if h.proxies.Trusts(enrich.ParseAddress(request.RemoteAddr)) {
			sender.Header = request.Header.Get
		}
	}
	return sender
}

// admit refuses what can be refused unread. It charges the sender for one event.
func (h *Collect) admit(request *http.Request, sender *ingest.Sender) error {
	// Browsers always name their origin, and apps have none.
	if origin := request.Header.Get(echo.HeaderOrigin); sender.Way == ingest.Beacon || sender.Way == ingest.App && origin != "" {
		if err := ingest.CheckOrigin(sender.Project, origin); err != nil {
			return err
		}
	}
	return h.limiter.Take(sender, 1)
}

// split finds the events in a body, and charges the sender for all but the first.
func (h *Collect) split(sender *ingest.Sender, room *room, body []byte) ([][]byte, error) {
	objects, err := event.Split(body)
	if errors.Is(err, event.ErrTooMany) {
		return nil, ingest.Refuse(ingest.TooLarge, "%v", err)
	}
	if err == nil {
		err = h.limiter.Take(sender, len(objects)-1)
	}
	if err == nil {
		err = room.take(len(objects) * eventMemory)
	}
	return objects, err
}

// refusalReply gives the HTTP error for a request that is refused whole.
func refusalReply(c echo.Context, err error) error {
	status := http.StatusBadRequest
	switch ingest.OutcomeOf(err) {
	case ingest.Unavailable:
		return err
	case ingest.WrongOrigin:
		status = http.StatusForbidden
	case ingest.TooLarge:
		status = http.StatusRequestEntityTooLarge
	case ingest.RateLimited:
		status = http.StatusTooManyRequests
		c.Response().Header().Set(echo.HeaderRetryAfter, RetryAfter)
	}
	return echo.NewHTTPError(status, err.Error())
}
