package slack

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/bot/chat"
)

var (
	controlSequence = regexp.MustCompile(`<([^<>|]*)(?:\|([^<>]*))?>`)
	userMention     = regexp.MustCompile(`^<@([UW][A-Z0-9]+)>$`)
	unescaper       = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
)

// asTyped undoes what Slack does to a person's text. A mention of a user stays,
// as the one word <@ID>.
func asTyped(text string) string {
	return unescaper.Replace(controlSequence.ReplaceAllStringFunc(text, func(sequence string) string {
		target, label, _ := strings.Cut(sequence[1:len(sequence)-1], "|")
		switch {
		case strings.HasPrefix(target, "@"):
			return "<" + target + ">"
		case strings.HasPrefix(target, "#"):
			return "#" + cmp.Or(label, target[1:])
		case strings.HasPrefix(target, "!"):
			return "@" + strings.TrimPrefix(cmp.Or(label, target[1:]), "@")
		}
		return cmp.Or(label, target)
	}))
}

func mentionedUser(word string) (chat.UserID, bool) {
	match := userMention.FindStringSubmatch(word)
	if match == nil {
		return "", false
	}
	return chat.UserID(match[1]), true
}

const (
	fence        = "```"
	sectionLimit = 3000
	shy          = "\u00ad" // a soft hyphen
)

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// startsStyle says whether a sign outside code might start a quotation, or bold,
// italic or struck text. mrkdwn has no escape for those, but they must be at the
// edge of a word, which invisible soft hyphens keep them from. Slack does not
// document that, and the hyphens are copied with the text, so they go only where
// a style would otherwise swallow the signs: never in code, and never in a word.
func startsStyle(before string, sign rune, after string) bool {
	if sign == '>' {
		return strings.TrimSpace(before) == ""
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	return strings.ContainsRune("*_~", sign) && !unicode.IsLetter(previous) && !unicode.IsDigit(previous) && strings.ContainsRune(after, sign)
}

// sections turns the bot's text into mrkdwn in which only code is live, in pieces
// that each fit a section and close their own fences.
func sections(text string) []string {
	var (
		all    []string
		lines  []string // of the section being filled
		length int
		fenced bool
	)
	const room = sectionLimit - 2*len("\n"+fence)
	for line := range strings.SplitSeq(text, "\n") {
		isFence := strings.HasPrefix(line, fence)
		for _, piece := range escapeLine(line, fenced || isFence, room) {
			n := utf8.RuneCountInString(piece) + 1
			// The room left over always holds a closing fence.
			if closes := isFence && fenced; length+n > room+1 && !closes {
				all, lines, length = cutSection(all, lines, fenced)
			}
			lines, length = append(lines, piece), length+n
		}
		fenced = fenced != isFence
	}
	all, _, _ = cutSection(all, lines, fenced)
	return all
}

// cutSection adds lines to all as a section, and returns the start of the next.
func cutSection(all, lines []string, fenced bool) (_, next []string, length int) {
	if fenced {
		next = []string{fence}
		if last := len(lines) - 1; lines[last] == fence {
			lines = lines[:last] // it has only just opened
		} else {
			lines = append(lines, fence)
		}
	}
	if section := strings.Join(lines, "\n"); strings.TrimSpace(section) != "" {
		all = append(all, section)
	}
	return all, next, 0
}

// escapeLine escapes a line, in pieces of at most room characters. A code span
// that is cut is closed and opened again.
func escapeLine(line string, fenced bool, room int) (pieces []string) {
	const longestEscape = len("-&gt;-``")
	var piece strings.Builder
	length, inSpan := 0, false
	for i, r := range line {
		if r == '`' && !fenced {
			inSpan = !inSpan && strings.Contains(line[i+1:], "`")
		} else if length > room-longestEscape {
			tick := ""
			if inSpan {
				tick = "`"
			}
			pieces = append(pieces, piece.String()+tick)
			piece.Reset()
			piece.WriteString(tick)
			length = len(tick)
		}
		escaped := escaper.Replace(string(r))
		if !fenced && !inSpan && startsStyle(line[:i], r, line[i+1:]) {
			escaped = shy + escaped + shy
		}
		piece.WriteString(escaped)
		length += utf8.RuneCountInString(escaped)
	}
	return append(pieces, piece.String())
}
