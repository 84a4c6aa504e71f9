package scan

import (
	"math"
	"slices"

	"github.com/puzpuzpuz/xsync/v4"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// sessionCode is a timeline's code during one session: before up to a time in the part, and after from then on.
type sessionCode struct {
	at            uint32
	before, after uint16
}

// varies stands for the codes of a session that they cannot describe.
const varies = math.MaxUint16

// sessionMemo has a timeline's codes for each session of a view, once a query has read enough of its rows to pay for them.
type sessionMemo struct {
	of    *timeline
	read  int
	codes []sessionCode
}

func (v *view) memo(of *timeline) *sessionMemo {
	for _, memo := range v.memos {
		if memo.of == of {
			return memo
		}
	}
	memo := &sessionMemo{of: of}
	if of.kept.takes(v) {
		memo.codes, _ = of.kept.parts.Load(v.ID)
	}
	v.memos = append(v.memos, memo)
	return memo
}

// keptSessions holds the codes for the parts of an era from one query to the next.
type keptSessions struct {
	end   int64
	bytes int                              // once it has all of them
	parts *xsync.Map[int64, []sessionCode] // by part id
}

func keptFor(in era) *keptSessions {
	kept := &keptSessions{end: in.end, parts: xsync.NewMap[int64, []sessionCode]()}
	for _, part := range in.parts {
		kept.bytes += 8 * part.Rows[segment.Sessions]
	}
	return kept
}

func (k *keptSessions) takes(v *view) bool {
	return k != nil && v.ID != 0 && v.Start()+int64(v.Last) < k.end
}

// reader gives the function that reads a timeline of users for a block's rows.
func (s *scanner) reader(t *timeline) func(*block) []uint32 {
	s.use(segment.Sessions)
	user, memoOf := s.slot("user"), s.memoizer(t)
	return func(b *block) []uint32 {
		v := b.view
		users := v.columns[user].Codes[segment.Sessions]
		if users == nil || v.instants != nil || b.table == segment.Sessions && !t.kept.takes(v) {
			return t.read(b, b.sessionColumn(user))
		}
		memo := v.memo(t)
		if memo.read += b.len(); memo.codes == nil && memo.read < len(users)/2 {
			return t.read(b, b.sessionColumn(user))
		}
		return t.readMemo(b, memoOf(v), users)
	}
}

// memoizer gives the function that finds or makes a timeline's codes for the sessions of a view that has users.
func (s *scanner) memoizer(t *timeline) func(*view) []sessionCode {
	user, length := s.slot("user"), s.slot(query.Length)
	return func(v *view) []sessionCode {
		memo := v.memo(t)
		if memo.codes == nil {
			memo.codes = t.sessionCodes(v, v.columns[user].Codes[segment.Sessions], v.columns[s.timeSlot[segment.Sessions]], v.columns[length])
			if t.kept.takes(v) {
				t.kept.parts.Store(v.ID, memo.codes)
			}
		}
		return memo.codes
	}
}

// bySession gives a timeline's field.bySession.
func (s *scanner) bySession(t *timeline) func(*block) []sessionCode {
	user, memoOf := s.slot("user"), s.memoizer(t)
	return func(b *block) []sessionCode {
		if t.kept == nil || b.view.columns[user].Codes[segment.Sessions] == nil {
			return nil
		}
		return memoOf(b.view)
	}
}

// changing gives a timeline's field.changing.
func (s *scanner) changing(t *timeline) func(*block) (sessions, times []uint32) {
	user, memoOf := s.slot("user"), s.bySession(t)
	return func(b *block) (sessions, times []uint32) {
		sessions, memo, n := b.vector(), memoOf(b), 0
		if memo == nil {
			for i, user := range b.column(user) {
				sessions[n] = uint32(b.lo + i)
				n += int(bit(!t.steadyFrom(user, b.view.Day)))
			}
			return sessions[:n], slices.Repeat([]uint32{often}, n)
		}
		times = b.vector()
		for i, code := range memo[b.lo:b.hi] {
			sessions[n] = uint32(b.lo + i)
			n += int(bit(code.at != 0))
		}
		for i, session := range sessions[:n] {
			if times[i] = memo[session].at; memo[session].after == varies {
				times[i] = often
			}
		}
		return sessions[:n], times[:n]
	}
}

func (t *timeline) sessionCodes(v *view, users []uint32, starts, lengths *segment.Column) []sessionCode {
	codes := make([]sessionCode, len(users))
	for session, user := range users {
		if code := t.settled[user].code; t.steadyFrom(user, v.Day) {
			codes[session] = sessionCode{0, code, code}
			continue
		}
		begin := v.Start() + int64(starts.At(segment.Sessions, session))
		end := begin + int64(lengths.At(segment.Sessions, session))
		code := sessionCode{0, uint16(min(t.at(user, begin), varies)), uint16(min(t.at(user, end), varies))}
		for _, at := range t.changes(user) {
			if at > begin && at <= end && code.at != 0 {
				code.before, code.after = varies, varies
			} else if at > begin && at <= end {
				code.at = uint32(at - v.Start())
			}
		}
		codes[session] = code
	}
	return codes
}

func (t *timeline) readMemo(b *block, memo []sessionCode, users []uint32) []uint32 {
	sessions := b.sessions()
	codes, times := b.vector()[:len(sessions)], b.column(b.timeSlot[b.table])[:len(sessions)]
	if codesAt(codes, sessions, times, memo) {
		for i, code := range codes {
			if code == varies {
				codes[i] = t.at(users[sessions[i]], b.instant(i))
			}
		}
	}
	return codes
}

// codesAt sets each row's code, and reports whether any varies. Apart from its caller, its loop stays in registers.
//
//go:noinline
func codesAt(codes, sessions, times []uint32, memo []sessionCode) bool {
	var seen uint32
	codes, times = codes[:len(sessions)], times[:len(sessions)]
	for i, session := range sessions {
		c := &memo[session]
		code, after := uint32(c.before), uint32(c.after)
		if times[i] >= c.at {
			code = after
		}
		codes[i], seen = code, seen|(code+1)
	}
	return seen > varies
}
