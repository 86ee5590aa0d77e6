package format

import (
	"regexp"
	"slices"
	"strings"
)

// maxPaste is longer than any chat message.
const maxPaste = 1 << 16

var (
	foldedHeader = regexp.MustCompile(`\s(?:` + headerSize + `)`)
	foldedTag    = regexp.MustCompile(` (#[A-Z]|![A-Z]|(?i:generation|dataset) )`)
)

// unfold puts back the line breaks of a text that has come on one line, as all
// of a slash command's text does on Discord. Where it cannot tell, it leaves a
// line that the format's reader will refuse.
func unfold(text string) string {
	if strings.HasPrefix(text, "[M2]") {
		return text
	}
	if at := foldedHeader.FindStringIndex(" " + text); at != nil {
		return foldedTag.ReplaceAllString(text[:at[0]], "\n$1") + "\n" + text[at[0]:]
	}
	words := strings.Split(text, " ")
	if onlyOf(words[len(words)-1], rowGlyphs) && slices.ContainsFunc(words, isRow) {
		return foldedTag.ReplaceAllString(unfoldRows(words), "\n$1")
	}
	return foldedTag.ReplaceAllString(unfoldNumbers(strings.Fields(text)), "\n$1")
}

func isRow(word string) bool { return len(word) > 1 && onlyOf(word, rowGlyphs) }

// unfoldRows gives each row of a picture a line. Two spaces between rows may be
// an empty row or nothing, so those rows stay together.
func unfoldRows(words []string) string {
	var b strings.Builder
	for i, word := range words {
		switch {
		case i == 0:
		case word != "" && onlyOf(word, rowGlyphs) && (i < 2 || words[i-1] != "" || !isRow(words[i-2])):
			b.WriteByte('\n')
		default:
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

// unfoldNumbers ends a title or a comment at the next number, and starts a
// title after a -1.
func unfoldNumbers(words []string) string {
	var b strings.Builder
	previous := ""
	for _, word := range words {
		switch {
		case previous == "":
		case isNumber(word) && !isNumber(previous), previous == "-1" && !isNumber(word) && uncommented(word) != "":
			b.WriteByte('\n')
		default:
			b.WriteByte(' ')
		}
		b.WriteString(word)
		previous = word
	}
	return b.String()
}

func isNumber(word string) bool {
	_, ok := numbers(nil, word)
	return ok || crossedSize.MatchString(word)
}
