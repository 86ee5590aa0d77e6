package design

import (
	"fmt"
	"slices"

	"ecobot/bot/chat"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// The verbs of the buttons.
const (
	Verb     reply.Verb = "design" // contest, or 0; also its form's id
	MineVerb reply.Verb = "mine"
)

// Example is a command that releases a species, or enters it in a contest.
const Example = "`/eco species design Fluffles eats=plants speed=2`"

// Button opens the form for a species: for a contest, or for the world as it is if that is 0.
func Button(contest uint64) chat.Button { return reply.Button("Design", Verb, contest) }

// MineButton privately tells whoever presses it how their species is doing.
func MineButton() chat.Button { return reply.Button("Mine", MineVerb) }

// Scoring says in one line how species are ranked.
var Scoring = fmt.Sprintf("Each living animal scores its size, and a hunter %d times that.", sim.HunterWorth)

// ScoreNote explains the scores in a list of standings. It is empty if [Fate] gives none.
func ScoreNote(standings []sim.Standing) string {
	if !slices.ContainsFunc(standings, showsScore) {
		return ""
	}
	return " " + Scoring
}

func showsScore(s sim.Standing) bool {
	return s.Rank > 0 && s.Species.Count > 0 && s.Score != s.Species.Count
}

// Fate says how many of a species live, or when the last died. It gives the score too
// where that differs, since the order would otherwise look wrong.
func Fate(s sim.Standing) string {
	switch alive := sim.Commas(s.Species.Count) + " alive"; {
	case s.Species.Count == 0:
		return "died out at step " + sim.Commas(s.DiedOut)
	case !showsScore(s):
		return alive
	default:
		return alive + ", score " + sim.Commas(s.Score)
	}
}
