package species

import (
	"context"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/render"
	"ecobot/sim"
)

// look answers with what say makes of the channel's world and its standings.
func look(call *channel.Call, say func(*channel.Look, sim.World, []sim.Standing) (chat.Message, error)) error {
	return command.Looks(work.Look, func(c *channel.Look, _ string) (chat.Message, error) {
		s, err := c.Scene()
		if err != nil {
			return chat.Message{}, err
		}
		w, err := design.World(s.World)
		if err != nil {
			return chat.Message{}, err
		}
		m, err := say(c, w, w.Standings())
		m.Buttons = buttons()
		return m, err
	})(call, "")
}

func own(c *channel.Look, standings []sim.Standing) int {
	return slices.IndexFunc(standings, func(s sim.Standing) bool { return s.Species.Owner.ID == string(c.Viewer()) })
}

// list shows everybody's species. A member who has one gets it privately, under the
// report on theirs, so that a class that keeps asking does not flood the channel.
func list(c *channel.Call) error {
	return look(c, func(c *channel.Look, w sim.World, standings []sim.Standing) (chat.Message, error) {
		step := w.Status().Step
		heading, private := "Species at step "+sim.Commas(step)+", the most numerous first:", false
		if note := design.ScoreNote(standings); note != "" {
			heading = "Species at step " + sim.Commas(step) + ", best first." + note
		}
		if i := own(c, standings); i >= 0 && !c.Actor(c.Stored).Host {
			heading, private = report(standings, i, step)+"\n\n"+heading, true
		}
		lines := make([]string, len(standings))
		for i, s := range standings {
			lines[i] = standingLine(s, step)
		}
		m := reply.FullListing(heading, lines, "species.txt", c.Limits)
		m.Private = private
		return m, nil
	})
}

// mine privately tells a person how their species is doing and why, and shows where it is.
func mine(c *channel.Call) error {
	c.Private = true
	return look(c, func(c *channel.Look, w sim.World, standings []sim.Standing) (chat.Message, error) {
		i := own(c, standings)
		if i < 0 {
			return chat.Message{Text: "You have no species in this world. Press Design, or type " + design.Example + "."}, nil
		}
		status := w.Status()
		m := chat.Message{Text: report(standings, i, status.Step)}
		if standings[i].Species.Count == 0 {
			return m, nil
		}
		err := c.Job.Do(func(context.Context) error {
			picture, err := c.Viewer().PNG(w.View(render.Board{Status: status}.PictureWindow()))
			m.Files = []chat.File{reply.Attach("world.png", picture)}
			return err
		})
		return m, err
	})
}

// reportOn tells how the species of a name is doing.
func reportOn(c *channel.Call, name string) error {
	return look(c, func(_ *channel.Look, w sim.World, standings []sim.Standing) (chat.Message, error) {
		key, keys := strings.ToLower(strings.Join(strings.Fields(name), "-")), keywords()
		for i, s := range standings {
			if s.Species.Key == key {
				return chat.Message{Text: report(standings, i, w.Status().Step)}, nil
			}
			keys = append(keys, s.Species.Key)
		}
		return chat.Message{}, reply.Refusal{
			Reason:  sim.Errorf("This world has no species called %s.%s To make one, press Design, or give it options, as in %s.", sim.Quote(name), sim.DidYouMean(key, keys), design.Example),
			Buttons: []chat.Button{design.Button(0)},
		}
	})
}
