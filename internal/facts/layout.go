package facts

import (
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// sheet gathers one day's rows before they are written as columns.
type sheet struct {
	*Window
	links       []link
	allSessions []session

	draft          *segment.Draft
	visits, others []*session
	rows           [segment.Tables][]*fact
	// lo and hi bound the rows being written.
	lo, hi int
}

// blockRows are written to all columns before the next, so that their events are fetched from memory once.
const blockRows = 1024

func (w *Window) layOut(sessions []session, links []link, first, last int32, published func(digest int64) bool) []Day {
	sheets := make([]sheet, last-first+1)
	for i := range sessions {
		s := &sessions[i]
		day := event.DayOf(s.first.time)
		if s.wanted = day >= first && day <= last && (published == nil || !published(int64(s.digest))); !s.wanted {
			continue
		}
		if sh := &sheets[day-first]; s.isVisit() {
			sh.visits = append(sh.visits, s)
		} else {
			sh.others = append(sh.others, s)
		}
	}
	for i := range w.events {
		f := &w.events[i]
		if s := &sessions[f.session]; s.wanted {
			sheets[event.DayOf(s.first.time)-first].add(f, f.kind.NeedsSecretKey() || len(w.details[f.details].traits) > 0)
		}
	}

	days := make([]Day, len(sheets))
	for i := range sheets {
		sh := &sheets[i]
		days[i].Day = first + int32(i)
		if len(sh.visits)+len(sh.others) > 0 {
			sh.Window, sh.links, sh.allSessions, sh.draft = w, links, sessions, segment.NewDraft(days[i].Day)
			sh.write()
			days[i].Draft, days[i].Changes = sh.draft, sh.changes()
		}
	}
	return days
}

func (sh *sheet) add(f *fact, isChange bool) {
	if !f.expired {
		sh.rows[f.kind] = append(sh.rows[f.kind], f)
	}
	if f.endsStint {
		sh.rows[segment.Stints] = append(sh.rows[segment.Stints], f)
	}
	if isChange {
		sh.rows[segment.Changes] = append(sh.rows[segment.Changes], f)
	}
}

func (sh *sheet) write() {
	for table, rows := range sh.rows {
		if sh.draft.Rows[table] = len(rows); len(rows) > 0 {
			sh.draft.Last = max(sh.draft.Last, sh.offset(rows[len(rows)-1]))
		}
	}
	sessions := slices.Concat(sh.visits, sh.others)
	sh.draft.Visits, sh.draft.Rows[segment.Sessions] = len(sh.visits), len(sessions)
	sh.eachBlock(len(sessions), func() { sh.writeSessions(sessions) })
	for table, rows := range sh.rows {
		sh.eachBlock(len(rows), func() { sh.writeRows(segment.Table(table)) })
	}
	sh.draft.Seal()
}

func (sh *sheet) eachBlock(rows int, write func()) {
	for sh.lo = 0; sh.lo < rows; sh.lo = sh.hi {
		sh.hi = min(sh.lo+blockRows, rows)
		write()
	}
}

func (sh *sheet) writeRows(table segment.Table) {
	sh.fill(table.TimeColumn(), table, sh.offset)
	sh.fill(table.SessionColumn(), table, func(f *fact) uint32 { return sh.allSessions[f.session].row })
	if table == segment.Changes {
		sh.writeChanges()
	} else if table != segment.Stints {
		sh.writeEvents(event.Kind(table))
	}
}

func (sh *sheet) offset(f *fact) uint32 { return uint32(f.time - sh.draft.Start()) }

func (sh *sheet) fill(column string, table segment.Table, code func(*fact) uint32) {
	rows := sh.rows[table]
	sh.draft.Fill(column, table, sh.lo, sh.hi, func(row int) uint32 { return code(rows[row]) })
}

func (sh *sheet) pageOf(f *fact) uint32 {
	if f == nil {
		return 0
	}
	return sh.links[f.url].page
}

func (sh *sheet) writeSessions(sessions []*session) {
	sources := make([]source, sh.hi-sh.lo)
	for i, s := range sessions[sh.lo:sh.hi] {
		if s.row = uint32(sh.lo + i); s.entry != nil {
			sources[i] = sh.sourceOf(s.entry, sh.links)
		}
	}
	fill := func(column string, code func(*session) uint32) {
		sh.draft.Fill(column, segment.Sessions, sh.lo, sh.hi, func(row int) uint32 { return code(sessions[row]) })
	}
	fill(segment.SessionStart, func(s *session) uint32 { return sh.offset(s.first) })
	fill(segment.SessionOpens, func(s *session) uint32 { return flag(s.first.opens) })
	fill(segment.FirstSeqHigh, func(s *session) uint32 { return seqHigh(s.first) })
	fill(segment.FirstSeqLow, func(s *session) uint32 { return seqLow(s.first) })
	fill(segment.DigestHigh, func(s *session) uint32 { return uint32(s.digest >> 32) })
	fill(segment.DigestLow, func(s *session) uint32 { return uint32(s.digest) })
	fill(query.Length, func(s *session) uint32 { return uint32(s.last.time - s.first.time) })
	fill(query.Pages, func(s *session) uint32 { return s.pages })
	fill(query.Bounced, func(s *session) uint32 { return flag(s.pages == 1 && s.plays+s.others == 0) })
	fill(query.Person, func(s *session) uint32 { return s.person })
	fill(query.ActiveUser, func(s *session) uint32 { return s.first.user * flag(s.person != 0) })
	fill("user", func(s *session) uint32 { return s.first.user })
	fill("entry_page", func(s *session) uint32 { return sh.pageOf(s.entry) })
	fill("exit_page", func(s *session) uint32 { return sh.pageOf(s.exit) })
	fill(segment.Named, func(s *session) uint32 {
		if s.named == nil {
			return 0
		}
		return 1 + sh.offset(s.named)
	})
	for i, column := range event.ClientNames {
		fill(column, func(s *session) uint32 { return s.client[i] })
	}
	for i, column := range sourceColumns {
		fill(column, func(s *session) uint32 { return sources[int(s.row)-sh.lo][i] })
	}
}

func (sh *sheet) writeEvents(kind event.Kind) {
	table := segment.Table(kind)
	sh.fill("event_type", table, func(f *fact) uint32 { return f.eventType })
	sh.fill("page", table, sh.pageOf)
	sh.fill("content", table, func(f *fact) uint32 { return f.content })
	sh.fill(segment.SeqHigh, table, seqHigh)
	sh.fill(segment.SeqLow, table, seqLow)
	sh.fill(segment.Opens, table, func(f *fact) uint32 { return flag(f.opens) })
	switch kind {
	case event.PageView:
		sh.fill(query.Dwell, table, func(f *fact) uint32 { return f.dwell })
		sh.fill(query.Timed, table, func(f *fact) uint32 { return flag(f.timed) })
	case event.ContentPlay:
		sh.fill("play_source", table, func(f *fact) uint32 {
			return sh.links[f.referrer].page * flag(sh.isOwn(sh.links[f.referrer], sh.links[f.url]))
		})
	case event.ContentWatch:
		sh.fill(query.Duration, table, func(f *fact) uint32 { return f.duration })
		sh.fill(segment.Position, table, func(f *fact) uint32 { return f.position })
		sh.fill(segment.EndPosition, table, func(f *fact) uint32 { return f.endPosition })
	}
	plays := sh.plays.Texts()
	for row := sh.lo; row < sh.hi; row++ {
		f := sh.rows[table][row]
		sh.draft.SetWord(segment.Play, table, row, plays[f.play])
		for _, property := range sh.details[f.details].properties {
			sh.draft.SetWord(query.PropertyPrefix+property.Name, table, row, property.Value)
		}
	}
}

func (sh *sheet) writeChanges() {
	const table = segment.Changes
	sh.fill(segment.ChangeSeqHigh, table, seqHigh)
	sh.fill(segment.ChangeSeqLow, table, seqLow)
	sh.fill(segment.ChangeKind, table, func(f *fact) uint32 { return uint32(f.kind) })
	sh.fill(segment.ChangeUser, table, func(f *fact) uint32 { return f.user * flag(f.named) })
	sh.fill(segment.ChangeContent, table, func(f *fact) uint32 { return f.content })
	sh.fill(segment.ChangeCategory, table, func(f *fact) uint32 { return sh.details[f.details].category })
	sh.fill(segment.ChangeLength, table, func(f *fact) uint32 { return sh.details[f.details].length })
	for row := sh.lo; row < sh.hi; row++ {
		d := &sh.details[sh.rows[table][row].details]
		sh.draft.SetWord(segment.ChangeTitle, table, row, d.title)
		for _, trait := range d.traits {
			sh.draft.SetWord(segment.TraitPrefix+trait.Name, table, row, trait.Value)
		}
	}
}

func seqHigh(f *fact) uint32 { return uint32(f.seq >> 32) }
func seqLow(f *fact) uint32  { return uint32(f.seq) }

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
