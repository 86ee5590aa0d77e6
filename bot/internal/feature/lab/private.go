package lab

import (
	"cmp"
	"fmt"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

var errPublic = sim.Errorf("Everybody can see the reply to a mention. Use the lab's button or the slash command, which are private.")

// deal privately shows a person their part in a lab, or in whichever is open if the round is 0.
func deal(c *channel.Call, id uint64) error {
	if c.Private = true; c.PublicOnly {
		return errPublic
	}
	return c.ReplyWith(work.Look, func() (chat.Message, error) {
		ch, err := c.Load()
		if err != nil {
			return chat.Message{}, err
		}
		if id != 0 && (ch.Round == nil || ch.Round.ID != id) {
			return chat.Message{}, round.Closed(ch.Round)
		}
		for _, l := range labs {
			if m, err := l.dealTo(c, ch); err != nil || m.Text != "" {
				return m, err
			}
		}
		return chat.Message{}, sim.Errorf("No lab is open. `/eco lab result` says how you did in your last.")
	})
}

// dealTo returns no text if the open round is of another kind.
func (l *lab[S, A]) dealTo(c *channel.Call, ch *record.Channel) (m chat.Message, err error) {
	r, ok := l.Read(ch.Round)
	switch {
	case !ok:
		return m, nil
	case l.deal == nil:
		return asItStands(r.Round), nil
	}
	s, err := channel.OwnScene(c.Job, ch)
	if err != nil {
		return m, err
	}
	return l.deal(s.World.(sim.Catchable), r, string(c.User.ID))
}

// asItStands is what to deal in a round that is the same for everybody.
func asItStands(r *record.Round) chat.Message {
	return chat.Message{Text: r.View.Title + "\n" + r.View.Instruction, Buttons: r.View.Buttons}
}

// A note is a person's result in the last lab that they took part in.
type note struct {
	record.Person
	Text  string `json:"text"`
	Lab   uint64 `json:"lab,omitempty"` // the secret of the harvest that Total is of
	Total int    `json:"total,omitempty"`
}

var notes = record.PerPerson[note]("lab/")

func keepNote(ch *record.Channel, p record.Person, format string, args ...any) {
	notes.Put(ch, p.ID, note{Person: p, Text: fmt.Sprintf(format, args...)})
}

func tellResult(c *channel.Call) error {
	if c.Private = true; c.PublicOnly {
		return errPublic
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	n, err := notes.Get(ch, string(c.User.ID))
	if err != nil {
		return err
	}
	return c.Say("%s", cmp.Or(n.Text, "You have no result yet. You get one when a lab that you have answered closes."))
}
