package guest

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
)

// invitationLasts covers a school day, and that evening's homework.
const invitationLasts = 24 * time.Hour

// invite answers `room invite`.
func (d doorkeeper) invite(c *channel.Call, args string) error {
	switch word := strings.ToLower(args); word {
	case "lock":
		return command.RunRoom(c, lock)
	case "off":
		return command.RunRoom(c, endSessions)
	case "", "new", "unlock":
		server, err := d.server(c)
		if err != nil {
			return err
		}
		return command.RunRoom(c, func(ch *record.Channel, host access.Actor) (chat.Message, error) {
			return open(ch, host, server, word == "new")
		})
	default:
		return syntax.Pick(word, "room invite", []string{"new", "lock", "off"})
	}
}

// open lets newcomers in, with the present code unless that has expired or is to be replaced.
func open(ch *record.Channel, host access.Actor, server string, replace bool) (chat.Message, error) {
	i, err := record.Invitations.Get(ch, "")
	if err == nil && (replace || !i.IsLive()) {
		i.Expires = time.Now().Add(invitationLasts)
		i.Code, err = ch.NewCode(i.Expires)
	}
	if err != nil {
		return chat.Message{}, err
	}
	i.Server, i.Locked = server, false
	record.Invitations.Put(ch, "", i)
	// A guest's page shows the world by the same stream as the screen.
	ch.EditRoom(func(r *record.Room) { r.Screen = cmp.Or(r.Screen, rand.Text()) })
	ch.AddToLog(host.Person, "invited guests")
	return codeMessage(server, i.Code, "Students", fmt.Sprintf(
		"The code lasts another %s, and the screen shows it. Once everybody is in, `/eco room invite lock` keeps others out.", reply.Span(time.Until(i.Expires))))
}

func lock(ch *record.Channel, host access.Actor) (chat.Message, error) {
	i, err := record.Invitations.Get(ch, "")
	i.Locked = true
	record.Invitations.Put(ch, "", i)
	ch.AddToLog(host.Person, "room invite lock")
	return chat.Message{Text: "Joining is locked. Guests who are in stay in, and nobody new can join until `/eco room invite`."}, err
}

func endSessions(ch *record.Channel, host access.Actor) (chat.Message, error) {
	ch.AddToLog(host.Person, "room invite off")
	return chat.Message{Text: "The code has ended, and every guest is signed out. Their work is kept: after the next `/eco room invite`, the same name on the same device is the same person."}, ch.EndInvitation()
}
