package rowfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/turnout-analytics/turnout/internal/rowfile"
)

func BenchmarkWorkbook(b *testing.B) {
	const rows = 20_000
	book, at := excelize.NewFile(), time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC)
	err := book.SetSheetRow("Sheet1", "A1", &[]any{"timestamp", "event_type", "user", "url", "country", "item", "price"})
	for i := range rows {
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+2),
			&[]any{at.Add(time.Duration(i) * time.Second), "purchase", fmt.Sprint("u", i/7), fmt.Sprint("/items/", i%900), "KR", i % 900, float64(i) / 4}))
	}
	file, failure := book.WriteToBuffer()
	if err = errors.Join(err, failure); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for row, err := range rowfile.Read(bytes.NewReader(file.Bytes()), options(rowfile.Hints{}, func(string) {})) {
			if err = errors.Join(err, row.Err); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
}
