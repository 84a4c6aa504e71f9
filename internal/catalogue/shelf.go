package catalogue

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
)

// MaxPins bounds a board, which is worked out in one request.
const MaxPins = 24

// Shelf is a project's saved reports and boards, each in order of name.
type Shelf struct {
	Reports      []SavedReport `json:"reports,omitempty"`
	Boards       []Board       `json:"boards,omitempty"`
	LastReportID int32         `json:"last_report_id,omitempty"`
	LastBoardID  int32         `json:"last_board_id,omitempty"`
}

// SavedReport is a question under a name.
type SavedReport struct {
	ID   int32  `json:"id" required:"false" readOnly:"true"`
	Name string `json:"name"`
	Question
	Range string `json:"range,omitempty" enum:"today,yesterday,7d,30d,90d,month,last_month,year,365d" doc:"The range that its page opens with."`
}

// Board shows reports side by side, over one range.
type Board struct {
	ID   int32  `json:"id"`
	Name string `json:"name"`
	Pins []Pin  `json:"pins,omitempty"`
}

// Pin is a report's place on a board.
type Pin struct {
	Report int32 `json:"report"`
	Wide   bool  `json:"wide,omitempty"`
}

func (r SavedReport) identity() (int32, string) { return r.ID, r.Name }
func (b Board) identity() (int32, string)       { return b.ID, b.Name }

// Report finds a saved report, or gives nil.
func (s *Shelf) Report(id int32) *SavedReport { return find(s.Reports, id) }

// Board finds a board, or gives nil.
func (s *Shelf) Board(id int32) *Board { return find(s.Boards, id) }

// SaveReport adds a report whose ID is 0, and gives it one, or replaces that with its ID.
func (d *Definitions) SaveReport(r *SavedReport) (err error) {
	if r.Name, err = checkName("report", r.Name); err != nil {
		return err
	}
	if err := checkFilter(r.Filter); err != nil {
		return err
	}
	if err := d.Check(r.Question); err != nil {
		return err
	}
	return save(&d.Reports, r, &r.ID, &d.LastReportID, "report")
}

// DeleteReport deletes a report, takes it off all boards, and gives its name.
func (s *Shelf) DeleteReport(id int32) (name string, err error) {
	for i := range s.Boards {
		s.Boards[i].Unpin(id)
	}
	return remove(&s.Reports, id)
}

// SaveBoard adds a board whose ID is 0, and gives it one, or replaces that with its ID.
func (s *Shelf) SaveBoard(b *Board) (err error) {
	if b.Name, err = checkName("board", b.Name); err != nil {
		return err
	}
	if len(b.Pins) > MaxPins {
		return query.Refuse("a board holds at most %d reports", MaxPins)
	}
	if slices.ContainsFunc(b.Pins, func(p Pin) bool { return s.Report(p.Report) == nil }) {
		return ErrMissing
	}
	return save(&s.Boards, b, &b.ID, &s.LastBoardID, "board")
}

// DeleteBoard deletes a board but not its reports, and gives its name.
func (s *Shelf) DeleteBoard(id int32) (name string, err error) { return remove(&s.Boards, id) }

func (b *Board) place(report int32) int {
	return slices.IndexFunc(b.Pins, func(p Pin) bool { return p.Report == report })
}

// Has reports whether a report is pinned to the board.
func (b *Board) Has(report int32) bool { return b.place(report) >= 0 }

// Pin puts a report last, unless the board has it.
func (b *Board) Pin(report int32) {
	if !b.Has(report) {
		b.Pins = append(b.Pins, Pin{Report: report})
	}
}

// Unpin takes a report off the board.
func (b *Board) Unpin(report int32) {
	b.Pins = slices.DeleteFunc(b.Pins, func(p Pin) bool { return p.Report == report })
}

// Move swaps a report with the one that many places on, if there is one.
func (b *Board) Move(report int32, by int) {
	if i := b.place(report); i >= 0 && i+by >= 0 && i+by < len(b.Pins) {
		b.Pins[i], b.Pins[i+by] = b.Pins[i+by], b.Pins[i]
	}
}

// Resize gives a report the board's whole width, or half of it.
func (b *Board) Resize(report int32, wide bool) {
	if i := b.place(report); i >= 0 {
		b.Pins[i].Wide = wide
	}
}
