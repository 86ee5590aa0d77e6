// Package guest lets a host invite people who have only a browser, and look after those
// who come. Package web is their way in.
package guest

import (
	"fmt"

	qrcode "github.com/skip2/go-qrcode"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/sim"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	d := doorkeeper{core}
	return command.Feature{
		Topic: command.Hosting,
		Commands: []command.Command{{
			Command:  chat.Command{Name: "room invite", Usage: "[new|lock|off]", Summary: "Let people join from a browser", Private: true},
			Details:  "`invite` gives a code for joining from a browser. `new` replaces it, `lock` stops newcomers, and `off` signs all guests out.",
			Examples: []string{"new", "lock", "off"},
			Run:      d.invite,
		}, {
			Command:  chat.Command{Name: "room people", Usage: "[rename|remove|return NAME]", Summary: "List the guests, or look after one", Private: true},
			Details:  "`people` lists those guests. `return` gives a code that gets one back in on a new device.",
			Examples: []string{"rename OLD to NEW", "remove NAME", "remove newest 10", "return NAME"},
			Run:      d.people,
		}},
		Synonyms: []command.Synonym{
			{Means: "room invite", Phrases: "invite, join code"},
			{Means: "room people", Phrases: "people, guests"},
		},
	}
}

type doorkeeper struct{ core *command.Core }

// server returns the address that a code is to be typed at, if the caller can be given one.
func (d doorkeeper) server(c *channel.Call) (string, error) {
	switch {
	case d.core.ScreenURL == nil:
		return "", sim.Errorf("This eco serves no browsers. Whoever runs it can change that with `eco serve --web ADDR`, and `--public-url URL` behind a proxy.")
	case c.PublicOnly:
		return "", sim.Errorf("Everybody can see a mention, and a code is private. Use the slash command.")
	case c.Direct:
		return "", sim.Errorf("Guests join a class's channel, so type that there. Only you will see the answer.")
	}
	return d.core.ScreenURL()
}

// codeMessage gives a code in all three ways: to type, as a link, and as a picture to scan.
func codeMessage(server string, code record.Code, before, after string) (chat.Message, error) {
	const pixelsPerSquare = 10
	link := code.Link(server)
	picture, err := qrcode.Encode(link, qrcode.Medium, -pixelsPerSquare)
	return chat.Message{
		Text: fmt.Sprintf("%s can type the code `%s` at `%s`, scan the picture, or open:\n%s\n%s", before, code, server, link, after),
		Link: link, Files: []chat.File{{Name: "join.png", Alt: "A QR code for " + link, Data: picture}},
	}, err
}
