package deliver

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// MaxRoundCopies is how many of a round's messages are kept up to date.
const MaxRoundCopies = 3

// Track adds a message to the open round, in a transaction. It catches up with
// whatever happened while that message, which shows the round as shown, was on its way.
func (d *Courier) Track(id chat.ChannelID, ch *record.Channel, shown *record.Round, ref chat.MessageRef) {
	r := ch.Round
	switch {
	case ref == "":
	case r == nil || r.ID != shown.ID:
		ch.OnCommit(func() { d.edit(id, ref, chat.Message{Text: "This " + string(shown.Kind) + " has closed."}) })
	case len(r.Messages) < MaxRoundCopies:
		r.Messages = append(r.Messages, string(ref))
		if reply.EndedText(r) != reply.EndedText(shown) {
			d.Refresh(id, ch)
		}
	}
}

// Refresh brings the open round's messages up to date once a transaction commits.
// The edits are queued in the channel's turn, which keeps them in order.
func (d *Courier) Refresh(id chat.ChannelID, ch *record.Channel) {
	ch.OnCommit(func() {
		m := reply.RoundMessage(ch.Round)
		m.Interim = true
		d.EditRound(id, ch.Round, m)
	})
}

// EditRound queues an edit of each of a round's messages.
func (d *Courier) EditRound(id chat.ChannelID, r *record.Round, m chat.Message) {
	for _, ref := range r.Messages {
		d.editOfRound(id, chat.MessageRef(ref), m, r.ID)
	}
}
