package xlsx

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// format is what a number format says of a value's meaning, as against its look.
type format struct {
	isTime, isElapsed bool
	// digits is the width of a code that is shown with leading zeros.
	digits int
}

var (
	elapsedUnit = regexp.MustCompile(`\[(?:h+|m+|s+)\]`)
	// ornaments are literals, colours, conditions and locales, and the zeros that show fractions of a second.
	ornaments = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(s)[.,]0+`)
)

func formatOf(code string) format {
	code = strings.ToLower(code)
	bare := ornaments.ReplaceAllString(code, "$1")
	switch {
	case elapsedUnit.MatchString(code):
		return format{isElapsed: true}
	case strings.Trim(bare, "0- ") == "":
		return format{digits: strings.Count(bare, "0")}
	}
	return format{isTime: strings.ContainsAny(bare, "ymdhs") && !strings.ContainsAny(bare, "0#?")}
}

// builtIn gives a format that a workbook need not define. See 18.8.30, which also has those of Chinese, Japanese, Korean and Thai.
func builtIn(id int) format {
	return format{
		isElapsed: id == 46 || id == 79,
		isTime:    id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58 || id >= 71 && id <= 81,
	}
}

func (b *Book) readFormats() error {
	type numbered struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Defined []numbered `xml:"numFmts>numFmt"`
		Used    []numbered `xml:"cellXfs>xf"`
	}
	if name := b.links["styles"]; name != "" {
		if err := b.decode(name, &styles); err != nil {
			return err
		}
	}
	defined := map[int]format{}
	for _, f := range styles.Defined {
		defined[f.ID] = formatOf(f.Code)
	}
	for _, style := range styles.Used {
		f, isDefined := defined[style.ID]
		if !isDefined {
			f = builtIn(style.ID)
		}
		b.formats = append(b.formats, f)
	}
	return nil
}

// A date is a count of days.
const (
	dayMillis  = 86_400_000
	daysTo1904 = 1462
	daysTo1970 = 25_569
	mostDays   = 2_958_465 // the end of 9999
)

// number writes a numeric cell whole, whatever its format hides.
func (b *Book) number(stored string, f format) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	if (f.isTime || f.isElapsed) && n >= 0 && n <= mostDays {
		return b.timeOf(n, f.isElapsed)
	}
	if strings.ContainsAny(stored, ".eE") {
		// A spreadsheet keeps 15 digits, and stores 1.1 as 1.1000000000000001.
		stored = strconv.FormatFloat(n, 'g', 15, 64)
		if n, _ = strconv.ParseFloat(stored, 64); math.Abs(n) < 1e21 && math.Abs(n) > 1e-21 {
			stored = strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	if missing := f.digits - len(stored); missing > 0 && strings.Trim(stored, "0123456789") == "" {
		return strings.Repeat("0", missing) + stored
	}
	return stored
}

func (b *Book) timeOf(days float64, isElapsed bool) string {
	if isElapsed || days < 1 {
		ms := int64(math.Round(days * dayMillis))
		return fmt.Sprintf("%02d%s", ms/3_600_000, time.UnixMilli(ms).UTC().Format(":04:05.999"))
	}
	if b.from1904 {
		days += daysTo1904
	}
	return time.UnixMilli(int64(math.Round((days - daysTo1970) * dayMillis))).UTC().Format("2006-01-02 15:04:05.000")
}
