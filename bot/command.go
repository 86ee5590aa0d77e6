package bot

import (
	"slices"
	"strings"

	"ecobot/sim"
)

// A Command is what an adapter needs to know to register one.
type Command struct {
	Name    string
	Usage   string // its arguments, such as "[N]"
	Summary string // at most 100 characters

	TakesText bool
	NeedsText bool
	TakesFile bool
	NeedsFile bool // it is of little use without one
	Private   bool // its answer is always for the asker alone
}

// Commands lists the bot's commands.
func Commands() []Command {
	var public []Command
	for _, cmd := range commands {
		cmd.TakesText = cmd.Usage != ""
		public = append(public, cmd.Command)
	}
	return public
}

// A command is one row of the table that drives parsing, registration,
// autocomplete and help. It has one of parse, look and run.
type command struct {
	Command
	details  string
	examples []string // of arguments
	suggest  func(s suggesting) []suggestion

	// parse makes an action of a command that changes the world, and that can
	// therefore go on a ballot.
	parse func(args string) (action, error)
	// look answers, outside the turn, a command that changes nothing.
	look  func(l looking, args string) error
	needs right // to look
	// run answers any other command, which guards itself. It overrides parse.
	run func(c *call, args string) error

	answers bool // it may be a vote or a guess, which no rate limit refuses
}

var commands []command

// The table is filled in late because help and vote, which are in it, read it.
func init() {
	commands = []command{{
		Command:  Command{Name: "new", Usage: "predator|life|vitality [key=value …]", Summary: "Start a world", NeedsText: true},
		details:  "`undo` brings the old world back. `/eco help predator`, `life` or `vitality` lists a world's options.",
		examples: []string{"predator", "predator starve=4 seed=7", "life pattern=acorn", "vitality"},
		suggest:  suggestNew,
		parse:    parseNew,
	}, {
		Command:  Command{Name: "step", Usage: "[N]", Summary: "Advance the world N steps"},
		details:  "A long run stops at the work limit, keeps the steps that it finished, and says how far it got.",
		examples: []string{"1", "5", "50", "500"},
		parse:    parseStep,
	}, {
		Command:  Command{Name: "show", Usage: "[picture] [at ROW COL] [zoom Z]", Summary: "Show the world, or a part of it"},
		details:  "`at` is the middle of the window, row first, from 0. With `zoom 4` a character stands for 4 by 4 cells.",
		examples: []string{"picture", "at 10 10 zoom 1", "zoom 4"},
		look:     show,
	}, {
		Command: Command{Name: "stats", Summary: "Chart the populations, and measure their cycle"},
		details: "It gives each species' min, mean and max and, after a few hundred steps, the cycle's period and the predators' lag.",
		look:    stats,
	}, {
		Command:  Command{Name: "load", Usage: "[dataset=K] [generations=5] [text]", Summary: "Start a world from a file or pasted text", TakesFile: true},
		details:  "It reads Life homework, RLE, plaintext, Life 1.05 and 1.06, macrocell, apgcodes, typed maps and exported worlds. With no file, `dataset=K` picks from your latest upload here.",
		examples: []string{"dataset=2", "generations=10", "xq4_153"},
		parse:    parseLoad,
		run:      load,
	}, {
		Command:  Command{Name: "add", Usage: "WHAT [N] [at ROW COL]", Summary: "Release a species, build walls, or drop a Life pattern", NeedsText: true},
		examples: []string{"swoopies 5", "walls 10 at 15 15", "glider at 0 0"},
		suggest:  suggestThings,
		parse:    parseAdd,
	}, {
		Command:  Command{Name: "remove", Usage: "WHAT [N] [at ROW COL]", Summary: "Cull a species, or clear walls or cells", NeedsText: true},
		examples: []string{"zoomies 50", "plants 20 at 5 5", "cell at 1 2"},
		suggest:  suggestThings,
		parse:    parseRemove,
	}, {
		Command:  Command{Name: "set", Usage: "key=value …", Summary: "Change a rule, or the seed, of the running world", NeedsText: true},
		details:  "`/eco help predator`, `life` or `vitality` lists a world's options.",
		examples: []string{"starve=4", "rule=B36/S23", "seed=7"},
		suggest:  suggestSet,
		parse:    parseSet,
	}, {
		Command:  Command{Name: "undo", Usage: "[N|host]", Summary: "Take back changes to the world"},
		details:  "A member takes back only their own latest changes. `undo host` returns to the world as a host last left it, which is always kept.",
		examples: []string{"1", "3", "host"},
		parse:    parseUndo,
	}, {
		Command: Command{Name: "redo", Summary: "Put back a change that was undone"},
		parse:   parseRedo,
	}, {
		Command:  Command{Name: "vote", Usage: "[CHOICE | CHOICE …] [for=60s] [rounds=1] [then=0]", Summary: "Open a ballot on what happens next, or cast your vote"},
		details:  "A choice is any command that changes the world. `then=N` steps N after a winning what-if, and `rounds=N` or `forever` repeats. While a ballot is open, `vote 2` casts a vote, `vote` shows it again, and `vote close` or `vote cancel` ends it.",
		examples: []string{"for=30s", "step 5 | add swoopies 5 then=20", "for=1d rounds=forever"},
		suggest:  suggestVote,
		run:      vote,
		answers:  true,
	}, {
		Command:  Command{Name: "predict", Usage: "[N] [SPECIES] [for=60s]", Summary: "Ask everybody to guess a population N steps ahead"},
		details:  "At the deadline the world takes those steps, and the closest three guesses score 3, 2 and 1.",
		examples: []string{"50", "20 swoopies for=90s"},
		suggest:  suggestPredict,
		run:      predict,
	}, {
		Command:  Command{Name: "guess", Usage: "N", Summary: "Answer the open prediction, privately", NeedsText: true, Private: true},
		examples: []string{"400"},
		suggest:  func(suggesting) []suggestion { return nil }, // an example would sway the class
		run:      guess,
		answers:  true,
	}, {
		Command:  Command{Name: "gif", Usage: "[N]", Summary: "Animate the next N steps, leaving the world as it is"},
		examples: []string{"50", "100", "500"},
		look:     gif,
	}, {
		Command: Command{Name: "identify", Usage: "[dataset=K]", Summary: "Life: say what becomes of the world, or of a file", TakesFile: true},
		look:    identify,
		needs:   toForesee,
	}, {
		Command: Command{Name: "check", Summary: "Life: privately check your program's output", TakesFile: true, NeedsFile: true, Private: true},
		details: "Attach what your program printed. Its first generation is taken as the input.",
		run:     check,
	}, {
		Command:  Command{Name: "experiment", Usage: "[key=value …] [runs=100] [steps=500]", Summary: "Run this kind of world many times; a list of numbers sweeps"},
		details:  "It starts from this world's options, and leaves the world as it is.",
		examples: []string{"starve=2,3,4", "swoopies=1,5,20 runs=200 steps=100"},
		suggest:  suggestExperiment,
		look:     runExperiment,
		needs:    toForesee,
	}, {
		Command:  Command{Name: "export", Usage: strings.Join(exportNames(), "|"), Summary: "Send the populations or the world as a file", NeedsText: true},
		details:  "`csv` is the populations. `rle`, `input` and `generations` are for Life: the last two are the homework's formats. `world` loads back exactly, in any channel.",
		examples: exportNames(),
		look:     export,
		needs:    toForesee,
	}, {
		Command:  Command{Name: "room", Usage: "mode open|vote|host, host add|remove USER, log, scores, forget", Summary: "Run the channel: its mode, hosts, log and scores", NeedsText: true},
		details:  "Members may change the world in `open` mode, only by ballot in `vote` mode, and not at all in `host` mode. `mode`, `host` and `forget` are for hosts.",
		examples: []string{"mode open", "mode vote", "mode host", "host add @name", "host remove @name", "log", "scores", "forget"},
		run:      room,
	}, {
		Command:  Command{Name: "help", Usage: "[COMMAND]", Summary: "List the commands, or explain one", Private: true},
		examples: []string{"vote", "predator"},
		suggest:  suggestHelp,
		run:      help,
	}}
}

