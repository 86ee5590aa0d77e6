package feed

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/screen"
)

// caption adds to a display what its channel is doing, and what people can type to join in.
func caption(s screen.Display, ch *record.Channel) screen.Display {
	switch {
	case ch.Playing():
		s.State = "Playing"
	case ch.Play != nil:
		s.State = "Paused"
	}
	switch {
	case ch.Round != nil:
		s.Round = &screen.Round{Label: reply.RoundLabel(ch.Round), View: ch.Round.View, Deadline: ch.Round.Closes()}
		s.Invite = ch.Round.View.Instruction
	case len(s.Views) == 0: // The display says why there is no world.
	case ch.Room.Mode == record.Host:
		s.Invite = "In the channel, `/eco stats` charts this world."
	case ch.Room.Mode == record.Vote:
		s.Invite = "Join in: `/eco vote` opens a ballot."
	default:
		s.Invite = "Join in: " + syntax.ListOf(ideas(s, ch), "/eco ") + "."
	}
	return s
}

// ideas lists two commands that anybody may type.
func ideas(s screen.Display, ch *record.Channel) []string {
	first, second := "step 5", "vote"
	if ch.Play != nil {
		first = "stats"
	}
	if len(s.Standings) > 0 {
		second = "species"
	}
	return []string{first, second}
}

// withoutWorld is what a screen says in place of a world that is missing or damaged.
func withoutWorld(ch *record.Channel) screen.Display {
	if ch.Current() == nil {
		return screen.Display{Invite: "No world yet\nIn the channel, type " + syntax.ListOf(channel.KindNames(), "/eco new ") + "."}
	}
	return screen.Display{Invite: "This world is damaged\nIn the channel, type `/eco undo` to get back the newest good one."}
}

// result returns how the channel's latest round came out, or nil.
func result(ch *record.Channel) (*screen.Result, error) {
	r, err := record.Results.Get(ch, "")
	if r.Title == "" {
		return nil, err
	}
	return (*screen.Result)(&r), err
}
