package handlers

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

const (
	maxUploadBytes = 1 << 30
	uploadTimeout  = time.Hour
	listedImports  = 100
)

// Imports answers the pages on which files are uploaded, previewed, followed and undone.
type Imports struct {
	*Pages
	Service *importer.Service
}

// List shows the upload form and the project's imports.
func (h Imports) List(c echo.Context) error { return h.list(c, http.StatusOK, "") }

func (h Imports) list(c echo.Context, status int, problem string) error {
	imports, err := h.DB.Imports(c.Request().Context(), ScopeOf(c).Project.ID, listedImports)
	if err != nil {
		return err
	}
	return h.Render(c, status, views.Imports(h.Frame(c), imports, problem))
}

// Upload streams a file into the database, and leads to its preview.
func (h Imports) Upload(c echo.Context) error {
	f, request := h.Frame(c), c.Request()
	if request.ContentLength > maxUploadBytes {
		return h.list(c, http.StatusRequestEntityTooLarge, f.T("imports.too_large"))
	}
	_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(uploadTimeout)) // where it fails there is no deadline
	request.Body = http.MaxBytesReader(c.Response(), request.Body, maxUploadBytes)
	record := &models.Import{ProjectID: f.Project.ID, StartedAt: h.Now()}
	as, file, err := uploadedFile(request, &record.Name)
	if err != nil {
		return h.list(c, http.StatusBadRequest, f.T("imports.no_file"))
	}
	err = h.DB.StoreUpload(request.Context(), record, file)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return h.list(c, http.StatusRequestEntityTooLarge, f.T("imports.too_large"))
	}
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, views.WithQuery(f.ImportLink(record), url.Values{"as": {as}}))
}

// uploadedFile reads the form up to the start of its file.
func uploadedFile(request *http.Request, name *string) (as string, file io.Reader, err error) {
	parts, err := request.MultipartReader()
	if err != nil {
		return "", nil, err
	}
	for {
		part, err := parts.NextPart()
		if err != nil {
			return "", nil, err
		}
		if *name = part.FileName(); *name != "" {
			return cmp.Or(as, importer.AsEvents), part, nil
		}
		if part.FormName() == "as" {
			value, _ := io.ReadAll(io.LimitReader(part, 16)) // the next part meets the same error
			as = string(value)
		}
	}
}

func (h Imports) find(c echo.Context) (*models.Import, error) {
	id, err := strconv.ParseInt(c.Param("id"), 10, 32)
	if err != nil {
		return nil, echo.ErrNotFound
	}
	return h.DB.ImportByID(c.Request().Context(), ScopeOf(c).Project.ID, int32(id))
}

// Show previews an upload with the options in the URL, or shows how an import stands.
func (h Imports) Show(c echo.Context) error {
	record, err := h.find(c)
	if err != nil {
		return err
	}
	if record.State != models.ImportUploaded {
		return h.Render(c, http.StatusOK, views.Import(h.Frame(c), record, ""))
	}
	return h.preview(c, record, c.QueryParams(), false)
}

// Start has an upload imported in the background, unless its preview shows that it cannot be.
func (h Imports) Start(c echo.Context) error {
	record, err := h.find(c)
	if err != nil {
		return err
	}
	if record.State != models.ImportUploaded {
		return c.Redirect(http.StatusSeeOther, h.Frame(c).ImportLink(record))
	}
	if err := c.Request().ParseForm(); err != nil { // which takes at most 10 MB
		return echo.NewHTTPError(http.StatusBadRequest, err.Error())
	}
	return h.preview(c, record, c.Request().PostForm, true)
}

func (h Imports) preview(c echo.Context, record *models.Import, form url.Values, start bool) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	options, twice := importOptions(form)
	im, wrong := h.Service.Importer(f.Project, options)
	if twice != "" {
		wrong = errors.New(f.T("imports.mapped_twice", "Field", twice))
	}
	if wrong != nil { // the columns are still shown, so that the choice can be mended
		im.Options = importer.Options{As: options.As, Type: options.Type, Hints: options.Hints}
		im.Zone = f.Project.Zone
	}
	preview, err := im.Preview(ctx, h.DB.Upload(ctx, record.ID))
	if err != nil {
		return err
	}
	if wrong != nil {
		preview.Outcome = models.Import{Error: wrong.Error()}
	}
	if !start || preview.Outcome.Error != "" {
		status := http.StatusOK
		if start {
			status = http.StatusBadRequest
		}
		return h.Render(c, status, views.ImportPreview(f, record, options, preview))
	}
	encoded, err := json.Marshal(options)
	if err == nil {
		err = h.DB.QueueUpload(ctx, f.Project.ID, record.ID, encoded)
	}
	if err != nil {
		return err
	}
	h.Audit(ctx, "import_started", record.Name)
	return c.Redirect(http.StatusSeeOther, f.ImportLink(record))
}

// importOptions reads the preview's form, and names a field that it gives to two columns.
// What belongs to another kind of row is left over from an earlier choice, and is dropped.
func importOptions(form url.Values) (o importer.Options, twice string) {
	get := func(name string) string { return event.Clean(strings.TrimSpace(form.Get(name))) }
	o = importer.Options{
		As: cmp.Or(get("as"), importer.AsEvents), Timezone: get("timezone"), Map: map[string]string{},
		Encoding: get("encoding"), DateOrder: get("date_order"), Decimal: get("decimal"), Sheet: get("sheet"),
	}
	if o.As == importer.AsEvents {
		o.Type = get("type")
	} else {
		o.Full = form.Has("full")
	}
	columns, choices := form["column"], form["field"]
	for i := range min(len(columns), len(choices)) {
		switch column, choice := event.Clean(columns[i]), choices[i]; {
		case choice == views.SkipColumn:
			o.Skip = append(o.Skip, column)
		case choice == views.TextColumn:
			o.Text = append(o.Text, column)
		case o.Map[choice] != "":
			twice = choice
		case slices.Contains(importer.Fields(o.As), choice):
			o.Map[choice] = column
		}
	}
	return o, twice
}

// Undo takes an import back, or discards an upload that was never started.
func (h Imports) Undo(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	record, err := h.find(c)
	if err != nil {
		return err
	}
	if record.State == models.ImportUploaded {
		if err := h.DB.DiscardUpload(ctx, f.Project.ID, record.ID); err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, f.In("imports"))
	}
	err = h.DB.UndoImport(ctx, f.Project.ID, record.ID)
	if refusal, ok := errors.AsType[query.Refusal](err); ok {
		return h.Render(c, http.StatusConflict, views.Import(f, record, refusal.Error()))
	} else if err != nil {
		return err
	}
	h.Audit(ctx, "import_undone", record.Name)
	return c.Redirect(http.StatusSeeOther, f.ImportLink(record))
}
