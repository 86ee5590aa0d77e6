package room

import (
	"cmp"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// The verbs of the buttons that erase. Each is bound to the channel's count of requests, so that
// it cannot erase anything that has been stored since its host was asked.
const (
	forgetVerb reply.Verb = "forget" // revision, requests
	eraseVerb  reply.Verb = "erase"  // requests
)

// erasing is the person whom a host was last asked about, since a button holds only numbers.
var erasing = record.Mentioning("erasing", func(_ string, p *record.Person, user string) record.Fate {
	if p.ID == user {
		return record.Erased
	}
	return record.Kept
})

const somethingChanged = "Something has changed here since you were asked, so nothing was erased. "

// askToForget offers a button for the request with that number.
func askToForget(ch *record.Channel, request uint64, opening string) error {
	return reply.Refusal{
		Reason:  sim.Errorf("%sThis erases the channel's worlds, undo history, uploads, log, scores, answers, homeworks, marks and named hosts, and ends any open round, play and link to the screen. It cannot be undone: `/eco export world` saves the world first, and `/eco export marks` the marks. Press the button to go ahead.", opening),
		Buttons: []chat.Button{reply.Button("Forget everything", forgetVerb, ch.Revision, request)},
	}
}

// forget erases the channel, if it is still as it was when the host was asked.
func forget(c *channel.Call, courier *deliver.Courier, revision, request uint64) error {
	return runRoom(c, func(ch *record.Channel, _ access.Actor) (string, error) {
		switch {
		case ch.UnchangedSince(revision) && ch.Requests == request:
		case ch.LogLines == 0:
			return "", sim.Errorf("It has all been erased already. %s starts afresh.", channel.StartCommand())
		default:
			return "", askToForget(ch, ch.Requests, somethingChanged) // This request will not be counted.
		}
		if open := ch.Round; open != nil {
			ch.OnCommit(func() { courier.EditRound(c.Channel, open, chat.Message{Text: reply.EndedText(open)}) })
		}
		ch.Forget()
		return "This channel's worlds, names, scores and marks are erased. " + channel.StartCommand() + " starts afresh.", nil
	})
}

// askToErase answers `room forget @NAME`.
func askToErase(c *channel.Call, name string) error {
	c.Private = true
	person, notFound := mentioned(c, name, "room forget")
	var question reply.Refusal
	err := c.Commit(func(ch *record.Channel) error {
		erasing.Put(ch, "", person)
		question = eraseQuestion(person, ch.Requests+1, "")
		return cmp.Or(access.Check(ch, c.Actor(ch), access.ToRunRoom), notFound)
	})
	if err != nil {
		return err
	}
	return c.Reply(chat.Message{Text: question.Error(), Buttons: question.Buttons})
}

func eraseQuestion(p record.Person, request uint64, opening string) reply.Refusal {
	return reply.Refusal{
		Reason:  sim.Errorf("%sThis erases the marks, answers, scores, uploads and log lines of %s in this channel, and takes their name off their species. It cannot be undone. Press the button to go ahead.", opening, reply.NameOf(p)),
		Buttons: []chat.Button{reply.Button("Erase "+p.Called(), eraseVerb, request)},
	}
}

// erase erases the person whom the host was asked about.
func erase(core *command.Core, c *channel.Call, request uint64) error {
	c.Private = true
	return runRoom(c, func(ch *record.Channel, who access.Actor) (string, error) {
		p, err := erasing.Get(ch, "")
		switch {
		case err != nil:
			return "", err
		case p.ID == "":
			return "", sim.Errorf("That has been done already. `/eco room forget @name` erases somebody else.")
		case ch.Requests != request:
			return "", eraseQuestion(p, ch.Requests, somethingChanged)
		case ch.Round != nil && ch.Round.IsDue():
			return "", access.NotDuring(ch.Round, "That must wait")
		}
		if who.ID != p.ID {
			ch.AddToLog(who.Person, "erased one person")
		}
		err = cmp.Or(core.Rounds.Withdraw(c, ch, p.ID), channel.Disown(c.Job, ch, p.ID), ch.ForgetPerson(p.ID, core.Channels.Rules.Tables))
		return reply.NameOf(p) + " is erased from this channel's records. Messages that were posted stay in the chat.", err
	})
}
