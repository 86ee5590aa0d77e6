package command

import (
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/feature/look"
	"ecobot/bot/internal/feature/room"
	"ecobot/bot/internal/feature/species"
	"ecobot/bot/internal/feature/upload"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim/catalog"
)

// A row describes one command. It has a parse, a run, or both.
type row struct {
	chat.Command
	details  string
	examples []string // of arguments
	suggest  func(typing) []suggestion

	// parse makes an action of a command that changes the world, and that can
	// therefore go on a ballot.
	parse func(args string) (channel.Action, error)
	// run answers any other command, and checks the caller's right. It overrides parse.
	run func(c *channel.Call, args string) error

	answers bool // it may be a vote or a guess, which no rate limit refuses
}

// newRows lists the commands, in the order that help shows them.
func (t *Table) newRows() []row {
	f, kinds := t.features, channel.KindNames()
	kindHelp := "`/eco help " + strings.TrimPrefix(syntax.ListOf(kinds, ""), "`") + " lists a world's options."
	const lineHelp = "Rows and columns count from 0. For a line, give both its ends: `from ROW COL to ROW COL`."
	return []row{{
		Command:  chat.Command{Name: "new", Usage: strings.Join(kinds, "|") + " [key=value …]", Summary: "Start a world", NeedsText: true},
		details:  "`undo` brings the old world back. " + kindHelp,
		examples: examplesOf("new"),
		suggest:  suggestNew,
		parse:    world.ParseNew,
	}, {
		Command:  chat.Command{Name: "step", Usage: "[N]", Summary: "Advance the world N steps"},
		details:  "A long run stops at the work limit, keeps the steps that it finished, and says how far it got.",
		examples: []string{"1", "5", "50", "500"},
		parse:    world.ParseStep,
	}, {
		Command:  chat.Command{Name: "play", Usage: "[every=3s] [steps=1] [for=10m]", Summary: "Make the world step by itself"},
		details:  "The board redraws itself, and people can go on voting and changing the world. A member's play lasts at most 10 min. A host's may be `for=forever`, at a minute or slower, and then posts a digest each day.",
		examples: []string{"every=1s steps=5", "for=2m", "for=forever every=10m", "stop"},
		run:      f.Player.Play,
	}, {
		Command: chat.Command{Name: "pause", Summary: "Stop a world that is playing"},
		details: "Only a host can pause a host's play.",
		run:     f.Player.Pause,
	}, {
		Command:  chat.Command{Name: "show", Usage: "[picture] [at ROW COL] [zoom Z], screen [new|off]", Summary: "Show the world or a part of it, or link to its live screen"},
		details:  "`at` is the middle of the window, row first, from 0. With `zoom 4` a character stands for 4 by 4 cells. `screen` privately gives the link to a live page for a projector, which a host can replace with `new` or end with `off`.",
		examples: []string{"picture", "at 10 10 zoom 1", "zoom 4", "screen"},
		run:      t.show,
	}, {
		Command:  chat.Command{Name: "stats", Usage: "[FROM to TO|last N]", Summary: "Chart the populations, and measure their cycle"},
		details:  "It gives each species' min, mean and max and, after a few hundred steps, the cycle's period and the hunters' lag. Where a world has them, it adds the food web, the energy pyramid, traits and diseases.",
		examples: []string{"last 150", "100 to 300"},
		run:      looks(work.Look, access.ToLook, look.Stats),
	}, {
		Command:  chat.Command{Name: "load", Usage: "[dataset=K] [generations=5] [text]", Summary: "Start a world from a file or pasted text", TakesFile: true},
		details:  "It reads " + catalog.Formats + ". With no file, `dataset=K` picks from your latest upload here.",
		examples: []string{"dataset=2", "generations=10", "xq4_153"},
		parse:    upload.ParseLoad,
		run:      upload.Load,
	}, {
		Command:  chat.Command{Name: "add", Usage: "WHAT [N] [at ROW COL]", Summary: "Release a species, build walls, or drop a pattern", NeedsText: true},
		details:  lineHelp + " Life also takes RLE, and `turn right` or `flip across` after a pattern.",
		examples: examplesOf("add"),
		suggest:  suggestThings,
		parse:    world.ParseAdd,
	}, {
		Command:  chat.Command{Name: "remove", Usage: "WHAT [N] [at ROW COL]", Summary: "Cull a species, or clear walls or cells", NeedsText: true},
		details:  lineHelp,
		examples: examplesOf("remove"),
		suggest:  suggestThings,
		parse:    world.ParseRemove,
	}, {
		Command:  chat.Command{Name: "set", Usage: "key=value …", Summary: "Change a rule, or the seed, of the running world", NeedsText: true},
		details:  kindHelp,
		examples: append(examplesOf("set"), "seed=7"),
		suggest:  suggestSet,
		parse:    world.ParseSet,
	}, {
		Command:  chat.Command{Name: "species", Usage: "[NAME [key=value …]], mine, design …, contest [for=3m] [steps=500], rename, remove", Summary: "Ecosystem: design a species of your own, see the standings, or hold a contest"},
		details:  "A member's `species NAME key=value …` releases a species of their own, as `design` does for anybody. A host's, or a ballot's, adds or changes one of the world's. `mine` says how yours is doing, and why. In a contest everybody designs one in secret. `rename OLD NEW` and `remove NAME` change anybody's.",
		examples: append([]string{"Fluffles eats=grass speed=2 sight=3", "mine", "contest for=3m steps=500"}, examplesOf("species")...),
		suggest:  suggestSpecies,
		parse:    species.ParseChange,
		run:      func(c *channel.Call, args string) error { return species.Answer(c, f.Rounds, args) },
	}, {
		Command:  chat.Command{Name: "undo", Usage: "[N|host]", Summary: "Take back changes to the world"},
		details:  "A member takes back only their own latest changes. `undo host` returns to the world as a host last left it and, typed again, to earlier ones that members changed.",
		examples: []string{"1", "3", "host"},
		parse:    world.ParseUndo,
	}, {
		Command: chat.Command{Name: "redo", Summary: "Put back a change that was undone"},
		parse:   world.ParseRedo,
	}, {
		Command:  chat.Command{Name: "vote", Usage: "[QUESTION?] [CHOICE | CHOICE …] [for=60s] [rounds=1] [then=0]", Summary: "Open a ballot on what happens next, ask a question, or cast your vote"},
		details:  "A choice is any command that changes the world or, after a question, any answer. `then=N` steps N after a winning what-if, and `rounds=N` or `forever` repeats. While a ballot is open, `vote 2` casts a vote, `vote` shows it again, and `vote close` or `vote cancel` ends it.",
		examples: append([]string{"for=30s", "for=1d rounds=forever", "Which peaks first? Prey | Predators"}, examplesOf("vote")...),
		suggest:  suggestVote,
		run:      f.Rounds.Vote,
		answers:  true,
	}, {
		Command:  chat.Command{Name: "predict", Usage: "[N] [SPECIES] [for=60s] [rounds=1]", Summary: "Ask everybody to guess a population N steps ahead"},
		details:  "At the deadline the world takes those steps, and in a host's prediction the closest three guesses score 3, 2 and 1.",
		examples: append([]string{"50", "10 rounds=5"}, examplesOf("predict")...),
		suggest:  suggestPredict,
		run:      f.Rounds.Predict,
	}, {
		Command:  chat.Command{Name: "guess", Usage: "N|result", Summary: "Answer the open prediction, privately", NeedsText: true, Private: true},
		details:  "`guess result` gives your distance and place in the last one.",
		examples: []string{"400"},
		suggest:  func(typing) []suggestion { return nil }, // an example would sway the class
		run:      f.Rounds.Guess,
		answers:  true,
	}, {
		Command:  chat.Command{Name: "gif", Usage: "[N] [every K] [at ROW COL] [zoom Z] [pattern]", Summary: "Animate the next N steps, leaving the world as it is", TakesFile: true},
		details:  "`every 10` shows one step in ten, and `at` and `zoom` are as for `show`. With a pasted or attached pattern it animates that. A Life oscillator loops on its period, and a spaceship is followed.",
		examples: []string{"50", "100", "500", "500 every 10", "pulsar"},
		run:      look.GIF,
	}, {
		Command: chat.Command{Name: "identify", Usage: "[dataset=K]", Summary: look.KindsThatIdentify() + ": say what becomes of the world, or of a file", TakesFile: true},
		run:     look.Identify,
	}, {
		Command: chat.Command{Name: "check", Summary: "Privately check your program's output, and hand it in", TakesFile: true, NeedsFile: true, Private: true},
		details: "Attach what your Life or predator program printed. If a homework is open, this hands it in. If not, its first picture is taken as the input.",
		run:     upload.Check,
	}, {
		Command:  chat.Command{Name: "homework", Usage: "[set [predator] [due=7d] [generations=5] [datasets=3] [each]], due=2d, input, close", Summary: "See the homework and how you stand, or set one", TakesFile: true},
		details:  "A host's `set` takes the attached input, or makes one; with `each`, every student's is different. `due` moves the deadline, and `close` ends it. `input` sends you the input, and `/eco check` hands your output in.",
		examples: []string{"input", "set", "set each due=3d", "set predator", "due=2d", "close"},
		run:      answerHomework,
	}, {
		Command:  chat.Command{Name: "experiment", Usage: "[CHANGE|key=value …] [runs=100] [steps=500]", Summary: "Run the world many times, to test a change or compare settings"},
		details:  "With a change, it runs many futures of this board, with the change and without. With options, each run starts afresh, or after the word `board` from this board, and a list of numbers sweeps. The world stays as it is.",
		examples: examplesOf("experiment"),
		suggest:  suggestExperiment,
		run:      looks(work.Experiment, access.ToForesee, look.Experiment),
	}, {
		Command:  chat.Command{Name: "export", Usage: strings.Join(look.ExportNames(), "|"), Summary: "Send the populations, the world or the marks as a file", NeedsText: true},
		details:  "`csv` is the populations, and `world` loads back exactly, in any channel. " + ownExports() + " `marks` is for hosts.",
		examples: look.ExportNames(),
		run:      export,
	}, {
		Command:  chat.Command{Name: "room", Usage: "mode open|vote|host, host add|remove USER, log, scores, forget", Summary: "Run the channel: its mode, hosts, log and scores", NeedsText: true},
		details:  "Members may change the world in `open` mode, only by ballot in `vote` mode, and not at all in `host` mode. `mode`, `host` and `forget` are for hosts.",
		examples: []string{"mode open", "mode vote", "mode host", "host add @name", "host remove @name", "log", "scores", "forget"},
		run:      room.Answer,
	}, {
		Command:  chat.Command{Name: "help", Usage: "[COMMAND]", Summary: "List the commands, or explain one", Private: true},
		examples: []string{"vote", kinds[0]},
		suggest:  t.suggestHelp,
		run:      t.help,
	}}
}
