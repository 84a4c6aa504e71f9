package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
)

const (
	// collectMemory bounds what the requests being ingested hold, all together.
	collectMemory = 256 << 20
	// Rough costs of a request, and of an event beyond its text.
	requestMemory, eventMemory = 16 << 10, 640
)

// Collect takes events from back ends and browsers.
type Collect struct {
	Base
	ingester *ingest.Ingester
	proxies  enrich.Proxies
	memory   *semaphore.Weighted
}

// NewCollect makes the handlers. They believe what the given proxies say of a client.
func NewCollect(base Base, ingester *ingest.Ingester, proxies enrich.Proxies) *Collect {
	return &Collect{base, ingester, proxies, semaphore.NewWeighted(collectMemory)}
}

// Events takes events from a back end.
func (h *Collect) Events(c echo.Context) error { return h.accept(c, h.sender(c, ingest.Keyed)) }

// Beacon takes events from a browser.
func (h *Collect) Beacon(c echo.Context) error {
	request, sender := c.Request(), h.sender(c, ingest.Beacon)
	sender.UserAgent = request.UserAgent()
	sender.Address = h.proxies.Client(request.RemoteAddr, request.Header.Values(echo.HeaderXForwardedFor))
	if h.proxies.Trusts(enrich.ParseAddress(request.RemoteAddr)) {
		sender.Header = request.Header.Get
	}
	return h.accept(c, sender)
}

func (h *Collect) sender(c echo.Context, way ingest.Way) *ingest.Sender {
	project := projectOf(c.Request().Context())
	return &ingest.Sender{Project: project, Way: way, Now: h.Now(), Zone: project.Zone}
}

func (h *Collect) accept(c echo.Context, sender *ingest.Sender) error {
	room := &room{memory: h.memory}
	defer room.release()
	body, err := room.readBody(c.Request())
	if err != nil {
		return err
	}
	objects, err := event.Split(body)
	if errors.Is(err, event.ErrTooMany) {
		return echo.NewHTTPError(http.StatusRequestEntityTooLarge, err.Error())
	} else if err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, err.Error())
	}
	if err := room.take(len(objects) * eventMemory); err != nil {
		return err
	}
	receipt, err := h.ingester.Accept(c.Request().Context(), sender, objects)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, receipt)
}
