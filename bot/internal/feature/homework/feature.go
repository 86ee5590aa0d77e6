// Package homework sets a programming assignment in a channel, takes the students'
// outputs, and keeps their marks. It keeps verdicts, never the files that are handed
// in. The checking itself is each kind of world's [sim.Assignment].
package homework

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
)

// New returns the feature.
func New(*command.Core) command.Feature {
	return command.Feature{
		Topic:    command.Marking,
		Synonyms: []command.Synonym{{Means: "check", Phrases: "submit, hand in, turn in"}, {Means: "homework", Phrases: "assignment"}},
		Commands: []command.Command{{
			Command: chat.Command{Name: "check", Summary: "Privately check your program's output, and hand it in", TakesFile: true, NeedsFile: true, Private: true},
			Details: "Attach what your Life or predator program printed. If a homework is open, this hands it in. If not, its first picture is taken as the input.",
			Run:     func(c *channel.Call, args string) error { return receive(c, 0, args) },
		}, {
			Command:  chat.Command{Name: "homework", Usage: "[set [predator] [due=7d] [each] [key=value …]], due=2d [@name], input, close, reopen", Summary: "See the homework and how you stand, or set one", TakesFile: true},
			Details:  "A host's `set` takes the attached input, or makes one; with `each`, every student's is different. `generations` and `datasets` size it, and `predator` takes that world's options. `due` moves the deadline, for the class or for a student, and `close` ends it. `input` sends you the input, and `/eco check` hands your output in.",
			Examples: []string{"input", "set", "set each due=3d", "set predator", "set predator size=20 starve=4", "due=2d", "due=2d @name", "close", "reopen"},
			Run: func(c *channel.Call, args string) error {
				return intake.WithData(c, func(file []byte) error { return answer(c, args, file) })
			},
		}, {
			Command: chat.Command{Name: "export marks", Summary: "Send the class's marks as a file", TakesFile: true, Private: true},
			Details: "`marks` is for hosts, and fills in an attached gradebook: `export marks column=NAME`.",
			Run:     exportMarks,
		}},
		Buttons: []command.Button{
			{Verb: handInVerb, Line: "check", Press: command.WithNumber(openForm), Submit: func(c *channel.Call, n reply.Numbers) error { return receive(c, n[0], "") }},
			{Verb: inputVerb, Line: "homework", Press: command.WithNumber(sendInput)},
			{Verb: standingVerb, Line: "homework", Press: command.WithNumber(show)},
			{Verb: marksVerb, Line: "export marks"},
			{Verb: gradebookVerb, Line: "export marks", Press: command.WithNumber(openGradebookForm), Submit: command.WithNumber(submitGradebook)},
		},
		Tables: []record.Schema{homeworks, inputs, marks},
		Secret: withhold,
		Guard:  guardSteps,
		Stray:  checkStray,
	}
}

// The verbs of the buttons, and what follows them.
const (
	handInVerb    reply.Verb = "handin"   // the homework's id
	inputVerb     reply.Verb = "input"    // the homework's id
	standingVerb  reply.Verb = "standing" // the homework's id
	marksVerb     reply.Verb = "marks"
	gradebookVerb reply.Verb = "gradebook" // the homework's number, or 0 for the latest
)
