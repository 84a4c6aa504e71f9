package tablefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"
)

const (
	// groupRows bound what a writer holds, compressed, before any of it is written.
	groupRows = 128 << 10
	// batchRows are handed to the library at a time.
	batchRows = 256
)

// orderedGroup keeps its columns' order, where parquet.Group would sort them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func schemaOf(columns []Column) *parquet.Schema {
	nodes := [...]parquet.Node{
		Text: parquet.Encoded(parquet.String(), &parquet.RLEDictionary), Object: parquet.Encoded(parquet.JSON(), &parquet.RLEDictionary),
		Integer: parquet.Int(64), Boolean: parquet.Leaf(parquet.BooleanType), Instant: parquet.Timestamp(parquet.Millisecond), Date: parquet.Date(),
	}
	group := orderedGroup{Group: parquet.Group{}}
	for _, c := range columns {
		group.Group[c.Name] = parquet.Optional(nodes[c.Kind])
		group.fields = append(group.fields, parquet.Group{c.Name: group.Group[c.Name]}.Fields()...)
	}
	return parquet.NewSchema("turnout", group)
}

type parquetWriter struct {
	columns []Column
	writer  *parquet.GenericWriter[any]
	// The rows that wait are slices of values, whose texts are slices of texts.
	rows   []parquet.Row
	values []parquet.Value
	texts  []byte
}

func newParquetWriter(columns []Column) *parquetWriter {
	return &parquetWriter{columns: columns, writer: parquet.NewGenericWriter[any](io.Discard, schemaOf(columns),
		parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(groupRows), parquet.DataPageVersion(1))}
}

func (w *parquetWriter) Begin(file io.Writer) error {
	w.writer.Reset(file)
	return nil
}

func (w *parquetWriter) Write(row []Cell) error {
	for i, cell := range row {
		var value parquet.Value
		defined := 1
		switch kind := w.columns[i].Kind; {
		case !cell.Given:
			defined = 0
		case kind <= Object:
			w.texts = append(w.texts, cell.Text...)
			value = parquet.ByteArrayValue(w.texts[len(w.texts)-len(cell.Text):])
		case kind == Boolean:
			value = parquet.BooleanValue(cell.Number != 0)
		case kind == Date:
			value = parquet.Int32Value(int32(cell.Number))
		default:
			value = parquet.Int64Value(cell.Number)
		}
		w.values = append(w.values, value.Level(0, defined, i))
	}
	if w.rows = append(w.rows, w.values[len(w.values)-len(row):]); len(w.rows) < batchRows {
		return nil
	}
	return w.flush()
}

func (w *parquetWriter) flush() error {
	_, err := w.writer.WriteRows(w.rows)
	w.rows, w.values, w.texts = w.rows[:0], w.values[:0], w.texts[:0]
	return err
}

func (w *parquetWriter) End() error {
	if err := w.flush(); err != nil {
		return err
	}
	return w.writer.Close()
}

// readParquet copies its input to a file first, since Parquet is read from the end.
func readParquet(input io.Reader, columns []Column, visit Visitor) error {
	spool, err := os.CreateTemp("", "turnout-*.parquet")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	size, err := io.Copy(spool, input)
	if err != nil {
		return err
	}
	var reader *parquet.GenericReader[any]
	isOwn := false
	err = guarded(func() error {
		file, err := parquet.OpenFile(spool, size)
		if err == nil {
			reader, isOwn = parquet.NewGenericReader[any](file), isAsWritten(file, columns)
		}
		return err
	})
	if err != nil {
		return err
	}
	defer reader.Close()
	if !isOwn {
		return errors.New("only Parquet that Turnout has exported can be read; convert any other to CSV or JSON Lines")
	}
	return eachParquetRow(reader, columns, visit)
}

// isAsWritten also checks the codec, since the library's LZ4 takes all memory when it is given anything else.
func isAsWritten(file *parquet.File, columns []Column) bool {
	for _, group := range file.Metadata().RowGroups {
		for _, chunk := range group.Columns {
			if chunk.MetaData.Codec != parquet.Zstd.CompressionCodec() {
				return false
			}
		}
	}
	return slices.EqualFunc(file.Schema().Fields(), schemaOf(columns).Fields(), func(a, b parquet.Field) bool {
		return a.Name() == b.Name() && parquet.EqualNodes(a, b)
	})
}

// guarded calls the library, which panics at some damage to a file. An upload must not end the server.
func guarded(call func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
		if err != nil {
			err = fmt.Errorf("the Parquet file is cut short or damaged: %w", err)
		}
	}()
	return call()
}

func eachParquetRow(reader *parquet.GenericReader[any], columns []Column, visit Visitor) error {
	batch, row := make([]parquet.Row, batchRows), make([]Cell, len(columns))
	for number := 0; ; {
		var n int
		failure := guarded(func() (err error) { n, err = reader.ReadRows(batch); return err })
		for _, values := range batch[:n] {
			if len(values) != len(row) {
				return ErrChanged
			}
			for i, value := range values {
				switch {
				case value.IsNull():
					row[i] = Cell{}
				case columns[i].Kind <= Object:
					row[i] = TextCell(string(value.ByteArray()))
				default:
					row[i] = NumberCell(value.Int64())
				}
			}
			number++
			if err := visit(number, row); err != nil {
				return err
			}
		}
		if errors.Is(failure, io.EOF) && int64(number) == reader.NumRows() {
			return nil
		}
		if failure != nil {
			return failure
		}
	}
}
