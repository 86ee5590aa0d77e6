package sim

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A UserError is a fault in what somebody typed or sent, or a limit that it
// passed. Its text is for them: whole sentences that say what is wrong, where,
// and what to do instead. Every other error is ours.
type UserError struct {
	Message string
	Memory  bool // the limit is [Limits.Memory], which a caller may be able to raise
	ForNow  bool // it comes of how a world stands, which a step may change
}

func (e *UserError) Error() string { return e.Message }

// Errorf returns a [UserError]. Users' own text goes through [Quote] first.
func Errorf(format string, args ...any) error {
	return &UserError{Message: fmt.Sprintf(format, args...)}
}

// ErrorForNow is [Errorf] for an edit that is sound, and that the world as it stands has no use or no room for.
func ErrorForNow(format string, args ...any) error {
	return &UserError{Message: fmt.Sprintf(format, args...), ForNow: true}
}

// Quote makes users' text safe to show in a sentence: one short line in a code
// span, which it cannot end, and in which no markup, link or mention is live.
func Quote(text string) string {
	const most = 60
	var kept []rune
	for _, r := range strings.TrimSpace(text) {
		if len(kept) == most {
			kept[most-1] = '…'
			break
		}
		switch {
		case r == '`':
			r = '\''
		case r == '\\': // would escape the closing backtick in some clients
			r = '＼'
		case unicode.IsSpace(r):
			r = ' '
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		}
		kept = append(kept, r)
	}
	if len(kept) == 0 {
		return "` `"
	}
	return "`" + string(kept) + "`"
}

// Commas writes a number for a sentence: 1,234,567.
func Commas(n int64) string {
	s := strconv.FormatInt(n, 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count writes a number with a regular noun: "1 vote", "1,024 guesses".
func Count[N ~int | ~int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Commas(int64(n)) + " " + noun
}

// DidYouMean returns " Did you mean `step`?" for the name that typed nearly
// is, or "" if it is near none.
func DidYouMean(typed string, names []string) string {
	best, least := "", min(len(typed)/3, 2)+1
	for _, name := range names {
		if len(typed) > len(name)+2 {
			continue
		}
		d := distance(typed, name)
		if len(typed) >= 3 && strings.HasPrefix(name, typed) {
			d = min(d, 1)
		}
		if d < least {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return " Did you mean `" + best + "`?"
}

// distance counts the slips of a thumb between two words: a letter added,
// dropped, changed, or swapped with the next.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
