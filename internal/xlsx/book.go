// Package xlsx streams the values of a workbook's cells as text (ECMA-376 part 1, section 18).
//
// Spreadsheet libraries give either a cell's look, which hides digits, or a bare number that may be a date. Their
// streaming readers also take a damaged sheet for a short one, and a merged or uncalculated cell for an empty one.
package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// Limits on the unzipped sizes of a workbook's parts. Only a sheet is not held in memory.
const (
	maxListBytes  = 32 << 20
	maxTextsBytes = 1 << 30
	maxSheetBytes = 4 << 30
)

// ErrOtherArchive marks a zip archive that is no workbook.
var ErrOtherArchive = errors.New("the file is a zip archive, not an xlsx workbook; unpack it first")

// Sheet is one of a workbook's sheets.
type Sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
}

// Hidden reports whether a spreadsheet does not show the sheet.
func (s Sheet) Hidden() bool { return s.State == "hidden" || s.State == "veryHidden" }

// Book is an open workbook.
type Book struct {
	Sheets []Sheet

	parts map[string]*zip.File // by name in lower case
	links links
	// texts are those that cells share, and formats are by the cells' styles.
	texts   []string
	formats []format
	// from1904 is set where dates count from that year, and stale where formulas are yet to be calculated.
	from1904, stale bool
}

// links has the parts that one part refers to, both by id and by the last word of their type.
type links map[string]string

// Open reads all of a workbook but its sheets.
func Open(file []byte) (*Book, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	b := &Book{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		b.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if b.parts["_rels/.rels"] == nil {
		return nil, ErrOtherArchive
	}
	root, err := b.linksOf("")
	if err != nil {
		return nil, err
	}
	if err := b.readWorkbook(root["officeDocument"]); err != nil {
		return nil, err
	}
	if err := b.readFormats(); err != nil {
		return nil, err
	}
	return b, b.readTexts()
}

func (b *Book) open(name string, limit uint64) (io.ReadCloser, error) {
	switch part := b.parts[strings.ToLower(name)]; {
	case part == nil:
		return nil, fmt.Errorf("its part %q is missing", name)
	case part.UncompressedSize64 > limit: // package zip holds the part to that size
		return nil, fmt.Errorf("its part %q has more than %d MB unzipped; save it as CSV", name, limit>>20)
	default:
		return part.Open()
	}
}

func (b *Book) decode(name string, into any) error {
	part, err := b.open(name, maxListBytes)
	if err != nil {
		return err
	}
	defer part.Close()
	if err = xml.NewDecoder(part).Decode(into); errors.Is(err, io.EOF) {
		return fmt.Errorf("its part %q is empty", name)
	}
	return err
}

func (b *Book) linksOf(name string) (links, error) {
	var list struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	folder, base := path.Split(name)
	found, err := links{}, b.decode(folder+"_rels/"+base+".rels", &list)
	for _, link := range list.Relationship {
		target, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			target = path.Join(folder, target)
		}
		found["#"+link.ID], found[path.Base(link.Type)] = target, target
	}
	return found, err
}

func (b *Book) readWorkbook(name string) (err error) {
	var workbook struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []Sheet `xml:"sheets>sheet"`
	}
	if err := b.decode(name, &workbook); err != nil {
		return err
	}
	if len(workbook.Sheets) == 0 {
		return errors.New("it has no sheet")
	}
	b.Sheets, b.from1904, b.stale = workbook.Sheets, workbook.Properties.From1904, workbook.Calculation.OnLoad
	b.links, err = b.linksOf(name)
	return err
}

func (b *Book) readTexts() error {
	name := b.links["sharedStrings"]
	if name == "" {
		return nil
	}
	part, err := b.open(name, maxTextsBytes)
	if err != nil {
		return err
	}
	defer part.Close()
	for in := newScanner(part); ; {
		if _, err := in.seek("si", "sst"); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		shared, err := in.content("si")
		if err != nil {
			return err
		}
		b.texts = append(b.texts, unescape(shared.text))
	}
}
