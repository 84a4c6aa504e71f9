// Package spelling reads dates and numbers as people and spreadsheets write them.
// Where a text has several readings it gives them all, and leaves the choice to whoever sees the whole file.
package spelling

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Orders names the orders in which a date's numbers may stand.
var Orders = [...]string{"dmy", "mdy", "ymd"}

// The indexes of Orders.
const (
	DayFirst = iota
	MonthFirst
	YearFirst
)

// Date is a date and perhaps a time, as ISO 8601 or a Unix time, in each of the Orders. One that is impossible is empty.
type Date [len(Orders)]string

func certain(text string) Date { return Date{text, text, text} }

var (
	clockPattern = regexp.MustCompile(`(?:^|\D)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)? *(?:([ap])\.?m\b\.?)?| *([ap])\.?m\b\.?)` +
		` *(?:(?:utc|gmt)?([+-])(\d\d?):?(\d\d)?\b)?`)
	countedClock = regexp.MustCompile(`(\d+) *[시時时](?: *(\d+) *[분分])?(?: *(\d+) *[초秒])?`)
	compactISO   = regexp.MustCompile(`^\d{8}T\d{6}`)
	// aside is a weekday, or a zone's name after its offset.
	aside = regexp.MustCompile(`\((?:\pL|mon|tue|wed|thu|fri|sat|sun)\)|([+-]\d{4}) \([^)]*\)`)

	months = strings.Fields("january february march april may june july august september october november december")
	days   = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	filler = strings.Fields("t at of st nd rd th uhr 년 월 일 年 月 日 월요일 화요일 수요일 목요일 금요일 토요일 일요일")
	halves = map[string]string{"오전": "a", "午前": "a", "上午": "a", "오후": "p", "午後": "p", "下午": "p"}
	// zones leaves out the names that mean different offsets in different countries, such as CST, IST and BST.
	zones = map[string]string{
		"z": "Z", "utc": "Z", "gmt": "Z", "kst": "+09:00", "jst": "+09:00", "cet": "+01:00", "cest": "+02:00",
		"est": "-05:00", "edt": "-04:00", "pst": "-08:00", "pdt": "-07:00",
	}
)

// ReadDate gives the readings of a date, or none.
func ReadDate(text string) Date {
	if looksISO(text) {
		return certain(strings.Replace(text, " ", "T", 1))
	}
	if strings.Trim(text, "0123456789.,") == "" && strings.Count(text, ".")+strings.Count(text, ",") <= 1 {
		return certain(numericDate(strings.Replace(text, ",", ".", 1)))
	}
	if compactISO.MatchString(text) {
		return certain(text)
	}
	text = strings.ToLower(norm.NFKC.String(text))
	if strings.ContainsAny(text, "(시時时") {
		text = countedClock.ReplaceAllStringFunc(aside.ReplaceAllString(text, "$1 "), func(clock string) string {
			parts := countedClock.FindStringSubmatch(clock)
			return parts[1] + ":" + twoDigits(parts[2]) + ":" + twoDigits(parts[3])
		})
	}
	var w written
	if !w.readWords(w.cutClock(text)) {
		return Date{}
	}
	return w.readings()
}

// IsClock reports whether text is a time of day and no more.
func IsClock(text string) bool {
	var w written
	return w.readWords(w.cutClock(strings.ToLower(text))) && w.hour != "" && len(w.numbers) == 0
}

func looksISO(text string) bool {
	return len(text) >= 19 && text[4] == '-' && text[7] == '-' && text[13] == ':' && text[16] == ':' &&
		(text[10] == 'T' || text[10] == ' ') && strings.Trim(text[19:], "0123456789.Z+-:") == ""
}

