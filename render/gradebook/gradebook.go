// Package gradebook fills a class's scores into a gradebook that a teacher has
// downloaded, so that it can be imported again. It knows Canvas's gradebook, and
// Moodle's grading worksheet and gradebook. A mark is true or withheld: a cell changes
// only if it is certain whose it is, and a [Report] lists everybody else.
//
// It imports only sim.
package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"ecobot/sim"
)

// The limits of a gradebook.
const (
	MaxFile = 4 << 20 // bytes
	maxRows = 20_000
)

const byteOrderMark = "\ufeff"

// A Book is a gradebook's cells, and what has been understood of them.
type Book struct {
	rows [][]string
	layout
	roster

	// How the file was saved, so that the same program can open it again.
	preamble  string
	separator rune
	crlf      bool
}

// separatorLine is how a file may tell Excel what parts its cells.
var separatorLine = regexp.MustCompile(`^sep=.\r?\n`)

// Read reads a gradebook, as it was downloaded or as a spreadsheet saved it.
func Read(data []byte) (*Book, error) {
	if len(data) > MaxFile {
		return nil, sim.Errorf("A gradebook may be at most %d MiB. Export one section, or fewer columns.", MaxFile>>20)
	}
	// The library judges by a file's start, so it is shown the part that is not ASCII.
	accented := data[max(0, bytes.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })):]
	encoding, _, _ := charset.DetermineEncoding(accented, "")
	decoded, err := encoding.NewDecoder().Bytes(data)
	text := strings.TrimPrefix(string(decoded), byteOrderMark)
	switch {
	case err != nil || strings.Contains(text, "\x00"):
		return nil, sim.Errorf("The gradebook is not a CSV file. Download it as CSV, or save it from your spreadsheet as CSV UTF-8.")
	case strings.TrimSpace(text) == "":
		return nil, sim.Errorf("The gradebook is empty. Download it again, and keep it apart from the file that I fill in.")
	}

	b := &Book{preamble: separatorLine.FindString(text), crlf: strings.Contains(text, "\r\n")}
	isUnmarkedUTF8 := string(data) == text
	if text = text[len(b.preamble):]; !isUnmarkedUTF8 {
		b.preamble = byteOrderMark + b.preamble
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n") // Excel for the Mac ends lines so.
	}
	fault := sim.Errorf("I find no students in that file. I fill in the CSV that Canvas exports from Grades, and Moodle's grading worksheet or exported gradebook.")
	for _, b.separator = range ",;\t" {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord = b.separator, -1
		var cut error
		b.rows, cut = readRows(r)
		var found bool
		if b.layout, found = findLayout(b.rows); found && cut == nil {
			b.roster = b.listStudents()
			return b, nil
		} else if found {
			fault = cut
		}
	}
	return nil, fault
}

// readRows is [csv.Reader.ReadAll], but with an error it returns the rows before it.
func readRows(r *csv.Reader) (rows [][]string, err error) {
	for {
		row, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return rows, sim.Errorf("The gradebook is damaged or cut short (%v). Download it again.", err)
		case len(rows) == maxRows:
			return rows, sim.Errorf("A gradebook may have at most %s. Export one section at a time.", sim.Count(maxRows, "row"))
		}
		rows = append(rows, row)
	}
}

// Write writes the gradebook in UTF-8, with the separator and line ends that it came with.
func (b *Book) Write(w io.Writer) error {
	if _, err := io.WriteString(w, b.preamble); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.Comma, out.UseCRLF = b.separator, b.crlf
	return out.WriteAll(b.rows)
}

// cell returns a row's cell without the spaces round it, or "" if the row has no such cell.
func cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return strings.TrimSpace(row[column])
}
