package lesson

import (
	"errors"
	"slices"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// notInLessons are the commands, with any words added to them, that deal in people's data or rights,
// or that take part in a round. A file from a stranger must not be able to use a host's hand for those.
var notInLessons = []string{"room", "homework", "lesson", "check", "answer", "guess"}

// check finds the first fault in a lesson's commands. It is part of a job's attempt.
//
// It tries what it can on a world that is never stored. That world takes no steps, so what a step
// could make right, such as removing ill animals before any has fallen ill, is given the benefit of the doubt.
func (t teacher) check(c *channel.Call, ch *record.Channel, s script) error {
	var trial *channel.Change // nil while the lesson's world is not known
	stepped := false
	for i, step := range s.Steps {
		name, a, err := t.parse(step.Command, trial)
		switch {
		case err != nil:
		case a.Effect == channel.Replaces:
			trial, stepped = c.NewChange(ch, c.Actor(ch)), false
			err = a.Apply(trial)
		case a.Effect == channel.Rewinds, name == "species contest", name == "vote" && !strings.Contains(step.Command, "?"):
			trial = nil
		case a.Effect == channel.Alters && trial != nil:
			err = a.Apply(trial)
			if refusal, ok := errors.AsType[*sim.UserError](err); ok && refusal.ForNow && stepped {
				err = nil
			}
		default:
			stepped = true
		}
		if err != nil {
			return atLine(s.lines[i], err)
		}
	}
	return nil
}

// parse checks one command, and changes nothing. The action is zero unless the command changes the world at once.
func (t teacher) parse(line string, trial *channel.Change) (name string, a channel.Action, err error) {
	if line == "" {
		return "", a, sim.Errorf("It has no command after /eco.")
	}
	cmd, args, err := t.core.Find(line)
	if err != nil {
		return "", a, err
	}
	switch word, added, _ := strings.Cut(cmd.Name, " "); {
	case slices.Contains(notInLessons, word), word == "export" && added != "":
		err = sim.Errorf("A lesson cannot hold `%s`. Make that line a note, and type it yourself.", cmd.Name)
	case cmd.Name == "load" && args == "":
		err = sim.Errorf("A lesson brings no other file with it, so `load` needs its pattern on the same line, such as `/eco load xq4_153`.")
	case cmd.Check != nil && trial != nil:
		err = cmd.Check(args, trial.Scene.World)
	case cmd.Check != nil:
		err = cmd.Check(args, nil)
	case cmd.Run == nil, cmd.Name == "load":
		a, err = cmd.Parse(args)
	case cmd.Parse != nil:
		if parsed, err := cmd.Parse(args); err == nil { // Its other uses, such as `species mine`, only look.
			a = parsed
		}
	}
	return cmd.Name, a, err
}
