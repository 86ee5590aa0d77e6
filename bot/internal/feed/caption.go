package feed

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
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
	case s.Round != nil || s.Running != nil: // The round says how to take part.
	case s.World == nil:
		s.Invite = whyNoWorld(ch)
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
	if len(s.World.Standings) > 0 {
		second = "species"
	}
	return []string{first, second}
}

// whyNoWorld is what a screen says in place of a world that is missing or damaged.
func whyNoWorld(ch *record.Channel) string {
	if ch.Current() == nil {
		return "No world yet\nIn the channel, type " + syntax.ListOf(channel.KindNames(), "/eco new ") + "."
	}
	return "This world is damaged\nIn the channel, type `/eco undo` to get back the newest good one."
}
