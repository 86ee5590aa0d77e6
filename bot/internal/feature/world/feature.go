// Package world has the commands that change a world (new, step, add, remove, set, undo
// and redo), and a board's Step buttons.
package world

import (
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim/catalog"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	kinds, pressed := channel.KindNames(), newBoards()
	kindHelp := "`/eco help " + strings.TrimPrefix(syntax.ListOf(kinds, ""), "`") + " lists a world's options."
	const lineHelp = "Rows and columns count from 0. For a line, give both its ends: `from ROW COL to ROW COL`."
	var starts []string
	buttons := []command.Button{command.Types("new"), {Verb: stepVerb, Line: "step", Press: func(c *channel.Call, n reply.Numbers) error {
		return pressed.pressStep(c, n[0], channel.Step(max(int64(n[1]), 1)))
	}}}
	for _, kind := range kinds {
		starts, buttons = append(starts, "new "+kind), append(buttons, command.Types("new "+kind))
	}
	return command.Feature{
		Topic: command.Worlds,
		Commands: []command.Command{{
			Command:  chat.Command{Name: "new", Usage: strings.Join(kinds, "|") + " [key=value …]", Summary: "Start a world", NeedsText: true},
			Details:  "`undo` brings the old world back. " + kindHelp,
			Examples: command.ExamplesOf("new"),
			Suggest:  suggestNew,
			Fillers:  []string{"a", "an", "new", "game", "of", "simulation", "model", "with", "board"},
			Parse:    func(args string) (channel.Action, error) { return parseNew(args, core.ButtonsFor(starts...)) },
		}, {
			Command:  chat.Command{Name: "step", Usage: "[N]", Summary: "Advance the world N steps"},
			Details:  "A long run stops at the work limit, keeps the steps that it finished, and says how far it got.",
			Examples: []string{"1", "5", "50", "500"},
			Fillers:  []string{"a", "step", "steps", "turn", "turns", "generation", "generations", "times", "more", "again", "once", "on", "forward", "ahead", "by", "for", "simulation"},
			Parse:    parseStep,
		}, {
			Command:  chat.Command{Name: "add", Usage: "WHAT [N] [at ROW COL]", Summary: "Release a species, build walls, or drop a pattern", NeedsText: true},
			Details:  lineHelp + " Life also takes RLE, and `turn right` or `flip across` after a pattern.",
			Examples: command.ExamplesOf("add"),
			Suggest:  command.SuggestThings,
			Fillers:  []string{"a", "an", "some", "more", "few", "another"},
			Parse:    parseAdd,
		}, {
			Command:  chat.Command{Name: "remove", Usage: "WHAT [N] [at ROW COL]", Summary: "Cull a species, or clear walls or cells", NeedsText: true},
			Details:  lineHelp,
			Examples: command.ExamplesOf("remove"),
			Suggest:  command.SuggestThings,
			Fillers:  []string{"a", "an", "some", "more", "few", "of"},
			Parse:    parseRemove,
		}, {
			Command:  chat.Command{Name: "set", Usage: "key=value …", Summary: "Change a rule, or the seed, of the running world", NeedsText: true},
			Details:  kindHelp,
			Examples: append(command.ExamplesOf("set"), "seed=7"),
			Suggest:  command.SuggestSet,
			Parse:    parseSet,
		}, {
			Command:  chat.Command{Name: "undo", Usage: "[N|host]", Summary: "Take back changes to the world"},
			Details:  "A member takes back only their own latest changes. `undo host` returns to the world as a host last left it and, typed again, to earlier ones that members changed.",
			Examples: []string{"1", "3", "host"},
			Fillers:  []string{"that", "last", "step", "change"},
			Parse:    parseUndo,
		}, {
			Command: chat.Command{Name: "redo", Summary: "Put back a change that was undone", Unlisted: true},
			Parse:   parseRedo,
		}},
		Synonyms: []command.Synonym{
			{Means: "new", Phrases: "start, begin, create, reset, restart, clear", Alone: true}, // That only offers buttons.
			{Means: "step", Phrases: "next, go, run, advance, continue, forward, tick, steps, simulate"},
			{Means: "add", Phrases: "spawn, put, place"},
			{Means: "remove", Phrases: "kill, cull"},
			{Means: "undo", Phrases: "back, go back, step back"},
		},
		Buttons: buttons,
		BoardButtons: func(b reply.Board) []chat.Button {
			return []chat.Button{reply.Button("Step", stepVerb, b.Revision, 1), reply.Button("Step 5", stepVerb, b.Revision, 5), reply.Button("Step 50", stepVerb, b.Revision, 50)}
		},
	}
}

const stepVerb reply.Verb = "step" // revision, steps

func suggestNew(s command.Typing) []command.Suggestion {
	if len(s.Words) == 0 {
		var kinds []command.Suggestion
		for _, kind := range catalog.Kinds() {
			kinds = append(kinds, command.Suggestion{Word: kind.Name, Hint: kind.Help})
		}
		return kinds
	}
	kind, err := catalog.Find(s.Words[0])
	if err != nil {
		return nil
	}
	return s.Offer(kind.Options)
}
