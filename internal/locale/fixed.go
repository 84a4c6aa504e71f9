package locale

import (
	"math"

	"golang.org/x/text/number"
)

// Fixed writes a number to two decimals, so that a column of them lines up.
func (l *Locale) Fixed(n float64) string {
	if math.IsNaN(n) {
		return Missing
	}
	return l.printer.Sprint(number.Decimal(n, number.Scale(2)))
}
