package screen

import (
	"crypto/rand"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

func show(c *channel.Call, serverURL func() (string, error), word string) error {
	if word != "" {
		if err := syntax.Pick(word, "show screen", []string{"new", "off"}); err != nil {
			return err
		}
	}
	switch {
	case word == "off":
		return command.Change(c, endLink)
	case serverURL == nil:
		return sim.Errorf("This eco serves no screens. Whoever runs it can turn them on with `eco serve --web ADDR`, and `--public-url URL` behind a proxy.")
	case c.PublicOnly:
		return sim.Errorf("Everybody can see a mention, and the link is private. Use the slash command `/eco show screen`.")
	}
	server, err := serverURL()
	if err != nil {
		return err
	}
	return command.Change(c, func(ch *record.Channel, who access.Actor) (chat.Message, error) {
		note, err := ensureLink(ch, who, word == "new")
		link := feed.Link(server, ch)
		return chat.Message{Text: "Open this channel's live screen:\n" + link + "\nAnybody who has the link can watch, and can change nothing. " + note, Link: link}, err
	})
}

// ensureLink gives a channel a link if it has none or a new one is wanted, and says
// what can be done about it next.
func ensureLink(ch *record.Channel, who access.Actor, replace bool) (string, error) {
	had := ch.Room.Screen != ""
	switch {
	case !who.Host && !had:
		return "", access.NotForMembers("This channel has no screen. It shows people's names, so only a host can make its link. `/eco show` shows the world here.")
	case !who.Host && replace:
		return "", access.NotForMembers("Only a host can replace the link. `/eco show screen` gives you the present one.")
	case !had || replace:
		ch.EditRoom(func(r *record.Room) { r.Screen = rand.Text() })
		ch.AddToLog(who.Person, "made a link to the screen")
	}
	if had && replace {
		return "The old link has ended.", nil
	}
	return "A host can replace it with `/eco show screen new`, or end it with `/eco show screen off`.", nil
}

func endLink(ch *record.Channel, who access.Actor) (chat.Message, error) {
	if !who.Host {
		return chat.Message{}, access.NotForMembers("Only a host can turn the screen off. Ask one, such as whoever manages this channel.")
	}
	ch.EditRoom(func(r *record.Room) { r.Screen = "" })
	ch.AddToLog(who.Person, "turned the screen off")
	return chat.Message{Text: "The screen is off, and its link has ended. A host's `/eco show screen` makes a new one."}, nil
}
