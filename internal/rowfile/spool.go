package rowfile

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"os"
)

// spool keeps records on disk, so that a table that comes through a pipe can be read twice.
type spool struct{ file *os.File }

type spooled struct {
	Line  int
	Cells []string
	Fault string
}

// survey gathers the evidence of all the rows that are left, once, and has them read again afterwards.
func (t *table) survey() error {
	if t.spool != nil {
		return nil
	}
	file, err := os.CreateTemp("", "turnout-table-")
	if err == nil {
		// Where the system allows this, not even a crash leaves the file behind.
		_ = os.Remove(file.Name())
		t.spool = &spool{file}
		t.next, err = t.spool.replay(t.next, t.observe)
	}
	if err != nil {
		return unreadableError{err}
	}
	return nil
}

// replay shows all of next's records to visit, and gives a function that yields them again.
func (s *spool) replay(next func() (record, error), visit func(record)) (func() (record, error), error) {
	output := bufio.NewWriter(s.file)
	for encoder := gob.NewEncoder(output); ; {
		r, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			visit(r)
			err = encoder.Encode(spooled{r.line, r.cells, r.fault})
		}
		if err != nil {
			return nil, err
		}
	}
	if err := output.Flush(); err != nil {
		return nil, err
	}
	_, err := s.file.Seek(0, io.SeekStart)
	decoder := gob.NewDecoder(s.file)
	return func() (record, error) {
		var r spooled
		err := decoder.Decode(&r)
		return record{r.Line, r.Cells, r.Fault}, err
	}, err
}

func (s *spool) remove() {
	if s != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
