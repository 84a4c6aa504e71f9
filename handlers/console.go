package handlers

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"encoding/json/jsontext"
	"encoding/json/v2"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/views"
)

// consoleBytes is how much of an answer the console shows.
const consoleBytes = 200_000

// Console shows the query console with one of its examples.
func (h *Pages) Console(c echo.Context) error {
	f := h.Frame(c)
	// The examples end where the data does, so that they have answers.
	extent, err := reporting(h.api(), func(ctx context.Context, r *report.Report, _ *struct{}) (query.Period, error) {
		return r.Extent(ctx)
	})(c.Request().Context(), nil)
	if err != nil {
		return err
	}
	page, last := views.ConsolePage{Origin: Origin(c), NoEvents: extent.End == 0}, extent.Local(extent.End-1)
	if page.NoEvents {
		last = h.Now().In(extent.Zone)
	}
	examples := views.ConsoleExamples()
	example := examples[max(slices.IndexFunc(examples, func(e views.Example) bool { return e.Name == c.QueryParam("example") }), 0)]
	page.Example, page.Druid, page.Query = example.Name, example.Druid, example.For(f.Project.Slug, last)
	return h.Render(c, http.StatusOK, views.Console(f, page))
}

func (h *Pages) api() API { return API{h.Base, h.Reporter} }

// RunConsole answers the query in the console's form. One with a queryType is Druid's.
func (h *Pages) RunConsole(c echo.Context) error {
	ctx, page := c.Request().Context(), views.ConsolePage{Origin: Origin(c), Query: c.FormValue("query")}
	started := time.Now()
	answer, err := h.runConsole(ctx, &page)
	status := http.StatusOK
	if page.Took = time.Since(started); err != nil {
		var refusal DruidError
		status, refusal = h.druidError(ctx, err)
		page.Problem = refusal.ErrorMessage
	} else if answer = indented(answer); len(answer) > consoleBytes {
		answer, page.Cut = answer[:bytes.LastIndexByte(answer[:consoleBytes], '\n')+1], true
	}
	page.Answer = string(answer)
	return h.Render(c, status, views.Console(h.Frame(c), page))
}

func (h *Pages) runConsole(ctx context.Context, page *views.ConsolePage) ([]byte, error) {
	body := []byte(page.Query)
	var fields map[string]jsontext.Value
	if err := json.Unmarshal(body, &fields); err != nil {
		return nil, misread(body, err)
	}
	if page.Druid = fields["queryType"] != nil; page.Druid {
		reply, err := reporting(h.api(), answerDruid)(ctx, &body)
		if err != nil {
			return nil, err
		}
		page.Engines = reply.Engines
		return reply.JSON, nil
	}
	var in queryInput
	if err := json.Unmarshal(body, &in.Body, json.RejectUnknownMembers(true)); err != nil {
		return nil, misread(body, err)
	}
	reply, err := reporting(h.api(), answerQuery)(ctx, &in)
	if err != nil {
		return nil, err
	}
	page.Engines = []query.Engine{reply.Engine}
	var written bytes.Buffer
	err = reply.WriteJSON(&written)
	return written.Bytes(), err
}

// misread says where a query went wrong, in place of the decoder's words about Go's types.
func misread(body []byte, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(body[:min(int(syntax.ByteOffset), len(body))], []byte("\n"))
		return query.Refuse("the query is not JSON: on line %d, %v", line, syntax.Err)
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok || semantic.JSONPointer == "":
		return query.Refuse("the query must be one JSON object")
	case errors.Is(err, json.ErrUnknownName):
		return query.Refuse("there is no field %s", semantic.JSONPointer[1:])
	}
	return query.Refuse("the value of %s has the wrong type", semantic.JSONPointer[1:])
}
