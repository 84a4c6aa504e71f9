package handlers

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/segmentio"
	"github.com/turnout-analytics/turnout/models"
)

// WriteKeys finds the project of one of Segment's write keys, and the way in that the key opens.
// A route's guard cannot, since the key may be in the body.
type WriteKeys func(c echo.Context, key string) (*models.Project, ingest.Way, error)

// Segment takes one of the calls of Segment's HTTP API, such as "track".
func (h *Collect) Segment(call string, keys WriteKeys) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, room := c.Request(), &room{memory: h.memory}
		defer room.release()
		var envelope segmentio.Envelope
		body, err := room.readBody(request)
		if err == nil {
			envelope, err = segmentio.Open(call, body)
		}
		key, _, _ := request.BasicAuth()
		if key = cmp.Or(key, envelope.WriteKey); key == "" && err != nil {
			return refusalReply(c, err)
		}
		project, way, keyErr := keys(c, key)
		if keyErr != nil {
			return keyErr
		}

		sender, objects := h.sender(request, project, way), [][]byte(nil)
		if err = cmp.Or(h.admit(request, sender), err); err == nil {
			objects, err = h.split(sender, room, envelope.Messages)
		}
		if size := len(body) + max(len(objects)-1, 0)*envelope.SharedBytes; err == nil && size > event.MaxRequestBytes {
			err = errTooLarge
		} else if err == nil { // messages are held as fields too, and one may become three events
			err = room.take(3*size + 4*len(objects)*eventMemory)
		}
		if err != nil {
			h.ingester.Tally.Refuse(sender, len(objects), err)
			return refusalReply(c, err)
		}
		receipt, err := h.ingester.AcceptSegment(request.Context(), sender, &envelope, objects)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, struct {
			Success bool `json:"success"`
			ingest.Receipt
		}{true, receipt})
	}
}

// SegmentSettings answers the phone libraries' first request. They send nothing unless it lists
// "Segment.io", and some versions send to Segment itself unless it names a host. Path is where the calls are served.
func (h *Collect) SegmentSettings(keys WriteKeys, path string) echo.HandlerFunc {
	return func(c echo.Context) error {
		if _, _, err := keys(c, c.Param("key")); err != nil {
			return err
		}
		destination := echo.Map{"apiKey": c.Param("key"), "apiHost": c.Request().Host + path}
		return c.JSON(http.StatusOK, echo.Map{"integrations": echo.Map{"Segment.io": destination}, "plan": echo.Map{}, "edgeFunction": echo.Map{}})
	}
}
