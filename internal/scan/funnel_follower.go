package scan

import "math/bits"

// follower takes some persons' moves in order. For each person and step it keeps only the latest attempt
// to have reached the step: that one has the most time left, so no earlier one can get further.
//
// An attempt is its deadline above its code in the breakdown, or 0 for none. Times count from just before
// the period, and a period with its window fits in their 36 bits.
type follower struct {
	steps  int
	window uint64
	// rows has each person's row of attempts, or 0. All followers share it.
	rows     []uint32
	attempts []uint64
	used     uint32 // rows of attempts; the first is nobody's
}

// follow takes moves, each after its time.
func (f *follower) follow(budget *budget, moves []uint64) (err error) {
	if f.attempts, err = grown(budget, f.attempts, (int(f.used)+len(moves)/2)*f.steps); err != nil {
		return err
	}
	rows, attempts, used, steps, window := f.rows, f.attempts, f.used, f.steps, f.window<<codeBits
	for i := 1; i < len(moves); i += 2 {
		now, move := moves[i-1]<<codeBits, moves[i]
		row := rows[move>>personShift]
		isNew := uint32(bit(row == 0))
		row |= used & -isNew
		rows[move>>personShift], used = row, used+isNew
		// Later steps come first, so that one event takes an attempt only one step on.
		for passed := uint32(uint8(move >> codeBits)); passed != 0; {
			step := bits.Len32(passed) - 1
			passed &^= 1 << (step & 31)
			at := int(row)*steps + step
			coming, kept := attempts[at-1], attempts[at]
			if begun := now + window + move&codeMask; step == 0 {
				coming = begun
			}
			attempts[at] = kept ^ (kept^coming)&-uint64(bit(coming >= now))
		}
	}
	f.used = used
	return nil
}

// count adds each person to stopped, at their code × steps + the last step that they reached.
func (f *follower) count(stopped []uint32) {
	for row := 1; row < int(f.used); row++ {
		attempts, reached := f.attempts[row*f.steps:][:f.steps], 0
		for _, attempt := range attempts {
			reached += int(bit(attempt != 0))
		}
		last := max(reached-1, 0)
		stopped[int(attempts[last]&codeMask)*f.steps+last] += uint32(bit(reached > 0))
	}
}