// numericDate reads 20260501, a spreadsheet's count of days, or a Unix time. Since 1990 their ranges have not met.
func numericDate(text string) string {
	const layout, daysTo1970 = "20060102150405", 25569
	whole, fraction, _ := strings.Cut(text, ".")
	switch n := len(whole); {
	case n == 5:
		serial, _ := strconv.ParseFloat(text, 64)
		t := time.UnixMilli(int64(math.Round((serial - daysTo1970) * 86_400_000))).UTC()
		if len(fraction) < 8 { // too few digits to hold milliseconds
			t = t.Round(time.Second)
		}
		return t.Format(wallLayout)
	case fraction == "" && (n == 8 || n == 14 || n == 12 && text < "3"):
		if t, err := time.Parse(layout[:n], text); err == nil {
			return t.Format(wallLayout)
		}
	case n >= 9:
		return text
	}
	return ""
}

const wallLayout = "2006-01-02T15:04:05.999"

// written is a date in pieces.
type written struct {
	numbers                        []string
	month                          int // where it is named
	hour, minute, second, fraction string
	half, zone                     string
	// counted is set where a sign for "year" follows the first number.
	counted bool
}

// cutClock takes the time of day and its offset out of text.
func (w *written) cutClock(text string) string {
	at := clockPattern.FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	group := func(i int) string { return text[max(at[2*i], 0):max(at[2*i+1], 0)] }
	w.hour, w.minute, w.second, w.fraction, w.half = group(1), group(2), group(3), group(4), group(5)+group(6)
	if sign := group(7); sign != "" {
		w.zone = sign + twoDigits(group(8)) + ":" + twoDigits(group(9))
	}
	return text[:at[2]] + " " + text[at[1]:]
}

// readWords takes the numbers and words, and fails at a word that it does not know.
func (w *written) readWords(text string) bool {
	w.numbers = strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		shortens := func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) }
		switch month := slices.IndexFunc(months, shortens); {
		case month >= 0 && w.month == 0:
			w.month = month + 1
		case halves[word] != "":
			w.half = halves[word]
		case zones[word] != "":
			if w.zone == "" {
				w.zone = zones[word]
			}
		case slices.Contains(filler, word):
			w.counted = w.counted || word == "년" || word == "年"
		case !slices.ContainsFunc(days, shortens):
			return false
		}
	}
	return true
}

func (w *written) readings() (d Date) {
	n := w.numbers
	switch month := strconv.Itoa(w.month); {
	case w.month > 0 && len(n) == 2 && len(n[0]) == 4:
		return certain(w.iso(n[0], month, n[1]))
	case w.month > 0 && len(n) == 2:
		return certain(w.iso(n[1], month, n[0]))
	case w.month == 0 && len(n) == 1 && len(n[0]) == 8:
		return certain(w.iso(n[0][:4], n[0][4:6], n[0][6:]))
	case w.month > 0 || len(n) != 3:
		return d
	case len(n[0]) == 4 || w.counted:
		return certain(w.iso(n[0], n[1], n[2]))
	}
	return Date{DayFirst: w.iso(n[2], n[1], n[0]), MonthFirst: w.iso(n[2], n[0], n[1]), YearFirst: w.iso(n[0], n[1], n[2])}
}

// iso gives "" for a date or time that does not exist.
func (w *written) iso(year, month, day string) string {
	if len(year) == 2 {
		if year >= "69" {
			year = "19" + year
		} else {
			year = "20" + year
		}
	}
	hour, _ := strconv.Atoi(w.hour)
	if w.half != "" {
		if hour > 12 && w.half == "a" {
			return ""
		}
		if hour %= 12; w.half == "p" {
			hour += 12
		}
	}
	wall := year + "-" + twoDigits(month) + "-" + twoDigits(day) + "T" + twoDigits(strconv.Itoa(hour)) + ":" + twoDigits(w.minute) + ":" + twoDigits(w.second)
	if _, err := time.Parse(wallLayout, wall); err != nil {
		return ""
	}
	if w.fraction != "" {
		wall += "." + w.fraction
	}
	return wall + w.zone
}

func twoDigits(digits string) string { return "00"[min(len(digits), 2):] + digits }
