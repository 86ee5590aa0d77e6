// Package feed connects channels to their live screens. It gives out and ends links,
// and turns the store's stream of changes into the scenes that package screen serves.
//
// It reads channels from the store alone, so any process that shares the store can
// serve any channel's screen.
package feed

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/screen"
	"ecobot/persist"
	"ecobot/sim"
)

// An Address returns the URL of the server that serves screens, with no final slash.
// A nil one means that there is no such server.
type Address func() (string, error)

// token joins a channel's key to its secret, so that no index of links is needed.
func token(key persist.Channel, secret string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(key.Platform+" "+key.ID)) + "-" + secret
}

// channelOf returns the channel that a token claims to be for.
func channelOf(token string) (persist.Channel, bool) {
	const longest = 400
	end := strings.LastIndex(token, "-")
	if end < 0 || len(token) > longest {
		return persist.Channel{}, false
	}
	key, err := base64.RawURLEncoding.DecodeString(token[:end])
	platform, id, found := strings.Cut(string(key), " ")
	return persist.Channel{Platform: platform, ID: id}, err == nil && found && platform != "" && id != "" && reply.Clip(string(key), longest) == string(key)
}

// opens says whether a token is the channel's present one.
func opens(given string, ch *record.Channel) bool {
	secret := ch.Screen.Secret
	return secret != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token(ch.Key(), secret))) == 1
}

// Link answers `show screen [new|off]`.
func (address Address) Link(c *channel.Call, args string) error {
	c.Private = true
	if args = strings.ToLower(args); args != "" {
		if err := syntax.Pick(args, "show screen", []string{"new", "off"}); err != nil {
			return err
		}
	}
	switch {
	case args == "off":
		return endLink(c)
	case address == nil:
		return sim.Errorf("This eco serves no screens. Whoever runs it can turn them on with `eco serve --web ADDR`, and `--public-url URL` behind a proxy.")
	case c.PublicOnly:
		return sim.Errorf("Everybody can see a mention, and the link is private. Use the slash command `/eco show screen`.")
	}
	server, err := address()
	if err != nil {
		return err
	}
	var link, note string
	err = c.Commit(func(ch *record.Channel) (err error) {
		note, err = ensureLink(ch, c.Actor(ch), args == "new")
		link = server + screen.Path + "#" + token(ch.Key(), ch.Screen.Secret)
		return err
	})
	if err != nil {
		return err
	}
	text := "Open this channel's live screen:\n" + link + "\nAnybody who has the link can watch, and can change nothing. " + note
	return c.Reply(chat.Message{Text: text, Link: link})
}

// ensureLink gives a channel a link if it has none or a new one is wanted, and says
// what can be done about it next.
func ensureLink(ch *record.Channel, who access.Actor, replace bool) (string, error) {
	old := ch.Screen
	switch {
	case !who.Host && replace:
		return "", access.NotForMembers("Only a host can replace the link. `/eco show screen` gives you the present one.")
	case !who.Host && old.Off:
		return "", access.NotForMembers("A host has turned this channel's screen off, so only a host can turn it on again. `/eco show` shows the world here.")
	case old.Secret == "" || replace:
		ch.Screen = record.Screen{Secret: rand.Text()}
		ch.AddToLog(who.Person, "made a link to the screen")
	}
	if old.Secret != "" && replace {
		return "The old link has ended.", nil
	}
	return "A host can replace it with `/eco show screen new`, or end it with `/eco show screen off`.", nil
}

func endLink(c *channel.Call) error {
	err := c.Commit(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if !who.Host {
			return access.NotForMembers("Only a host can turn the screen off. Ask one, such as whoever manages this channel.")
		}
		ch.Screen = record.Screen{Off: true}
		ch.AddToLog(who.Person, "turned the screen off")
		return nil
	})
	if err != nil {
		return err
	}
	return c.Say("The screen is off, and its link has ended. A host's `/eco show screen` makes a new one.")
}
