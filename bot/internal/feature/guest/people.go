package guest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// returnLasts is long enough to carry a code across a room, or to send it to somebody at home.
const returnLasts = time.Hour

var (
	newest = regexp.MustCompile(`(?i)^newest\s+(\S+)$`)
	toWord = regexp.MustCompile(`(?i)\s+to\s+`)
)

// people answers `room people`.
func (d doorkeeper) people(c *channel.Call, args string) error {
	word, name := syntax.CutWord(args)
	switch word {
	case "":
		return list(c)
	case "rename":
		return command.RunRoom(c, func(ch *record.Channel, host access.Actor) (chat.Message, error) { return d.rename(c, ch, host, name) })
	case "remove":
		return command.RunRoom(c, func(ch *record.Channel, host access.Actor) (chat.Message, error) { return d.remove(c, ch, host, name) })
	case "return":
		server, err := d.server(c)
		if err != nil {
			return err
		}
		return command.RunRoom(c, func(ch *record.Channel, host access.Actor) (chat.Message, error) {
			return offerReturn(ch, host, server, name)
		})
	default:
		return syntax.Pick(word, "room people", []string{"rename", "remove", "return"})
	}
}

func list(c *channel.Call) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	guests, err := ch.PresentGuests()
	switch err = cmp.Or(err, access.Check(ch, c.Actor(ch), access.ToRunRoom)); {
	case err != nil:
		return err
	case c.PublicOnly:
		return sim.Errorf("Everybody can see a mention. Use the slash command `/eco room people`, which is private.")
	case len(guests) == 0:
		return c.Say("Nobody has joined from a browser. `/eco room invite` lets them.")
	}
	var lines []string
	for _, g := range guests {
		line := fmt.Sprintf("%s · joined %s ago", reply.NameOf(g.Person), reply.Span(time.Since(g.Joined)))
		if ch.Room.Names(g.ID) {
			line += " · host"
		}
		lines = append(lines, line)
	}
	heading := sim.Count(len(guests), "guest") + ", newest first. After `/eco room people`, type `rename NAME to NAME`, `remove NAME` or `return NAME`."
	return c.Reply(reply.FullListing(heading, lines, "people.txt", c.Limits))
}

func find(ch *record.Channel, name string) (record.Guest, error) {
	g, err := ch.FindGuest(name)
	if err == nil && g.ID == "" {
		err = sim.Errorf("No guest is called %s. `/eco room people` lists them.", sim.Quote(name))
	}
	return g, err
}

func (d doorkeeper) rename(c *channel.Call, ch *record.Channel, host access.Actor, args string) (m chat.Message, err error) {
	// Either name may have the word "to" in it, so each place is tried, the last first.
	var g record.Guest
	var name string
	err = sim.Errorf("Give both names, as in `/eco room people rename Ann to Ann B`.")
	for _, at := range slices.Backward(toWord.FindAllStringIndex(args, -1)) {
		if g, err = find(ch, args[:at[0]]); err == nil {
			name = args[at[1]:]
			break
		}
	}
	old := g.Person
	if err == nil {
		err = ch.RenameGuest(&g, strings.TrimPrefix(syntax.Unquote(name), "@"), d.core.Channels.Rules.Tables)
	}
	if err == nil {
		err = channel.RenameOwner(c.Job, ch, g.Person)
	}
	if err != nil {
		return m, err
	}
	ch.AddToLogAbout(host.Person, "renamed a guest to "+g.Name, g.ID)
	return chat.Message{Text: reply.NameOf(old) + " is now called " + reply.NameOf(g.Person) + "."}, nil
}

// remove signs guests out for good, and takes their answers out of the open round.
func (d doorkeeper) remove(c *channel.Call, ch *record.Channel, host access.Actor, name string) (m chat.Message, err error) {
	guests, err := toRemove(ch, name)
	if err != nil {
		return m, err
	}
	for _, g := range guests {
		if ch.Round != nil && !ch.Round.IsDue() {
			err = cmp.Or(err, d.core.Rounds.Withdraw(c, ch, g.ID))
			record.Answers.Delete(ch, g.ID)
			record.KeptAnswers.Delete(ch, record.Group(ch.Round.ID)+g.ID)
		}
		ch.RemoveGuest(g)
	}
	who := sim.Count(len(guests), "guest")
	ch.AddToLog(host.Person, "removed "+who)
	if len(guests) == 1 {
		who = reply.NameOf(guests[0].Person)
	}
	return chat.Message{Text: "Removed " + who + ", with any answer in the open round. `/eco room invite lock` keeps them from joining again, and `/eco room forget @NAME` erases their work."}, err
}

func toRemove(ch *record.Channel, name string) ([]record.Guest, error) {
	if m := newest.FindStringSubmatch(name); m != nil && syntax.IsNumber(m[1]) {
		n, err := syntax.ParseCount(m[1], "room people remove newest", 0)
		guests, failed := ch.PresentGuests()
		return guests[:min(int64(len(guests)), n)], cmp.Or(err, failed)
	}
	g, err := find(ch, name)
	if g.Removed {
		err = sim.Errorf("%s has been removed already.", reply.NameOf(g.Person))
	}
	return []record.Guest{g}, err
}

// offerReturn makes a code that gives a guest's place to whichever browser first uses it.
func offerReturn(ch *record.Channel, host access.Actor, server, name string) (m chat.Message, err error) {
	g, err := find(ch, name)
	if err != nil {
		return m, err
	}
	code, err := ch.NewCode(time.Now().Add(returnLasts))
	g.Return = record.Hash(string(code))
	if err = cmp.Or(err, ch.NameGuest(&g, g.Name)); err != nil {
		return m, err
	}
	ch.AddToLogAbout(host.Person, "gave "+g.Name+" a code to return with", g.ID)
	return codeMessage(server, code, reply.NameOf(g.Person),
		"Show it to nobody else. It works once, within "+reply.Span(returnLasts)+", and signs their old device out.")
}
