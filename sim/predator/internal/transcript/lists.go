package transcript

import (
	"bytes"
	"slices"
	"strings"
)

// evenOutLists undoes what numpy and Python do to the rows of a list of lists. Each of
// these would put some rows out of line with the others, and make a right program look wrong.
func evenOutLists(lines [][]byte) {
	for i, line := range lines {
		if i+1 < len(lines) && isWrapped(line, lines[i+1]) { // An empty line keeps the others' numbers.
			line, lines[i+1] = slices.Concat(line, []byte(" "), bytes.TrimLeft(lines[i+1], " ")), nil
		}
		lines[i] = withOneCharacterEach(withoutOuterList(line))
	}
}

// startsListOfRows reports whether a text's first line holds all the rows of a board, as a list of lists.
func startsListOfRows(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return strings.Contains(line, "[[") && strings.Count(line, "], [")+strings.Count(line, "],[") >= MinSide-1
}

// isWrapped reports whether a list opens on a line and closes on the next.
func isWrapped(line, next []byte) bool {
	return bytes.LastIndexByte(line, '[') > bytes.LastIndexByte(line, ']') && len(line)+len(next) < maxWidth &&
		bytes.IndexByte(next, ']') >= 0 && bytes.IndexByte(next, '[') < 0
}

func withoutOuterList(line []byte) []byte {
	for i := range bytes.Index(line, []byte("[[")) + 1 {
		line[i] = ' '
	}
	if end := bytes.Index(line, []byte("]]")); end >= 0 {
		return line[:end+1]
	}
	if bytes.HasSuffix(line, []byte("],")) {
		return line[:len(line)-1]
	}
	return line
}

// withOneCharacterEach leaves only the sign of each -1 in a row of spaced numbers.
func withOneCharacterEach(line []byte) []byte {
	minusOne := []byte("-1")
	if n := bytes.Count(line, minusOne); n == 0 || n != bytes.Count(line, minusOne[:1]) ||
		bytes.IndexByte(bytes.TrimSpace(line), ' ') < 0 || len(bytes.Trim(line, "01-.,[] ")) > 0 {
		return line
	}
	return bytes.ReplaceAll(line, minusOne, []byte(" -"))
}