func commandNames() []string {
	var names []string
	for _, cmd := range commands {
		names = append(names, cmd.Name)
	}
	return names
}

// findCommand splits a line into its command and that command's arguments.
func findCommand(line string) (*command, string, error) {
	name, args := cutWord(line)
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.Name == name })
	if i < 0 {
		near := sim.DidYouMean(name, commandNames())
		if slices.Contains(kindNames(), name) {
			near = " Did you mean `new " + name + "`?"
		}
		return nil, "", sim.Errorf("There is no command %s.%s `/eco help` lists them all.", sim.Quote(name), near)
	}
	if !commands[i].TakesFile {
		args = strings.TrimSuffix(args, ".") // a phone's full stop; in a pasted map it is a cell
	}
	return &commands[i], args, nil
}

// run answers a typed command.
func (c *call) run(line string) error {
	if line == "" {
		line = "help"
	}
	cmd, args, err := findCommand(line)
	if err != nil {
		if refused := c.admit(); refused != nil {
			return refused
		}
		return err
	}
	return c.perform(cmd, args)
}

func (c *call) perform(cmd *command, args string) error {
	c.command, c.private = cmd.Name, cmd.Private
	if !cmd.answers {
		if err := c.admit(); err != nil {
			return err
		}
	}
	switch {
	case cmd.run != nil:
		return cmd.run(c, args)
	case cmd.look != nil:
		l, err := c.look(cmd.needs)
		if err != nil {
			return err
		}
		return cmd.look(l, args)
	}
	a, err := cmd.parse(args)
	if err != nil {
		return err
	}
	return c.act(a)
}
