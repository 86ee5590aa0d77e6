package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// parseUndo reads `undo [N|host]`.
func parseUndo(args string) (channel.Action, error) {
	if strings.EqualFold(args, "host") {
		return channel.Action{Text: "undo host", Effect: channel.Rewinds, Apply: undoHost}, nil
	}
	n, err := syntax.ParseCount(args, "undo", 1)
	text := "undo"
	if n > 1 {
		text = fmt.Sprint("undo ", n)
	}
	return channel.Action{Text: text, Effect: channel.Rewinds, Apply: func(change *channel.Change) error { return undo(change, n) }}, err
}

func undo(change *channel.Change, n int64) error {
	past := change.Channel.Past()
	undos := int64(len(past) - 1)
	switch {
	case len(past) == 0:
		return channel.NoWorld()
	case undos == 0:
		return sim.Errorf("There is nothing to undo: this is the oldest world that the channel keeps. %s starts another.", channel.StartCommand())
	case n > undos:
		return sim.Errorf("Only %s can be undone. Type `/eco undo %d` or less.", sim.Count(undos, "change"), undos)
	}
	taken := past[len(past)-int(n):]
	if err := access.CheckUndo(change.By, taken); err != nil {
		// Anybody may step off a damaged world.
		if _, damage := channel.CurrentScene(change.Job, change.Channel); n > 1 || !errors.Is(damage, channel.ErrDamaged) {
			return err
		}
	}
	for back := int(n); back < len(past); back++ {
		err := change.Revisit(past[len(past)-1-back])
		if errors.Is(err, record.ErrLost) {
			continue
		}
		change.PassesOnlyMembersWorlds = !slices.ContainsFunc(past[len(past)-back:], change.Channel.IsHostLeft)
		change.Channel.Travel(back)
		change.Note("Took back %s. `/eco redo` goes forward again.", sim.Count(int64(back), "change"))
		return err
	}
	return sim.Errorf("The earlier worlds are damaged, so there is none to go back to. %s starts another.", channel.StartCommand())
}

// undoHost returns to the world as a host last left it or, from there, to the one
// before. That is itself a new entry of the timeline, so that it can be undone, and
// works however many changes have pushed the host's world off the far end.
func undoHost(change *channel.Change) error {
	ch := change.Channel
	switch {
	case !change.By.Host:
		return access.Check(ch, change.By, access.ToRunRoom)
	case ch.HostLeft == nil:
		return sim.Errorf("No host has changed this channel's world yet. `/eco undo` takes back the latest change.")
	}
	target, earlier := *ch.HostLeft, ch.EarlierHostWorlds()
	note := "This is the world as a host last left it."
	if ch.IsHostLeft(*ch.Current()) {
		if len(earlier) == 0 {
			return sim.Errorf("The world is already as a host left it, and no earlier one is kept. `/eco undo` goes further back.")
		}
		target, earlier = earlier[len(earlier)-1], earlier[:len(earlier)-1]
		note = "This is an earlier world that a host left, before members changed it."
	}
	if err := change.Revisit(target); err != nil {
		return unlessLost(err)
	}
	ch.Push(record.Entry{World: target.World, Size: target.Size, By: change.By.ID})
	if len(earlier) > 0 {
		note += " Another `/eco undo host` goes to the one before."
	}
	change.Note("%s", note)
	return nil
}

// parseRedo reads `redo`.
func parseRedo(args string) (channel.Action, error) {
	return channel.Action{Text: "redo", Effect: channel.Rewinds, Apply: redo}, syntax.NoMore(args, "redo")
}

func redo(change *channel.Change) error {
	if change.Channel.Undone == 0 {
		return sim.Errorf("There is nothing to redo: `/eco redo` works only straight after `/eco undo`.")
	}
	next := change.Channel.Timeline[len(change.Channel.Past())]
	if err := access.CheckUndo(change.By, []record.Entry{next}); err != nil {
		return err
	}
	if err := change.Revisit(next); err != nil {
		return unlessLost(err)
	}
	change.PassesOnlyMembersWorlds = !change.Channel.IsHostLeft(*change.Channel.Current())
	change.Channel.Travel(-1)
	change.Note("Put back one change.")
	return nil
}

func unlessLost(err error) error {
	if errors.Is(err, record.ErrLost) {
		return sim.Errorf("That stored world is damaged, so nothing was changed. Go on from here with `/eco step`, or further back with `/eco undo`.")
	}
	return err
}
