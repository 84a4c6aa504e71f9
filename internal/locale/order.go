package locale

import "golang.org/x/text/collate"

// Order gives a comparison of names by the language's alphabet. It is for one goroutine.
func (l *Locale) Order() func(a, b string) int { return collate.New(l.Tag).CompareString }
