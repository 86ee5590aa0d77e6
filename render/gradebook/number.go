package gradebook

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// number has at most two decimals, unless they end in zeros as Moodle's five do, since
// "1,000" may be a thousand or one.
var number = regexp.MustCompile(`^\d{1,6}(?:[.,](?:\d\d?|\d\d000))?$`)

func isNumber(text string) bool { return number.MatchString(text) }

// parseNumber reads a number with a decimal point or comma.
func parseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && isNumber(text)
}

// savedID matches an id that a spreadsheet has taken for a quantity: "12.0", "12,00" or "1,234,567.00".
var savedID = regexp.MustCompile(`^(\d+|\d{1,3}(?:[., \x{a0}\x{202f}']\d{3})+)(?:[.,]00?)?$`)

// unformatted returns an id as its LMS wrote it.
func unformatted(id string) string {
	if m := savedID.FindStringSubmatch(id); m != nil {
		return strings.Join(strings.FieldsFunc(m[1], func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	return id
}

// isUngraded reports whether a cell is empty, which Moodle writes as a dash.
func isUngraded(text string) bool { return text == "" || text == "-" }

func isGrade(text string) bool { return isUngraded(text) || strings.Trim(text, "0123456789.,") == "" }

// FormatScore writes a share from 0 to 1 for a table: 1, 0.5 or 0.6667.
func FormatScore(score float64) string { return formatRounded(score, 1e4) }

func formatPoints(points float64) string { return formatRounded(points, 1e2) }

func formatRounded(n, parts float64) string {
	return strconv.FormatFloat(math.Round(n*parts)/parts, 'f', -1, 64)
}

// decimalMark is that of the gradebook's own numbers. Where none has decimals, semicolons
// between the cells show a language that writes a comma.
func (b *Book) decimalMark() string {
	for _, row := range b.rows[b.header+1:] {
		for c := range row {
			if text := cell(row, c); strings.ContainsAny(text, ".,") && isNumber(text) {
				return strings.Trim(text, "0123456789")
			}
		}
	}
	if b.separator == ';' {
		return ","
	}
	return "."
}
