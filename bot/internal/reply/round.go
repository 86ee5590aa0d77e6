package reply

import (
	"fmt"
	"strings"
	"time"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/record"
	"ecobot/sim"
)

// RoundMessage shows an open round: never who answered what.
func RoundMessage(r *record.Round) chat.Message {
	layout := "15:04:05 UTC"
	if r.Length > time.Hour {
		layout = "Mon 2 Jan " + layout
	}
	how := "Press a button, or type its number: `/eco vote 1`. You may change your vote."
	if r.Prediction != nil {
		how = "Answer privately with `/eco guess N`. You may change your guess."
	}
	closes := fmt.Sprintf("Closes in %s, at %s.", Span(time.Until(r.Deadline)), r.Deadline.UTC().Format(layout))
	return chat.Message{Text: strings.Join([]string{question(r), Tally(r), closes, how}, "\n"), Buttons: RoundButtons(r), Deadline: r.Deadline}
}

// A RoundView is what everybody may know of an open round.
type RoundView struct {
	Title    string
	Choices  []string
	Counts   []int  // parallel to Choices, or nil while they are secret
	Answered string // how many have
	How      string // to answer it
}

// PublicRound returns what a screen shows of an open round.
func PublicRound(r *record.Round) RoundView {
	if b := r.Ballot; b != nil {
		return RoundView{question(r), b.Choices, b.Counts, sim.Commas(int64(r.Answered)) + " voted.", "Vote with a button in the channel, or `/eco vote 1`."}
	}
	return RoundView{Title: question(r), Answered: Tally(r), How: "Answer privately with `/eco guess N`."}
}

// EndedText is what a round's message says once it is over.
func EndedText(r *record.Round) string {
	return question(r) + "\n" + Tally(r) + "\nThis " + RoundNoun(r) + " has ended."
}

func question(r *record.Round) string {
	if p := r.Prediction; p != nil {
		return fmt.Sprintf("Prediction · %s: %s now. How many after %s?", p.Name, sim.Commas(p.Now), sim.Count(p.Steps, "more step"))
	}
	b, title := r.Ballot, "Ballot"
	switch {
	case b.Of == 0:
		title += fmt.Sprint(" ", b.Number)
	case b.Of > 1:
		title += fmt.Sprint(" ", b.Number, " of ", b.Of)
	}
	title += " · what happens next?"
	if b.Then > 0 {
		title += " A winning what-if is followed by " + sim.Count(b.Then, "step") + "."
	}
	return title
}

// Tally shows how many have answered, and is all that changes as they do.
func Tally(r *record.Round) string {
	if r.Prediction != nil {
		return sim.Count(r.Answered, "guess") + " in."
	}
	var lines []string
	for i, choice := range r.Ballot.Choices {
		lines = append(lines, fmt.Sprintf("%d) %s · %s", i+1, sim.Quote(choice), sim.Count(r.Ballot.Counts[i], "vote")))
	}
	return strings.Join(append(lines, sim.Commas(int64(r.Answered))+" voted."), "\n")
}

// RoundButtons are the buttons by which people answer and end a round.
func RoundButtons(r *record.Round) []chat.Button {
	var buttons []chat.Button
	if r.Ballot != nil {
		for i, choice := range r.Ballot.Choices {
			buttons = append(buttons, Button(capitalised(choice), ChooseVerb, r.ID, uint64(i)))
		}
	}
	return append(buttons, Button("Close", CloseVerb, r.ID), Button("Cancel", CancelVerb, r.ID))
}

// RoundNoun names the kind of a round.
func RoundNoun(r *record.Round) string {
	if r.Prediction != nil {
		return "prediction"
	}
	return "ballot"
}
