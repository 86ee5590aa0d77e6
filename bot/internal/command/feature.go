// Package command joins features to the core. It has the one table of commands and buttons,
// which drives registration, parsing, completion and help, and it routes each request.
package command

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// A Feature is one thing that users do: all that a folder under feature/ gives the core.
// Any of its fields may be left out.
type Feature struct {
	Topic      Topic // under which help lists its commands
	Commands   []Command
	Synonyms   []Synonym
	Buttons    []Button
	Intercepts []Intercept
	Rounds     []round.Plugin
	// Tables must list every table that it writes, so that a person can be erased from them.
	Tables []record.Schema

	Guard        channel.Guard
	GuardReads   []string // see [channel.Rules.GuardsRead]
	Secret       channel.Secret
	Timers       []channel.Timer
	Duties       []deliver.Duty
	BoardButtons func(reply.Board) []chat.Button

	// Drop answers a message that has files, and no words for the bot.
	Drop func(*channel.Call) error
	// Stray is offered a file that held no world, with the refusal that it would otherwise get.
	// It returns that refusal if the file is not for it.
	Stray func(c *channel.Call, data []byte, refusal error) error
}

// A Topic is one of the pages of help.
type Topic uint8

// The topics.
const (
	Teaching Topic = iota
	Worlds
	Looking
	Marking
	Hosting
)

// A Command is one row of the table. It has a Parse, a Run, or both.
//
// A name of two words, such as "export marks", adds a word to another feature's command.
type Command struct {
	chat.Command
	Details  string
	Examples []string // of arguments
	Topic    Topic    // is set to its feature's
	// Fillers are words that people put among its arguments, and that mean nothing there.
	Fillers []string
	// Suggest offers what could come next. Without it, the examples are offered.
	Suggest func(Typing) []Suggestion

	// Parse makes an action of a command that changes the world, and that can
	// therefore go on a ballot.
	Parse func(args string) (channel.Action, error)
	// Run answers any other command, and checks the caller's right. It overrides Parse.
	Run func(c *channel.Call, args string) error
	// Check, for a command with a Run, finds what is wrong with its arguments, so that a lesson's
	// faults are known before it starts. It may be nil. The world is the lesson's as it would be
	// if it took no steps, or nil if that is not known.
	Check func(args string, w sim.World) error

	Answers bool // it may answer a round, which no rate limit refuses
}

// A Button answers the buttons, and the forms, whose ids start with its verb. Those that
// have been posted outlive restarts and upgrades, so a verb never changes.
type Button struct {
	Verb reply.Verb
	// Line is the command that it stands for. Without Press, a press types that line.
	Line          string
	Press, Submit func(*channel.Call, reply.Numbers) error

	Answers bool // as for a [Command]
}

// WithNumber makes a button's handler of a function that needs only the first number of its id.
func WithNumber(f func(*channel.Call, uint64) error) func(*channel.Call, reply.Numbers) error {
	return func(c *channel.Call, n reply.Numbers) error { return f(c, n[0]) }
}

// An Intercept lets a feature take part in another's command, and in the buttons that stand
// for it. Those have no arguments. Run calls next to have the command answered as usual.
type Intercept struct {
	Command string
	Run     func(c *channel.Call, args string, next func() error) error
}
