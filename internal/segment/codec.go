package segment

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// A stored column is one zstd frame, with a checksum, that holds:
//
//	for each table with codes: table + 1, then the layout, the row count and the codes
//	0, the word count, each word's length, and the words
//
// Counts and lengths are varints. Codes are split into byte planes, as many as the largest
// needs, because the high bytes of neighbours are alike and the low ones are not.
const (
	widthBits = 0b111
	ascending = 0b1000 // the planes hold differences between rows
)

// ErrDamaged marks a stored column that does not decode.
var ErrDamaged = errors.New("damaged segment")

// Damage is ErrDamaged with the id of the part, by which it can be made again.
type Damage struct {
	Part int64
	error
}

func (d Damage) Unwrap() error { return d.error }

// Both are safe for concurrent use, and cannot fail with these options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(1<<30))
		return decoder
	})
)

// Encode gives the column as it is stored.
func (c *Column) Encode() []byte {
	var plain []byte
	for table, codes := range c.Codes {
		if codes != nil {
			plain = appendCodes(append(plain, byte(table+1)), codes)
		}
	}
	plain = binary.AppendUvarint(append(plain, 0), uint64(len(c.Words)))
	for _, word := range c.Words {
		plain = binary.AppendUvarint(plain, uint64(len(word)))
	}
	for _, word := range c.Words {
		plain = append(plain, word...)
	}
	return compressor().EncodeAll(plain, nil)
}

func appendCodes(out []byte, codes []uint32) []byte {
	steps := make([]uint32, len(codes))
	var previous, anyCode, anyStep uint32
	descents := 0
	for i, code := range codes {
		if code < previous {
			descents++
		}
		steps[i], previous = code-previous, code
		anyCode, anyStep = anyCode|code, anyStep|steps[i]
	}
	var layout byte
	if descents <= len(codes)/64 { // a rare descent wraps around, which costs only its own bytes
		layout, codes, anyCode = ascending, steps, anyStep
	}
	width := max((bits.Len32(anyCode)+7)/8, 1)
	out = binary.AppendUvarint(append(out, layout|byte(width)), uint64(len(codes)))
	for plane := range width {
		out = append(out, make([]byte, len(codes))...)
		bytes := out[len(out)-len(codes):]
		for i, code := range codes {
			bytes[i] = byte(code >> (8 * plane))
		}
	}
	return out
}

// Decode reads a stored column of a part.
func Decode(stored []byte, part *Part) (*Column, error) {
	plain, err := decompressor().DecodeAll(stored, nil)
	if err != nil {
		return nil, Damage{part.ID, fmt.Errorf("%w: %w", ErrDamaged, err)}
	}
	column, err := parse(plain, part)
	if err != nil {
		return nil, Damage{part.ID, err}
	}
	return column, nil
}

func parse(plain []byte, part *Part) (*Column, error) {
	c, in := &Column{}, reader{rest: plain}
	var stored [Tables]struct {
		planes []byte
		steps  bool
	}
	total := 0
	for table := in.number(int(Tables)); table > 0; table = in.number(int(Tables)) {
		layout, rows := in.number(ascending|4), in.number(len(plain))
		width := layout & widthBits
		planes := in.take(rows * width)
		if in.failed || width < 1 || width > 4 || rows != part.Rows[table-1] {
			return nil, ErrDamaged
		}
		stored[table-1].planes, stored[table-1].steps, total = planes, layout&ascending != 0, total+rows
	}
	c.all = make([]uint32, 0, total)
	for table, s := range stored {
		if start, end := len(c.all), len(c.all)+part.Rows[table]; len(s.planes) > 0 {
			c.all, c.Codes[table] = c.all[:end], c.all[start:end:end]
			joinPlanes(c.Codes[table], s.planes, s.steps)
		}
	}
	lengths := make([]int, in.number(len(in.rest)))
	for i := range lengths {
		lengths[i] = in.number(len(in.rest))
	}
	text := string(in.rest)
	for _, length := range lengths {
		if length > len(text) {
			return nil, ErrDamaged
		}
		c.Words, text = append(c.Words, text[:length]), text[length:]
	}
	if in.failed || text != "" {
		return nil, ErrDamaged
	}
	return c, nil
}

func joinPlanes(codes []uint32, planes []byte, steps bool) {
	// Reading fresh memory before writing it would fault each page twice.
	for i, b := range planes[:len(codes)] {
		codes[i] = uint32(b)
	}
	for shift, planes := 8, planes[len(codes):]; len(planes) > 0; shift, planes = shift+8, planes[len(codes):] {
		for i, b := range planes[:len(codes)] {
			codes[i] |= uint32(b) << (shift & 31)
		}
	}
	if steps {
		var sum uint32
		for i, step := range codes {
			sum += step
			codes[i] = sum
		}
	}
}

// reader gives zeros once it has failed, so that its user checks only now and then.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number(most int) int {
	n, size := binary.Uvarint(r.rest)
	if r.failed = r.failed || size <= 0 || n > uint64(most); r.failed {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) take(n int) []byte {
	if r.failed = r.failed || n > len(r.rest); r.failed {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}
