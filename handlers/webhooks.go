package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/webhook"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// listedDeliveries are shown on the page.
const listedDeliveries = 50

// Webhooks is the page of a project's webhooks and their deliveries.
type Webhooks struct {
	*Pages
	Sender *webhook.Sender
}

// Show shows the page.
func (h Webhooks) Show(c echo.Context) error {
	return h.show(c, views.WebhooksPage{Sent: c.QueryParam("sent")})
}

func (h Webhooks) show(c echo.Context, page views.WebhooksPage) (err error) {
	ctx := c.Request().Context()
	if page.Hooks, err = h.DB.Webhooks(ctx, projectOf(ctx).ID); err != nil {
		return err
	}
	if page.Deliveries, err = h.DB.Deliveries(ctx, projectOf(ctx).ID, listedDeliveries); err != nil {
		return err
	}
	return h.Render(c, statusFor(page.Problem), views.Webhooks(h.Frame(c), page))
}

// Add makes a webhook and shows its secret, the only time that it is.
func (h Webhooks) Add(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, 1<<20)
	address := strings.TrimSpace(c.FormValue("url"))
	refuse := func(message string) error {
		return h.show(c, views.WebhooksPage{URL: address, Problem: f.T(message, "Most", models.MaxWebhooks)})
	}
	if hooks, err := h.DB.Webhooks(ctx, f.Project.ID); err != nil {
		return err
	} else if len(hooks) >= models.MaxWebhooks {
		return refuse("webhooks.too_many")
	}
	hook, err := h.Sender.Add(ctx, f.Project.ID, address)
	switch {
	case errors.Is(err, webhook.ErrNotURL):
		return refuse("webhooks.bad_url")
	case errors.Is(err, webhook.ErrPrivate):
		return refuse("webhooks.private")
	case err != nil:
		return err
	}
	h.Audit(ctx, "webhook_added", hook.Host())
	return h.show(c, views.WebhooksPage{Secret: hook.Secret})
}

// Delete ends a webhook.
func (h Webhooks) Delete(c echo.Context) error {
	ctx := c.Request().Context()
	hook, err := h.DB.DeleteWebhook(ctx, projectOf(ctx).ID, recordID(c))
	if err != nil {
		return err
	}
	h.Audit(ctx, "webhook_deleted", hook.Host())
	return c.Redirect(http.StatusSeeOther, h.Frame(c).In("webhooks"))
}

// Test sends a message of no days.
func (h Webhooks) Test(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := h.Sender.SendTest(ctx, projectOf(ctx), recordID(c))
	return h.sent(c, d, err)
}

// SendAgain attempts a delivery now.
func (h Webhooks) SendAgain(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := h.Sender.SendAgain(ctx, projectOf(ctx).ID, int64(recordID(c)))
	return h.sent(c, d, err)
}

func (h Webhooks) sent(c echo.Context, d *models.Delivery, err error) error {
	if err != nil {
		return err
	}
	h.Audit(c.Request().Context(), "webhook_sent", d.Webhook.Host())
	return c.Redirect(http.StatusSeeOther, views.WithQuery(h.Frame(c).In("webhooks"), url.Values{"sent": {strconv.FormatInt(d.ID, 10)}}))
}
