package homework

import (
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// The limits.
const (
	MaxPeople      = 1000 // who hand one homework in
	MaxHomeworks   = 60   // in a channel
	usualDatasets  = 3
	maxDatasets    = 20
	maxGenerations = 100
	maxInput       = 64 << 10
)

// answer answers `homework`. The file is nil if none was attached.
func answer(c *channel.Call, args string, file []byte) error {
	students := mention.FindAllString(args, -1)
	word, rest := syntax.CutWord(strings.TrimSpace(mention.ReplaceAllString(args, "")))
	switch {
	case word == "due":
		return moveDeadline(c, rest, students)
	case len(students) > 0:
		return sim.Errorf("Only a deadline can be for one student, as in `/eco homework due=2d @name`.")
	case word == "set":
		return set(c, rest, file)
	case file != nil && word == "":
		return sim.Errorf("To hand that file in, send it with `check`. A host sets it as the input with `homework set`.")
	case word == "":
		return show(c, 0)
	}
	if err := syntax.Pick(word, "homework", []string{"set", "due", "input", "close", "reopen"}); err != nil {
		return err
	}
	if err := syntax.NoMore(rest, "homework "+word); err != nil {
		return err
	}
	switch word {
	case "input":
		return sendInput(c, 0)
	case "reopen":
		return changeLatest(c, reopen)
	}
	return changeLatest(c, closeHomework)
}
