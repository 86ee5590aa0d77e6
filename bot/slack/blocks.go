package slack

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"
)

// A tag marks the buttons of a message that was sent through a response URL,
// for which Slack gives no id. A press brings the tag back.
type tag string

const tagPrefix = "eco:"

func newTag() tag { return tag(tagPrefix + rand.Text()) }

// ours tells a tag from an id that Slack gave to a block without one.
func (t tag) ours() bool { return strings.HasPrefix(string(t), tagPrefix) }

// blocks lays a message out. Plain text would not do: Slack splits it where it
// likes, and it has no buttons. Each button's value is the scope, since a press in a
// shared channel may arrive under the id of the other workspace.
func (s scope) blocks(m chat.Message, t tag) []slack.Block {
	var all []slack.Block
	for _, section := range sections(m.Text) {
		if m.Link != "" {
			section = strings.Replace(section, sections(m.Link)[0], "<"+escaper.Replace(m.Link)+">", 1)
		}
		// Verbatim keeps Slack from making links of names, channels and addresses.
		text := &slack.TextBlockObject{Type: slack.MarkdownType, Text: section, Verbatim: true}
		all = append(all, slack.NewSectionBlock(text, nil, nil, slack.SectionBlockOptionExpand(true)))
	}
	if !m.Deadline.IsZero() {
		all = append(all, deadline(m.Deadline))
	}
	var buttons []slack.BlockElement
	for _, b := range m.Buttons {
		label := slack.NewTextBlockObject(slack.PlainTextType, b.Label, false, false)
		buttons = append(buttons, slack.NewButtonBlockElement(string(b.ID), string(s), label))
	}
	if len(buttons) > 0 {
		all = append(all, slack.NewActionBlock(string(t), buttons...))
	}
	return all
}

// deadline is a line that each client fills in, or else shows in UTC.
func deadline(at time.Time) slack.Block {
	text := fmt.Sprintf("Deadline in your time: <!date^%d^{date_short_pretty} at {time_secs}|%s>", at.Unix(), at.UTC().Format("2 Jan 15:04:05 UTC"))
	return slack.NewContextBlock("", &slack.TextBlockObject{Type: slack.MarkdownType, Text: text, Verbatim: true})
}

// notification is the text that stands for a message where blocks are not
// shown: the start of its first line, without its code marks.
func notification(m chat.Message) string {
	const most = 300
	line, _, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(m.Text, "`", "")), "\n")
	if runes := []rune(line); len(runes) > most {
		line = string(runes[:most]) + "…"
	} else if line == "" {
		line = "…"
	}
	// It has no verbatim switch; but nobody copies from a notification.
	return strings.ReplaceAll(escaper.Replace(line), "@", "@"+shy)
}

// options spells a message for the chat methods.
func (s scope) options(m chat.Message, thread string) []slack.MsgOption {
	all := []slack.MsgOption{
		slack.MsgOptionText(notification(m), false), slack.MsgOptionBlocks(s.blocks(m, "")...),
		slack.MsgOptionParse(false), slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl(),
	}
	if thread != "" {
		all = append(all, slack.MsgOptionTS(thread))
	}
	return all
}

// webhook spells a new message for a response URL.
func (s scope) webhook(m chat.Message, thread string, t tag) *slack.WebhookMessage {
	w := &slack.WebhookMessage{
		Text: notification(m), Blocks: &slack.Blocks{BlockSet: s.blocks(m, t)}, ThreadTimestamp: thread,
		ResponseType: slack.ResponseTypeInChannel, UnfurlLinks: new(false), UnfurlMedia: new(false),
	}
	if m.Private {
		w.ResponseType = slack.ResponseTypeEphemeral
	}
	return w
}

// replacement spells a pressed message's new content for the press's URL.
func (s scope) replacement(m chat.Message, t tag) *slack.WebhookMessage {
	w := s.webhook(m, "", t)
	w.ReplaceOriginal, w.ResponseType = true, "" // who can see it never changes
	return w
}
