// Package reply turns what the bot has to say into messages that fit a platform:
// boards, rounds, lists, refusals and their buttons. It sends and stores nothing.
package reply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// Span writes a length of time, to the nearest of a unit that suits it.
func Span(d time.Duration) string {
	switch day := 24 * time.Hour; {
	case d < time.Second:
		return "1 s"
	case d < 100*time.Second:
		return fmt.Sprintf("%d s", d.Round(time.Second)/time.Second)
	case d < 100*time.Minute:
		return fmt.Sprintf("%d min", d.Round(time.Minute)/time.Minute)
	case d < 2*day:
		return fmt.Sprintf("%d h", d.Round(time.Hour)/time.Hour)
	default:
		return fmt.Sprintf("%d days", d.Round(day)/day)
	}
}

// Clip makes text one printable line of at most n code points.
func Clip(text string, n int) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}), " "))
	if len(runes) > n {
		runes = append(runes[:n-1], '…')
	}
	return string(runes)
}

// LongQuote is [sim.Quote] for users' text that must be read or copied whole.
func LongQuote(text string) string {
	const longest, piece = chat.MaxParagraph, 50
	var b strings.Builder
	for part := range slices.Chunk([]rune(Clip(text, longest)), piece) {
		// The dots keep Quote from trimming a space at either end of a piece.
		quoted := sim.Quote("." + string(part) + ".")
		b.WriteString(quoted[len("`.") : len(quoted)-len(".`")])
	}
	return "`" + cmp.Or(b.String(), " ") + "`"
}

// Capitalised puts a text's first letter in upper case.
func Capitalised(text string) string {
	r, n := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(r)) + text[n:]
}

// NameOf names a person without pinging them.
func NameOf(p record.Person) string {
	if p.ID == "" {
		return "the class"
	}
	return sim.Quote(p.Called())
}

// Fenced puts our own text in a code block.
func Fenced(text string) string { return "```\n" + strings.TrimSuffix(text, "\n") + "\n```" }
