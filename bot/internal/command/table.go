// Package command has the one table of commands, which drives registration, parsing,
// completion and help, and it routes each request to the feature that answers it.
package command

import (
	"errors"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/feature/play"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// Features are the parts with state of their own that commands are handed to.
type Features struct {
	Channels *channel.Channels
	Courier  *deliver.Courier
	Rounds   *round.Rounds
	Boards   *world.Boards
	Player   *play.Player
	Screens  feed.Address
}

// A Table is the commands of one platform.
type Table struct {
	features Features
	rows     []row
}

// NewTable returns the table. With no features, it can parse and describe but not run.
func NewTable(f Features) *Table {
	t := &Table{features: f}
	t.rows = t.newRows()
	return t
}

// Commands lists what an adapter needs to know to register each command.
func (t *Table) Commands() []chat.Command {
	var all []chat.Command
	for _, r := range t.rows {
		r.TakesText = r.Usage != ""
		all = append(all, r.Command)
	}
	return all
}

func (t *Table) names() []string {
	var names []string
	for _, r := range t.rows {
		names = append(names, r.Name)
	}
	return names
}

// find splits a line into its command and that command's arguments.
func (t *Table) find(line string) (*row, string, error) {
	name, args := syntax.CutWord(line)
	i := slices.IndexFunc(t.rows, func(r row) bool { return r.Name == name })
	if i < 0 {
		near := sim.DidYouMean(name, t.names())
		if slices.Contains(channel.KindNames(), name) {
			near = " Did you mean `new " + name + "`?"
		} else if name == "disease" { // It starts a line of a file, but Discord has no room for one more command.
			near = " In chat, describe a disease with `species` in place of that word."
		}
		return nil, "", errors.Join(sim.Errorf("There is no command %s.%s `/eco help` lists them all.", sim.Quote(name), near), syntax.ErrNoCommand)
	}
	if !t.rows[i].TakesFile {
		args = strings.TrimSuffix(args, ".") // phones add a full stop, but in a pasted map it is a cell
	}
	return &t.rows[i], args, nil
}

// ParseAction reads a command that changes the world, as a ballot's choice must.
func (t *Table) ParseAction(line string) (channel.Action, error) {
	r, args, err := t.find(syntax.Tidy(line))
	if err != nil {
		return channel.Action{}, err
	}
	if r.parse == nil {
		return channel.Action{}, sim.Errorf("A choice must change the world, as `step`, `add`, `remove`, `set`, `new` and `undo` do.")
	}
	return r.parse(args)
}
