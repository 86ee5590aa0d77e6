package question

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// askToErase offers to erase the answers to the rounds that are over. The button is bound to
// those, so that an old one cannot erase answers that have come since.
func askToErase(c *channel.Call) error {
	ch, err := command.LoadAsHost(c, errHostsRead)
	if err != nil {
		return err
	}
	last := ch.LastRound
	if ch.Round != nil {
		last--
	}
	return c.Reply(chat.Message{
		Text:    "This erases the kept answers to every round that is over, and cannot be undone. Download them first. Scores and marks stay.",
		Buttons: []chat.Button{reply.ExportAnswersButton(), reply.Button("Erase answers", clearVerb, last)},
		Private: true,
	})
}

// erase deletes the kept answers to the rounds up to the last.
func erase(c *channel.Call, last uint64) error {
	return command.Change(c, func(ch *record.Channel, who access.Actor) (chat.Message, error) {
		if !who.Host {
			return chat.Message{}, errHostsRead
		}
		answers, err := record.KeptAnswers.All(ch, "")
		erased := 0
		ch.KeptBytes = 0
		for _, a := range answers {
			if a.Round > last {
				ch.KeptBytes += a.Size()
			} else {
				record.KeptAnswers.Delete(ch, a.Key())
				erased++
			}
		}
		record.Sayings.Delete(ch, "")
		ch.AddToLog(c.Person(), "erased "+sim.Count(erased, "answer"))
		return chat.Message{Text: "Erased " + sim.Count(erased, "answer") + ".", Private: true}, err
	})
}
