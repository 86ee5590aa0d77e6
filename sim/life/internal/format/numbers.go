package format

import (
	"strings"
	"unicode"
)

// numbers appends the whole numbers in text, and reports whether it holds
// nothing else but the punctuation that people and spreadsheets put round them.
func numbers(found []int64, text string) ([]int64, bool) {
	for field := range strings.FieldsFuncSeq(text, separates) {
		digits := strings.TrimLeftFunc(field, isSign)
		sign := field[:len(field)-len(digits)]
		digits, fraction, _ := strings.Cut(digits, ".")
		if digits == "" || !onlyOf(digits, "0123456789") || !onlyOf(fraction, "0") || len(fraction) > 2 || // 1.000 may be a thousand
			len([]rune(sign)) > 1 {
			return found, false
		}
		n := clamped(digits)
		if sign != "" && sign != "+" {
			n = -n
		}
		found = append(found, n)
	}
	return found, true
}

// isSign takes any dash for a minus, since word processors put in their own.
func isSign(r rune) bool {
	return r == '-' || r == '+' || r == '−' || r > unicode.MaxASCII && unicode.Is(unicode.Pd, r)
}

func separates(r rune) bool {
	switch r {
	case ',', ';', '|', '(', ')', '[', ']', '{', '}', '"':
		return true
	case '\u200b', '\ufeff', '\x1a': // invisible: from web pages, joined files and DOS
		return true
	}
	return unicode.IsSpace(r)
}

// uncommented returns a line of numbers without its comment.
func uncommented(text string) string {
	for _, mark := range []string{"#", "//", "/*"} {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}
