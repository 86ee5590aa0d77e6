package lesson

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
)

// prompt privately shows a host where the lesson stands, with a last line that may be empty.
func prompt(c *channel.Call, advice string) error {
	ch, l, err := load(c)
	if err != nil {
		return err
	}
	if !l.IsRunning(ch.Round) {
		return c.Reply(ending(ch))
	}
	m := chat.Message{Buttons: []chat.Button{reply.Button("Next", nextVerb, l.Mark)}, Private: true}
	var lines []string
	switch {
	case c.PublicOnly:
		lines = []string{"Everybody can see this, so the notes are left out. A host presses Notes to read them, or Next to go on."}
		m.Buttons = append(m.Buttons, reply.Button("Notes", command.Types("lesson").Verb))
	case l.Awaits(ch.Round):
		lines = []string{fmt.Sprintf("Once the class has answered, Next closes the %s. If that has closed by itself, Next goes on.", ch.Round.Kind)}
		if l.Done < len(l.Steps) {
			lines = append(lines, fmt.Sprintf("Step %d is %s", l.Done+1, reply.LongQuote("/eco "+l.Steps[l.Done].Command)))
		}
	default:
		lines = describeNext(l)
	}
	m.Text = strings.TrimSpace(strings.Join(append(lines, advice), "\n"))
	return c.Reply(m)
}

func describeNext(l record.Lesson) (lines []string) {
	if l.Done == 0 {
		lines = slices.Clone(l.Opening.Notes)
	}
	step := l.Steps[l.Done]
	lines = append(lines, fmt.Sprintf("Next is step %d of %d: %s", l.Done+1, len(l.Steps), reply.LongQuote("/eco "+step.Command)))
	for _, said := range step.Said {
		lines = append(lines, "To the class: "+said)
	}
	return append(lines, step.Notes...)
}

func ending(ch *record.Channel) chat.Message {
	m := chat.Message{Text: "The lesson is over. `/eco lesson list` offers others.", Private: true}
	if ch.KeptBytes > 0 {
		m.Text += " Download answers gives you what each student wrote, as `/eco export answers` does."
		m.Buttons = []chat.Button{reply.ExportAnswersButton()}
	}
	return m
}
