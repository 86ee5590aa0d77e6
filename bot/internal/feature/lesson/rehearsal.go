package lesson

import (
	"fmt"
	"regexp"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// A rehearsal is what hosts have done since one of them last replaced the channel's world.
type rehearsal struct {
	Commands []string `json:"commands"`
	Round    uint64   `json:"round,omitempty"` // the latest that is among them
	Cut      bool     `json:"cut,omitempty"`   // more was done than a lesson can hold
}

var rehearsals = record.Impersonal[rehearsal]("rehearsal")

// loadedFile is the text of the action that loads a file, which a lesson cannot bring with it.
var loadedFile = regexp.MustCompile(`^load( dataset=\d+)?$`)

func (r *rehearsal) add(ch *record.Channel, line string) error {
	switch {
	case r.Cut:
		return channel.ErrUnchanged
	case len(r.Commands) == maxSteps || len(strings.Join(r.Commands, ""))+len(line) > maxFileBytes/2:
		r.Cut = true
	default:
		r.Commands = append(r.Commands, strings.Join(strings.Fields(line), " "))
	}
	rehearsals.Put(ch, "", *r)
	return nil
}

// rehearseAction notes each change that a host makes, in that change's own commit. A round's
// winner is left out, since the command that opened the round stands for it.
func rehearseAction(change *channel.Change, a channel.Action, apply func() error) error {
	if err := apply(); err != nil || !change.By.Host || change.By.Class || a.Text == "" {
		return err
	}
	r, err := rehearsals.Get(change.Channel, "")
	if err != nil {
		return err
	}
	line := a.Text
	if a.Effect == channel.Replaces {
		r = rehearsal{Round: r.Round}
		// With its seed, the class gets the world that was rehearsed.
		if s := change.Scene.World.Status(); s.Seeded && strings.HasPrefix(line, "new ") && !strings.Contains(line, " seed=") {
			_, typed := sim.SplitWords(line)
			line = fmt.Sprint(syntax.Spell(line, s.Kind.Rescaling(typed, sim.ChatLimits())), " seed=", s.Seed)
		}
	}
	_ = r.add(change.Channel, line) // A rehearsal that is full does not stop the change.
	return nil
}

// rehearsalIntercepts note the commands that are no action: those that look or play, and those that open a round.
func rehearsalIntercepts(channels *channel.Channels) (all []command.Intercept) {
	add := func(opensRound bool, names ...string) {
		for _, name := range names {
			all = append(all, command.Intercept{Command: name, Run: func(c *channel.Call, args string, run func() error) error {
				if err := run(); err != nil || len(c.Files) > 0 {
					return err
				}
				if err := rehearse(channels, c, name+" "+args, opensRound); err != nil {
					c.Log().Warn("could not note a command for a lesson", "error", err) // It has been answered.
				}
				return nil
			}})
		}
	}
	add(false, "show", "stats", "gif", "identify", "experiment", "export", "play", "pause")
	add(true, "vote", "predict", "ask", "lab", "species contest")
	return all
}

func rehearse(channels *channel.Channels, c *channel.Call, line string, opensRound bool) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	open := ch.Round
	if opensRound && (open == nil || open.Opener.ID != string(c.User.ID)) || !c.Actor(ch).Host {
		return nil
	}
	return channels.Update(c.Channel, func(ch *record.Channel) error {
		r, err := rehearsals.Get(ch, "")
		if err != nil {
			return err
		}
		if opensRound {
			if open.First() <= r.Round { // The command took part in a round, or closed one.
				return channel.ErrUnchanged
			}
			r.Round = open.First()
		}
		return r.add(ch, line)
	})
}

// exportRehearsal answers `export lesson`.
func exportRehearsal(c *channel.Call, args string) error {
	if err := syntax.NoMore(args, "export lesson"); err != nil {
		return err
	}
	ch, err := command.LoadAsHost(c, errNotHost)
	if err != nil {
		return err
	}
	r, err := rehearsals.Get(ch, "")
	if err != nil {
		return err
	}
	file := "# My lesson\nUnder each step, write your notes. Start a line with > to have it said to the class.\n"
	if len(r.Commands) > 0 && loadedFile.MatchString(r.Commands[0]) {
		file, r.Commands = file+"The world came from a file, so load that before the first step.\n", r.Commands[1:]
	}
	if len(r.Commands) == 0 {
		return sim.Errorf("There are no steps to write down yet. Start with %s, go through your lesson, and then export it.", channel.StartCommand())
	}
	for _, line := range r.Commands {
		file += "\n/eco " + line + "\n"
	}
	text := sim.Count(len(r.Commands), "step") + ", as a lesson. Add your notes in any text editor, and send it with `/eco lesson` to teach it."
	if r.Cut {
		text += " Later commands are left out, since a lesson holds no more."
	}
	return c.Reply(chat.Message{Text: text, Files: []chat.File{{Name: "lesson.md", Data: []byte(file)}}})
}
