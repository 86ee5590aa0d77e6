package room

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

func askToForget(ch *record.Channel, opening string) error {
	return reply.Refusal{
		Reason:  sim.Errorf("%sThis erases the channel's worlds, undo history, uploads, log, scores, homeworks, marks and named hosts, and ends any open round, play and link to the screen. It cannot be undone: `/eco export world` saves the world first, and `/eco export marks` the marks. Press the button to go ahead.", opening),
		Buttons: []chat.Button{reply.Button("Forget everything", forgetVerb, ch.Revision)},
	}
}

// forget erases the channel, if it is still as it was when the host was asked.
func forget(c *channel.Call, courier *deliver.Courier, revision uint64) error {
	return runRoom(c, func(ch *record.Channel, _ access.Actor) (string, error) {
		switch {
		case ch.UnchangedSince(revision):
		case ch.LogLines == 0:
			return "", sim.Errorf("It has all been erased already. %s starts afresh.", channel.StartCommand())
		default:
			return "", askToForget(ch, "The world has changed since you asked, so nothing was erased. ")
		}
		if open := ch.Round; open != nil {
			ch.OnCommit(func() { courier.EditRound(c.Channel, open, chat.Message{Text: reply.EndedText(open)}) })
		}
		ch.Forget()
		return "This channel's worlds, names, scores and marks are erased. " + channel.StartCommand() + " starts afresh.", nil
	})
}
