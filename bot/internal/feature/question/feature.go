// Package question lets a host ask for answers in words, read them, and show some to the
// class. It also exports the answers that a channel has kept of every kind of round.
package question

import (
	"regexp"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "ask", Usage: "QUESTION [for=3m], answers, show N …, clear", Summary: "Ask the class a question, to be answered in writing", NeedsText: true},
			Details:  "It is for hosts, and only they can read the answers. `answers` lists those to the latest question, and `show`, with their numbers, puts some before the class, without names. `/eco export answers` downloads all that are kept, and `clear` erases them.",
			Examples: []string{"Why did the moths darken?", "What will happen next, and why? for=5m", "answers", "show 1"},
			Suggest:  func(command.Typing) []command.Suggestion { return nil },
			Run:      func(c *channel.Call, args string) error { return ask(core.Rounds, c, args) },
			Check:    check,
		}, {
			Command: chat.Command{Name: "export answers", Summary: "Send everybody's answers as a file", Private: true},
			Details: "`answers` gives a host what each person wrote or guessed.",
			Run:     export,
		}},
		Buttons: []command.Button{
			{Verb: readVerb, Line: "ask", Press: func(c *channel.Call, n reply.Numbers) error { return list(c, n[0], int(n[1])) }},
			{Verb: showVerb, Line: "ask", Press: func(c *channel.Call, n reply.Numbers) error { return show(c, n[0], []int{int(n[1])}) }},
			{Verb: clearVerb, Line: "ask", Press: command.WithNumber(erase)},
			{Verb: reply.ExportAnswersVerb, Line: "export answers"},
		},
		Rounds: []round.Plugin{kind},
	}
}

// The verbs of the buttons, each with the numbers that follow it.
const (
	readVerb  reply.Verb = "read"  // round, the number of the first answer
	showVerb  reply.Verb = "share" // round, answer
	clearVerb reply.Verb = "clear" // the last round to erase
)

// hostWords matches what may follow `ask` and is not a question. "Show that it adds up" is one.
var hostWords = regexp.MustCompile(`(?i)^(answers|clear|show)([\s\d,#]|and)*$`)

var digits = regexp.MustCompile(`\d{1,9}`)

func ask(rounds *round.Rounds, c *channel.Call, args string) error {
	m := hostWords.FindStringSubmatch(args)
	if m == nil {
		return open(rounds, c, args)
	}
	var numbers []int
	for _, word := range digits.FindAllString(args, -1) {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	switch strings.ToLower(m[1]) {
	case "show":
		return show(c, 0, numbers)
	case "clear":
		return askToErase(c)
	}
	return list(c, 0, append(numbers, 0)[0])
}

func check(args string, _ sim.World) error {
	if hostWords.MatchString(args) {
		return sim.Errorf("In a lesson, `ask` takes only a question, since the class's answers are not known before.")
	}
	_, _, err := parse(args)
	return err
}

var errHostsRead = access.NotForMembers("Only a host can read the class's answers. To see or change your own, press Answer while the question is open.")

// loadPrivately loads the channel for a reply that has people's answers in it.
func loadPrivately(c *channel.Call) (*record.Channel, error) {
	c.Private = true
	ch, err := command.LoadAsHost(c, errHostsRead)
	if err == nil && c.PublicOnly {
		err = sim.Errorf("Everybody can see the reply to a message. Use the slash command, picked from the list that `/eco` brings up, which is private.")
	}
	return ch, err
}
