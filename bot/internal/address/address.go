// Package address tells whether an ordinary chat message is for the bot, by one
// rule on every platform. It imports only bot.
package address

import (
	"slices"
	"strings"

	"ecobot/bot/chat"

	"ecobot/bot"
)

// A Message is something that a person wrote where the bot can see it.
type Message struct {
	Text     string
	Direct   bool
	HasFiles bool
}

// Read returns the request that a message makes, if it makes one. The tags are
// the ways in which the platform writes a mention of the bot.
func (m Message) Read(tags ...string) (via chat.Via, text string, ours bool) {
	text, addressed := cutAddress(m.Text, tags)
	switch {
	case addressed, m.Direct && text != "" && (!m.HasFiles || isCommand(text)):
		return chat.Mention, text, true
	default:
		return chat.Drop, "", m.HasFiles
	}
}

var greetings = []string{"", "hey", "hi", "hello", "ok", "okay", "please", "now"}

// cutAddress returns a text without its mention, and whether it speaks to the
// bot. "Nobody type @eco new life" only speaks of it.
func cutAddress(text string, tags []string) (rest string, addressed bool) {
	text = strings.TrimSpace(text)
	for _, tag := range tags {
		before, after, found := strings.Cut(text, tag)
		switch before = strings.TrimSpace(before); {
		case !found:
		case slices.Contains(greetings, strings.ToLower(strings.TrimRight(before, ",!"))):
			text, addressed = strings.TrimSpace(strings.TrimLeft(after, ",:")), true
		case after == "" && isCommand(before):
			text, addressed = before, true
		}
	}
	// Pasted from a worksheet, a slash command may arrive as plain text.
	if words := strings.Fields(text); len(words) > 1 && strings.EqualFold(words[0], "/eco") {
		text = strings.TrimSpace(text[len(words[0]):])
		addressed = addressed || isCommand(text)
	}
	return text, addressed
}

func isCommand(text string) bool {
	for word := range strings.FieldsSeq(text) {
		_, ok := Command(word)
		return ok
	}
	return false
}

// Command returns the command that a word names, in any case.
func Command(word string) (chat.Command, bool) {
	for _, c := range bot.Commands() {
		if strings.EqualFold(c.Name, word) {
			return c, true
		}
	}
	return chat.Command{}, false
}
