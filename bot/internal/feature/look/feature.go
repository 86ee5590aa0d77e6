// Package look has the commands that leave the world as it is: show, stats, gif, identify,
// experiment and export.
package look

import (
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Topic: command.Looking,
		Synonyms: []command.Synonym{
			{Means: "show", Phrases: "look, view, board, grid, map, status, display"},
			{Means: "show picture", Phrases: "picture, image"},
			{Means: "stats", Phrases: "graph, chart, plot, statistics, population, populations, show graph, show chart, show stats"},
			{Means: "gif", Phrases: "animate, animation"},
			{Means: "export", Phrases: "save, download"},
		},
		Commands: []command.Command{{
			Command:  chat.Command{Name: "show", Usage: "[picture|genotypes] [at ROW COL] [zoom Z]", Summary: "Show the world or a part of it, or link to its live screen"},
			Details:  "`at` is the middle of the window, row first, from 0. With `zoom 4` a character stands for 4 by 4 cells. `genotypes` draws each animal as AA, Aa or aa, and `genotypes=lip` picks one of several genes.",
			Examples: []string{"picture", "at 10 10 zoom 1", "zoom 4"},
			Fillers:  []string{"a", "board", "grid"},
			Run:      command.Looks(work.Look, answerShow),
			Check:    checkShow,
		}, {
			Command:  chat.Command{Name: "stats", Usage: "[CHART] [FROM to TO|last N]", Summary: "Chart the populations, and measure their cycle"},
			Details:  "It gives each species' min, mean and max and, after a few hundred steps, the cycle's period and the hunters' lag. It draws one chart, with buttons for the others: `populations`, `web`, `phase`, or the name of a trait, a disease or a gene.",
			Examples: []string{"last 150", "100 to 300", "populations"},
			Run:      command.Looks(work.Look, answerStats),
			Check:    func(args string, _ sim.World) error { _, _, err := parseStats(args); return err },
		}, {
			Command:  chat.Command{Name: "gif", Usage: "[N] [every K] [at ROW COL] [zoom Z] [genotypes] [pattern]", Summary: "Animate the next N steps, leaving the world as it is", TakesFile: true},
			Details:  "`every 10` shows one step in ten, and `at`, `zoom` and `genotypes` are as for `show`. With a pasted or attached pattern it animates that. A Life oscillator loops on its period, and a spaceship is followed.",
			Examples: []string{"50", "100", "500", "500 every 10", "pulsar"},
			Run:      answerGIF,
			Check:    checkGIF,
		}, {
			Command: chat.Command{Name: "identify", Usage: "[dataset=K]", Summary: kindsThatIdentify() + ": say what becomes of the world, or of a file", TakesFile: true, Unlisted: true},
			Run:     answerIdentify,
		}, {
			Command:  chat.Command{Name: "experiment", Usage: "[CHANGE|key=value …] [runs=100] [steps=500]", Summary: "Run the world many times, to test a change or compare settings"},
			Details:  "With a change, it runs many futures of this board, with the change and without. With options, each run starts afresh, or after the word `board` from this board, and a list of numbers sweeps. The world stays as it is.",
			Examples: command.ExamplesOf("experiment"),
			Suggest:  suggestExperiment,
			Run:      command.Looks(work.Experiment, answerExperiment),
			Check:    func(args string, _ sim.World) error { _, err := experiment.ParseRequest(args); return err },
		}, {
			Command:  chat.Command{Name: "export", Usage: strings.Join(exportNames(), "|"), Summary: "Send the populations, the world or the marks as a file", NeedsText: true},
			Details:  "`csv` is the populations, and `world` loads back exactly, in any channel. " + ownExports(),
			Examples: exportNames(),
			Run: command.Looks(work.Look, func(c *channel.Look, args string) (chat.Message, error) {
				return answerExport(c, args, core.WordsAdded("export"))
			}),
			Check: func(args string, _ sim.World) error { _, err := parseExport(args, nil); return err },
		}},
		Buttons:      []command.Button{command.Types("show"), {Verb: chartVerb, Line: "stats", Press: pressChart}},
		BoardButtons: func(reply.Board) []chat.Button { return []chat.Button{reply.Button("Chart", chartVerb)} },
	}
}

const chartVerb reply.Verb = "chart" // nothing, or the chart and its first and last steps
