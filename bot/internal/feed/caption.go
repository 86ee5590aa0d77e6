package feed

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/screen"
)

// caption adds to a scene what its channel is doing, and what people can type to join in.
func caption(s screen.Scene, ch *record.Channel) screen.Scene {
	switch {
	case ch.Playing():
		s.State = "Playing"
	case ch.Play != nil:
		s.State = "Paused"
	}
	switch {
	case ch.Round != nil:
		r := reply.PublicRound(ch.Round)
		s.Round = &screen.Round{Title: r.Title, Choices: r.Choices, Counts: r.Counts, Answered: r.Answered, Deadline: ch.Round.Closes()}
		s.Invite = r.How
	case len(s.Views) == 0: // The scene says why there is no world.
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
func ideas(s screen.Scene, ch *record.Channel) []string {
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
func withoutWorld(ch *record.Channel) screen.Scene {
	if ch.Current() == nil {
		return screen.Scene{Invite: "No world yet\nIn the channel, type " + syntax.ListOf(channel.KindNames(), "/eco new ") + "."}
	}
	return screen.Scene{Invite: "This world is damaged\nIn the channel, type `/eco undo` to get back the newest good one."}
}
