package views

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// storedDaysShown are on each page of the list of segments.
const storedDaysShown = 14

// StoragePage is what is stored of one project.
type StoragePage struct {
	Days []models.StoredDay
	// Page counts the pages of Days from 0.
	Page       int
	Partitions []models.Partition
	Backlog    models.Backlog
	Runs       []models.JobRun
	Failures   []models.JobFailure
	Rebuilds   []*models.Run
	Form       RebuildForm
	IsOperator bool
}

// RebuildForm is a range of days as an admin typed it.
type RebuildForm struct{ First, Last, Reason, Problem string }

func (f *Frame) rebuiltDays(run *models.Run) string {
	if run.First == "" && run.Last == "" {
		return f.T("storage.every_day")
	}
	return f.T("format.range", "First", cmp.Or(run.First, "…"), "Last", cmp.Or(run.Last, "…"))
}

// shownDays gives the page's days, and its number within bounds.
func (p StoragePage) shownDays() (days []models.StoredDay, page int) {
	page = max(min(p.Page, (len(p.Days)-1)/storedDaysShown), 0)
	return p.Days[page*storedDaysShown : min((page+1)*storedDaysShown, len(p.Days))], page
}

func (p StoragePage) allDays() (all models.StoredDay) {
	all.Ready = p.Backlog.Pending == 0
	for _, d := range p.Days {
		all.Version = max(all.Version, d.Version)
		all.RawEvents, all.PackedEvents, all.PackBytes = all.RawEvents+d.RawEvents, all.PackedEvents+d.PackedEvents, all.PackBytes+d.PackBytes
		all.Parts, all.SegmentRows, all.SegmentBytes = all.Parts+d.Parts, all.SegmentRows+d.SegmentRows, all.SegmentBytes+d.SegmentBytes
	}
	return all
}

func (f *Frame) storagePageLink(page int) string {
	return f.In("storage") + "?page=" + strconv.Itoa(page) + "#segments"
}

func (f *Frame) count(n int64) string { return f.Number(float64(n)) }

// byteSize writes a size to about three digits.
func (f *Frame) byteSize(bytes int64) string {
	n, units := float64(bytes), []string{"B", "kB", "MB", "GB", "TB"}
	for ; n >= 999.5 && len(units) > 1; units = units[1:] {
		n /= 1000
	}
	if n >= 100 {
		n = math.Round(n)
	}
	return f.Number(math.Round(10*n)/10) + " " + units[0]
}

// jobName words a job's name where there is a message for it.
func (f *Frame) jobName(name string) string {
	if f.Has("job." + name) {
		return f.T("job." + name)
	}
	return name
}

// jobState sorts the states of River's jobs, and of rebuilds, into a message and the class of a badge.
func jobState(state string) (message, class string) {
	switch state {
	case "completed", models.RunDone:
		return "storage.job_done", "good"
	case "running":
		return "storage.job_running", ""
	case "retryable":
		return "storage.job_retrying", "warn"
	case "discarded", "cancelled":
		return "storage.job_failed", "bad"
	}
	return "storage.job_waiting", ""
}

func supersededSessions(p *segment.Part) (n int64) {
	for _, b := range p.Mask {
		n += int64(bits.OnesCount8(b))
	}
	return n
}
