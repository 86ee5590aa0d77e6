package sim

import (
	"strings"
	"unicode"
)

// CSVField makes users' text safe in a CSV file: one line, which no spreadsheet
// takes for a formula.
func CSVField(text string) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
	if strings.IndexAny(text, "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
