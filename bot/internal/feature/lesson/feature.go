// Package lesson lets a host teach a lesson with one button. A lesson is a Markdown file of commands,
// words for the class and notes for the teacher. Those in the folder builtin come with eco.
package lesson

import (
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	t := teacher{core}
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "lesson", Usage: "[NAME|next|skip|stop|list]", Summary: "Pick a lesson, and teach it with one button", TakesFile: true},
			Details:  "A host starts one by its name, or attaches a Markdown file of their own. In that, a line that starts with /eco is a step, a line that starts with > is said to the class, and the rest is notes for the teacher. `next` takes a step, and `lesson` alone shows where you are.",
			Examples: []string{"moths", "next", "stop"},
			Suggest:  suggest,
			Run:      t.answer,
		}, {
			Command: chat.Command{Name: "export lesson", Summary: "Send what hosts have done with this world as a lesson file", Private: true},
			Details: "`lesson` gives a host what hosts have done since the last `new`, as a lesson to add notes to.",
			Run:     exportRehearsal,
		}},
		Synonyms: []command.Synonym{
			{Means: "lesson", Phrases: "start lesson, new lesson, run lesson, teach"},
			{Means: "lesson list", Phrases: "lessons, list lessons, show lessons"},
			{Means: "lesson stop", Phrases: "stop lesson, end lesson"},
		},
		Buttons: []command.Button{
			command.Types("lesson"),
			{Verb: startVerb, Line: "lesson", Press: command.WithNumber(t.pressStart)},
			{Verb: nextVerb, Line: "lesson", Press: func(c *channel.Call, n reply.Numbers) error { return t.move(c, n[0], t.next) }},
			{Verb: skipVerb, Line: "lesson", Press: func(c *channel.Call, n reply.Numbers) error { return t.move(c, n[0], t.skip) }},
		},
		Intercepts: append(rehearsalIntercepts(core.Channels), command.Intercept{Command: "step", Run: t.orNext}),
		Guard:      rehearseAction,
		GuardReads: []string{rehearsals.Name("")},
		Tables:     []record.Schema{rehearsals},
		Stray:      t.startDropped,
	}
}

// The verbs of the buttons, each with the number that follows it.
const (
	startVerb reply.Verb = "teach" // a built-in lesson's id
	nextVerb  reply.Verb = "next"  // the running lesson's mark
	skipVerb  reply.Verb = "skip"  // likewise
)

type teacher struct{ core *command.Core }

// answer answers `lesson`.
func (t teacher) answer(c *channel.Call, args string) error {
	if len(c.Files) > 0 {
		return intake.WithData(c, func(data []byte) error { return t.start(c, data) })
	}
	switch args = strings.ToLower(syntax.Unquote(strings.TrimRight(args, ".!"))); args {
	case "":
		if ch, l, err := load(c); err != nil {
			return err
		} else if l.IsRunning(ch.Round) && c.Actor(ch).Host {
			return prompt(c, "`/eco lesson stop` ends this lesson, and `/eco lesson list` offers others.")
		}
		return list(c)
	case "list":
		return list(c)
	case "next":
		return t.move(c, anyMark, t.next)
	case "skip":
		return t.move(c, anyMark, t.skip)
	case "stop":
		return stop(c)
	}
	b, err := findBuiltin(args)
	if err != nil {
		return err
	}
	return t.start(c, b.file)
}

// orNext makes the word `next`, which otherwise steps the world, a host's way on through a lesson.
func (t teacher) orNext(c *channel.Call, args string, step func() error) error {
	if args != "" || !strings.Contains(strings.ToLower(c.Text), "next") {
		return step()
	}
	ch, l, err := load(c)
	if err != nil || !l.IsRunning(ch.Round) || !c.Actor(ch).Host {
		return step()
	}
	return t.move(c, anyMark, t.next)
}

func suggest(s command.Typing) []command.Suggestion {
	if len(s.Words) > 0 {
		return nil
	}
	suggestions := command.Plain([]string{"list", "next", "stop"}) // Enter takes the first, which must start nothing.
	for _, b := range builtins() {
		suggestions = append(suggestions, command.Suggestion{Word: b.name, Hint: b.title})
	}
	return suggestions
}
