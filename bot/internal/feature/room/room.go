package room

import (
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

// MaxHosts is how many hosts a channel may name.
const MaxHosts = 20

// answer answers `room`.
func answer(core *command.Core, c *channel.Call, args string) error {
	word, rest := syntax.CutWord(args)
	if err := syntax.Pick(word, "room", append([]string{"mode", "host", "log", "scores", "forget"}, core.WordsAdded("room")...)); err != nil {
		return err
	}
	switch {
	case word == "mode":
		return setMode(c, strings.ToLower(rest))
	case word == "host":
		return setHost(c, rest)
	case word == "forget" && rest != "":
		return askToErase(c, rest)
	}
	if err := syntax.NoMore(rest, "room "+word); err != nil {
		return err
	}
	view, err := c.Look()
	switch {
	case err != nil:
		return err
	case word == "log":
		return showLog(view)
	case word == "scores":
		return showScores(view)
	}
	if err := access.Check(view.Stored, c.Actor(view.Stored), access.ToRunRoom); err != nil {
		return err
	}
	return askToForget(view.Stored, view.Stored.Requests+1, "")
}

// runRoom commits a host's change to the room, and announces it.
func runRoom(c *channel.Call, f func(*record.Channel, access.Actor) (string, error)) error {
	return command.RunRoom(c, func(ch *record.Channel, who access.Actor) (m chat.Message, err error) {
		m.Text, err = f(ch, who)
		return m, err
	})
}

func setMode(c *channel.Call, word string) error {
	if err := syntax.Pick(word, "room mode", []string{string(record.Open), string(record.Vote), string(record.Host)}); err != nil {
		return err
	}
	mode := record.Mode(word)
	return runRoom(c, func(ch *record.Channel, who access.Actor) (string, error) {
		ch.EditRoom(func(r *record.Room) { r.Mode = mode })
		ch.TaughtUntil = time.Time{}
		ch.AddToLog(who.Person, "room mode "+word)
		text := "This channel is now in " + word + " mode: "
		switch mode {
		case record.Open:
			text += "everybody may change the world."
		case record.Vote:
			text += "members change the world only by ballot, and their `/eco step` opens one."
		case record.Host:
			text += "only hosts change the world. Members look, vote and guess."
		}
		if r := ch.Round; r != nil && !r.Hosted && mode != record.Open {
			text += " A member's " + string(r.Kind) + " is still open; `/eco vote cancel` ends it."
		}
		return text, nil
	})
}

// mentioned returns whom a word after a command names. It may call the platform.
func mentioned(c *channel.Call, word, line string) (record.Person, error) {
	if word != "" {
		if user, ok := c.FindUser(c.Ctx, word); ok {
			return channel.Person(user.ID, user.Name), nil
		}
	}
	return record.Person{}, sim.Errorf("Name the person with a mention, picked from the list that `@` brings up: `/eco %s @name`.", line)
}

func setHost(c *channel.Call, args string) error {
	verb, name := syntax.CutWord(args)
	if err := syntax.Pick(verb, "room host", []string{"add", "remove"}); err != nil {
		return err
	}
	person, notFound := mentioned(c, name, "room host "+verb)
	return runRoom(c, func(ch *record.Channel, who access.Actor) (string, error) {
		if notFound != nil {
			return "", notFound
		}
		hosts := slices.DeleteFunc(slices.Clone(ch.Room.Hosts), func(p record.Person) bool { return p.ID == person.ID })
		text := reply.NameOf(person) + " is no longer a named host of this channel."
		switch {
		case verb == "remove" && !ch.Room.Names(person.ID):
			return "", sim.Errorf("%s was not named a host here. Somebody who is a host by their rights on the platform stays one until those change.", reply.NameOf(person))
		case verb == "add" && len(hosts) == MaxHosts:
			return "", sim.Errorf("A channel can have %d named hosts. Make room with `/eco room host remove @name`.", MaxHosts)
		case verb == "add":
			hosts, text = append(hosts, person), reply.NameOf(person)+" is now a host of this channel."
		}
		ch.EditRoom(func(r *record.Room) { r.Hosts = hosts })
		ch.AddToLogAbout(who.Person, "room host "+verb+" "+person.Called(), person.ID)
		return text, nil
	})
}
