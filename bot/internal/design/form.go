package design

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// formKeys are the options that have a field of their own, between the name and the
// field for the rest. Forms that are open across an upgrade depend on this order.
var formKeys = []string{"eats", "speed", "sight"}

// Form asks for a design, for a contest or, if that is 0, for the world as it is. It starts as an earlier line.
func Form(contest uint64, line string) chat.Form {
	fields := []chat.Field{
		{Label: "Name of your species", Hint: "Fluffles"},
		{Label: "It eats: plants, animals, or a species", Hint: "plants", Value: "plants"},
		{Label: "Speed (faster costs more energy)", Hint: "1", Optional: true},
		{Label: "Sight (further costs more energy)", Hint: "2", Optional: true},
		{Label: "Anything more", Hint: "size=2 shade=40 evolves=speed", Optional: true},
	}
	if d, err := sim.ParseDesign(line); err == nil {
		fields[0].Value = d.Name
		more := &fields[len(fields)-1]
		for _, s := range d.Settings {
			if i := slices.Index(formKeys, s.Key); i >= 0 {
				fields[1+i].Value = s.Value
			} else {
				more.Value = strings.TrimSpace(more.Value + " " + s.String())
			}
		}
	}
	return chat.Form{ID: reply.ID(Verb, contest), Title: "Design a species", Fields: fields}
}

// Submit gives take the line that a filled-in form stands for. A refusal gains that line, since the
// form has closed by then.
func Submit(c *channel.Call, contest uint64, take func(line string) error) error {
	if len(c.Fields) != len(formKeys)+2 {
		return reply.ErrUnknownButton
	}
	line := c.Fields[0]
	for i, key := range formKeys {
		if value := strings.TrimSpace(c.Fields[1+i]); value != "" {
			line += fmt.Sprintf(" %s=%s", key, value)
		}
	}
	line = strings.TrimSpace(line + " " + c.Fields[len(c.Fields)-1])
	err := take(line)
	theirs, ok := errors.AsType[*sim.UserError](err)
	if _, hasButtons := errors.AsType[reply.Refusal](err); !ok || hasButtons || access.IsForMembersOnly(err) {
		return err
	}
	return reply.Refusal{
		Reason:  sim.Errorf("%s\nYour form said %s", theirs.Message, reply.LongQuote("/eco species design "+line)),
		Buttons: []chat.Button{Button(contest)},
	}
}
