package channel

import (
	"cmp"
	"time"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// Conclude ends the open round, with what there is to say beside its message.
func Conclude(ch *record.Channel, result card.Result, news ...record.Announcement) {
	r := ch.Round
	news[0].Closing, news[0].Closed = r.Messages, reply.EndedText(r)
	for _, a := range news {
		AnnounceBeside(ch, r, a)
	}
	ch.Reveal(record.Result{Label: reply.RoundLabel(r), Asked: r.View, Result: result})
	ch.EndRound()
}

// DropRound ends the open round with a sentence, and no result.
func DropRound(ch *record.Channel, why string) {
	Conclude(ch, card.Result{Title: why}, record.Announcement{Text: why})
	ch.Revealing = false
}

// AnnounceBeside posts something in the same thread as a round.
func AnnounceBeside(ch *record.Channel, beside *record.Round, a record.Announcement) {
	if a.Due = time.Now(); len(beside.Messages) > 0 {
		a.Near = beside.Messages[0]
	}
	ch.Announce(a)
}

// CancelRound ends the open round at somebody's word. The reason ends a sentence, and may be empty.
func CancelRound(ch *record.Channel, who access.Actor, reason string) {
	if who.Host {
		ch.PausedUntil = time.Now().Add(record.CancelPause)
	}
	kind := string(ch.Round.Kind)
	ch.AddToLog(who.Person, "cancelled the "+kind)
	DropRound(ch, reply.NameOf(who.Person)+" cancelled the "+kind+cmp.Or(reason, ". "+reply.Capitalised(WhatStays(ch.Round))))
}

// WhatStays ends a sentence with what a round that is cancelled has done to the world.
func WhatStays(r *record.Round) string {
	if r.Changed {
		return "`/eco undo` takes back what it has done to the world."
	}
	return "the world has not changed."
}

// Claim checks the caller's right, inside [Call.Commit]. If they are a host and a member's
// round is in their way, it cancels that round.
func (c *Call) Claim(ch *record.Channel, right access.Right) (access.Actor, error) {
	who := c.Actor(ch)
	err := access.Check(ch, who, right)
	if err != nil && who.Host && ch.Round != nil && !ch.Round.Hosted {
		CancelRound(ch, who, " that a member had opened, since a host's command comes first.")
		ch.OnCommit(func() { c.HasNews = true })
		err = access.Check(ch, who, right)
	}
	return who, err
}
