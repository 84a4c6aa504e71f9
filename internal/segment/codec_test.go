package segment

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func someColumn(r *rand.Rand) (*Column, *Part) {
	column, part := &Column{}, &Part{}
	for table := range Tables {
		if part.Rows[table] = r.IntN(300); part.Rows[table] == 0 || r.IntN(3) == 0 {
			continue
		}
		shift := r.IntN(33)
		for range part.Rows[table] {
			column.Codes[table] = append(column.Codes[table], r.Uint32()>>shift)
		}
		if r.IntN(2) == 0 {
			slices.Sort(column.Codes[table][r.IntN(2):])
		}
	}
	if r.IntN(2) == 0 {
		column.Words = []string{"", "한글", "\x01", "word"}
	}
	return column, part
}

func TestColumnsSurviveStorage(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		column, part := someColumn(r)
		if got, err := Decode(column.Encode(), part); err != nil || !reflect.DeepEqual(got.Codes, column.Codes) || !slices.Equal(got.Words, column.Words) {
			t.Fatalf("got %v, %v; want %v", got, err, column)
		}
	}
}

func TestSumsOfRunsAreThoseOfTheirRows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, rows := range []int{0, 1, sumStep - 1, sumStep, 2 * sumStep, 3000} {
		var column Column
		for range rows {
			column.Codes[Sessions] = append(column.Codes[Sessions], r.Uint32())
		}
		for range 200 {
			hi := min(r.IntN(rows+10), rows)
			lo, want := r.IntN(hi+1), uint64(0)
			for _, n := range column.Codes[Sessions][lo:hi] {
				want += uint64(n)
			}
			if got := column.Sum(Sessions, lo, hi); got != want {
				t.Fatalf("rows %d to %d of %d come to %d, not %d", lo, hi, rows, got, want)
			}
		}
	}
}

func TestDamageNeverGivesOtherCodes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	column, part := someColumn(r)
	stored := column.Encode()
	for range 500 {
		damaged := slices.Clone(stored)
		if damaged[r.IntN(len(damaged))] ^= 1 << r.IntN(8); r.IntN(10) == 0 {
			damaged = damaged[:r.IntN(len(damaged))]
		}
		if got, err := Decode(damaged, part); !errors.Is(err, ErrDamaged) && !reflect.DeepEqual(got, column) {
			t.Fatalf("damage gave other codes, and the error %v", err)
		}
	}
	if _, err := Decode(nil, part); !errors.Is(err, ErrDamaged) {
		t.Errorf("a missing column gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte{1, ascending | 1, 3, 5, 0, 1, 0, 2, 0, 1, 'a'})
	part := &Part{Rows: [Tables]int{3, 0, 1}}
	f.Fuzz(func(t *testing.T, plain []byte) {
		column, err := parse(plain, part)
		for table := 0; err == nil && table < int(Tables); table++ {
			if codes := column.Codes[table]; codes != nil && len(codes) != part.Rows[table] {
				t.Fatalf("table %d has %d rows", table, len(codes))
			}
		}
	})
}
