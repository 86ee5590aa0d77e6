package species

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// formKeys are the options that have a field of their own, between the name and the
// field for the rest. Forms that are open across an upgrade depend on this order.
var formKeys = []string{"eats", "speed", "sight"}

// OpenForm answers a Design button with the form, filled in with the person's last
// design. Contest is the round that the button was on, or 0.
func OpenForm(c *channel.Call, contest uint64) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	var last string
	switch r := ch.Round; {
	case r != nil && r.Contest != nil:
		contest = r.ID
		entry, err := ch.AnswerOf(string(c.User.ID))
		if err != nil {
			return err
		}
		last = entry.Design
	case contest != 0:
		return round.Closed(r)
	case access.Check(ch, access.Actor{}, access.ToRelease) != nil:
		// A form must open at once, so the platform is asked about hosts only if that matters.
		if err := access.Check(ch, c.Actor(ch), access.ToRelease); err != nil {
			return err
		}
	}
	released, err := ch.LastRelease(string(c.User.ID))
	if err != nil {
		return err
	}
	return c.OpenForm(form(contest, cmp.Or(last, released.Design)), "Type your design, as in "+reply.DesignExample+".")
}

func form(contest uint64, line string) chat.Form {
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
	return chat.Form{ID: reply.ID(reply.DesignVerb, contest), Title: "Design a species", Fields: fields}
}

// Submit takes a form that has been filled in. One from a contest counts only in that contest.
func Submit(c *channel.Call, rounds *round.Rounds, contest uint64) error {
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
	if contest == 0 {
		return withLine(design(c, rounds, line), line, contest)
	}
	d, err := parseDesign(line)
	if err == nil {
		err = rounds.Enter(c, contest, d)
	}
	return withLine(err, line, contest)
}

// withLine adds to a refusal what the form held, since the form has closed by then.
func withLine(err error, line string, contest uint64) error {
	theirs, ok := errors.AsType[*sim.UserError](err)
	if _, hasButtons := errors.AsType[reply.Refusal](err); !ok || hasButtons || access.IsForMembersOnly(err) {
		return err
	}
	return reply.Refusal{
		Reason:  sim.Errorf("%s\nYour form said %s", theirs.Message, reply.LongQuote("/eco species design "+line)),
		Buttons: []chat.Button{reply.DesignButton(contest)},
	}
}
