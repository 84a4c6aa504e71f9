package handlers

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/turnout-analytics/turnout/internal/export"
	"github.com/turnout-analytics/turnout/internal/tablefile"
	"github.com/turnout-analytics/turnout/views"
)

const (
	// mostDownloads may run at once, since each holds a connection to the database for as long as its client takes.
	mostDownloads = 2
	// stallTimeout ends a download whose client has stopped reading.
	stallTimeout = time.Minute
)

// Exports gives a project's tables as downloads.
type Exports struct {
	*Pages
	turns *semaphore.Weighted
}

// NewExports makes the handlers.
func NewExports(pages *Pages) Exports { return Exports{pages, semaphore.NewWeighted(mostDownloads)} }

// Show shows the form.
func (h Exports) Show(c echo.Context) error {
	return h.Render(c, http.StatusOK, views.Export(h.Frame(c), export.Tables()))
}

// Download streams one table, for the form and for the API.
func (h Exports) Download(c echo.Context) error {
	ctx, table := c.Request().Context(), cmp.Or(c.Param("table"), c.QueryParam("table"), export.Events)
	begin, end := c.QueryParam("begin"), c.QueryParam("end")
	options, err := export.ParseOptions(cmp.Or(c.QueryParam("format"), string(tablefile.Lines)), begin, end)
	if err = cmp.Or(export.CheckTable(table), err); err != nil {
		return err
	}
	if !h.turns.TryAcquire(1) {
		c.Response().Header().Set(echo.HeaderRetryAfter, RetryAfter)
		return echo.NewHTTPError(http.StatusTooManyRequests, "other exports are being downloaded; try again when they have ended")
	}
	defer h.turns.Release(1)

	x := &export.Exporter{DB: h.DB, Reporter: h.Reporter, Project: projectOf(ctx), Options: options}
	name := strings.Join(strings.Fields(x.Project.Slug+" "+table+" "+begin+" "+end), "-") + "." + string(options.Format)
	h.Audit(ctx, "exported", name)
	out := attachment{c.Response(), name, options.Format.MediaType()}
	defer out.waitUntil(time.Time{})
	if _, err = x.Stream(ctx, table, out); err == nil {
		_, err = out.Write(nil) // an empty file has had no header yet
	}
	if err != nil && c.Response().Committed {
		// The status has gone, so only a broken connection tells the client that the file is not whole.
		_ = Problem(ctx, h.Log, err)
		_ = http.NewResponseController(c.Response().Writer).Flush()
		panic(http.ErrAbortHandler)
	}
	return err
}

// attachment sends its header with the first bytes, so that a failure before them gets a reply of its own.
type attachment struct {
	response        *echo.Response
	name, mediaType string
}

func (d attachment) Write(data []byte) (int, error) {
	if header := d.response.Header(); !d.response.Committed {
		header.Set(echo.HeaderContentType, d.mediaType)
		header.Set(echo.HeaderContentDisposition, `attachment; filename="`+d.name+`"`)
		header.Set(echo.HeaderCacheControl, "no-store")
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
	}
	d.waitUntil(time.Now().Add(stallTimeout))
	return d.response.Write(data)
}

func (d attachment) waitUntil(deadline time.Time) {
	_ = http.NewResponseController(d.response.Writer).SetWriteDeadline(deadline) // a writer with no connection needs none
}

// DescribeExport adds the download to the API's description.
func DescribeExport(api huma.API, op huma.Operation) {
	tables, formats := &huma.Schema{Type: huma.TypeString}, &huma.Schema{Type: huma.TypeString, Default: string(tablefile.Lines)}
	for _, table := range export.Tables() {
		tables.Enum = append(tables.Enum, table)
	}
	content := map[string]*huma.MediaType{}
	for _, format := range tablefile.Formats() {
		formats.Enum, content[format.MediaType()] = append(formats.Enum, string(format)), &huma.MediaType{}
	}
	date := &huma.Schema{Type: huma.TypeString, Format: "date"}
	op.OperationID, op.Summary = "export", "Download raw events, facts, summaries or snapshots"
	op.Parameters = []*huma.Param{
		{Name: "slug", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}},
		{Name: "table", In: "path", Required: true, Schema: tables},
		{Name: "format", In: "query", Schema: formats},
		{Name: "begin", In: "query", Schema: date, Description: "The first day: in UTC, but for snapshots in the project's zone."},
		{Name: "end", In: "query", Schema: date, Description: "The last day."},
	}
	op.Responses = map[string]*huma.Response{"200": {Description: "The file. If it cannot be finished, the connection breaks.", Content: content}}
	api.OpenAPI().AddOperation(&op)
}
