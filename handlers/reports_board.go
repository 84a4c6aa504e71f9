package handlers

import (
	"context"
	"fmt"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/pivot"
	"github.com/turnout-analytics/turnout/views"
)

// Pinboard shows a board's reports over one range, and arranges them.
func (h *Pages) Pinboard(c echo.Context) error {
	shelf, err := h.shelf(c)
	if err != nil {
		return err
	}
	board := shelf.Board(recordID(c))
	if board == nil {
		return echo.ErrNotFound
	}
	page := dashboard.Page{Path: fmt.Sprint("reports/boards/", board.ID), Name: "nav.reports"}
	return h.withBoard(c, page, func(ctx context.Context, b *views.Board) error {
		return h.showOrAct(c, func() (string, error) { return h.actOnBoard(ctx, c, b, board.ID) }, func(problem string) templ.Component {
			var cards []views.Pinned
			for _, pin := range board.Pins {
				report := shelf.Report(pin.Report)
				cards = append(cards, views.Pinned{Pin: pin, Name: report.Name, Answer: pivot.Load(ctx, b.View, report.Question, true)})
			}
			return views.Pinboard(b, board.Name, cards, problem)
		})
	})
}

func (h *Pages) actOnBoard(ctx context.Context, c echo.Context, b *views.Board, id int32) (next string, err error) {
	action, report := c.FormValue("do"), idIn(c.FormValue("report"))
	if action == "delete" {
		return b.In("reports"), h.define(ctx, "board_deleted", func(d *catalogue.Definitions) (string, error) { return d.DeleteBoard(id) })
	}
	edit := map[string]func(*catalogue.Board){
		"rename":  func(board *catalogue.Board) { board.Name = c.FormValue("name") },
		"unpin":   func(board *catalogue.Board) { board.Unpin(report) },
		"earlier": func(board *catalogue.Board) { board.Move(report, -1) },
		"later":   func(board *catalogue.Board) { board.Move(report, 1) },
		"widen":   func(board *catalogue.Board) { board.Resize(report, true) },
		"narrow":  func(board *catalogue.Board) { board.Resize(report, false) },
	}[action]
	if edit == nil {
		return "", unknownAction(c)
	}
	_, err = h.changeBoard(ctx, id, edit)
	if next = b.URL.String(); report != 0 {
		next += fmt.Sprint("#report-", report)
	}
	return next, err
}

// changeBoard edits the board with an id, or with 0 a new one.
func (b Base) changeBoard(ctx context.Context, id int32, edit func(*catalogue.Board)) (board catalogue.Board, err error) {
	err = b.define(ctx, "board_saved", func(d *catalogue.Definitions) (string, error) {
		if old := d.Board(id); old != nil {
			board = *old
		} else if id != 0 {
			return "", catalogue.ErrMissing
		}
		edit(&board)
		err := d.SaveBoard(&board)
		return board.Name, err
	})
	return board, err
}
