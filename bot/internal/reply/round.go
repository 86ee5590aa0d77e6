package reply

import (
	"fmt"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// RoundMessage shows an open round: never who answered what.
func RoundMessage(r *record.Round) chat.Message {
	layout := "15:04:05 UTC"
	if r.Length > time.Hour {
		layout = "Mon 2 Jan " + layout
	}
	closes := fmt.Sprintf("Closes in %s, at %s.", Span(time.Until(r.Deadline)), r.Deadline.UTC().Format(layout))
	return chat.Message{Text: strings.Join([]string{question(r), Tally(r), closes, HowToAnswer(r)}, "\n"), Buttons: RoundButtons(r), Deadline: r.Deadline}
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
	view := RoundView{Title: question(r), Answered: answered(r), How: HowToAnswer(r)}
	switch r.Kind() {
	case record.BallotRound:
		view.Choices, view.Counts, view.How = r.Ballot.Choices, r.Ballot.Counts, "Vote with a button in the channel, or `/eco vote 1`."
	case record.QuestionRound:
		view.Title, view.Choices, view.How = r.Ballot.Question, r.Ballot.Choices, "Answer with a button in the channel. Nobody sees who chose what."
	case record.PredictionRound, record.ContestRound:
	}
	return view
}

// HowToAnswer says how to take part in a round.
func HowToAnswer(r *record.Round) string {
	switch r.Kind() {
	case record.QuestionRound:
		return "Press a button, or type your answer after `/eco vote`. Nobody sees who chose what, and you may change your mind."
	case record.PredictionRound:
		return "Answer privately with `/eco guess N`. You may change your guess. The Guess button does the same."
	case record.ContestRound:
		return "Press Design, or type " + DesignExample + ". Designs are secret until the end, and you may change yours."
	default:
		return "Press a button, or type its number: `/eco vote 1`. You may change your vote."
	}
}

// EndedText is what a round's message says once it is over.
func EndedText(r *record.Round) string {
	return question(r) + "\n" + Tally(r) + "\nThis " + RoundNoun(r) + " has ended."
}

func question(r *record.Round) string {
	title := capitalised(RoundNoun(r))
	switch s := r.Series(); {
	case s.Of == 0:
		title += fmt.Sprint(" ", s.Number)
	case s.Of > 1:
		title += fmt.Sprint(" ", s.Number, " of ", s.Of)
	}
	switch r.Kind() {
	case record.QuestionRound:
		return title + " · " + LongQuote(r.Ballot.Question)
	case record.PredictionRound:
		p := r.Prediction
		return fmt.Sprintf("%s · %s: %s now. How many after %s?", title, p.Name, sim.Commas(p.Now), sim.Count(p.Steps, "more step"))
	case record.ContestRound:
		title += " · design a species. All are released together, and the strongest after " + sim.Count(r.Contest.Steps, "step") + " wins."
		if r.Contest.Others > 0 {
			title += " Animals already live here, and will compete too. For a fair start, cancel and type `/eco new ecosystem scenario=arena`."
		}
		return title
	default:
		title += " · what happens next?"
		if r.Ballot.Then > 0 {
			title += " A winning what-if is followed by " + sim.Count(r.Ballot.Then, "step") + "."
		}
		return title
	}
}

// Tally shows how many have answered, and is all that changes as they do. A question's
// counts stay secret until it closes, so that they sway nobody.
func Tally(r *record.Round) string {
	var lines []string
	if b := r.Ballot; b != nil {
		for i, choice := range b.Choices {
			if b.Question != "" {
				lines = append(lines, "• "+sim.Quote(choice))
			} else {
				lines = append(lines, fmt.Sprintf("%d) %s · %s", i+1, sim.Quote(choice), sim.Count(b.Counts[i], "vote")))
			}
		}
	}
	return strings.Join(append(lines, answered(r)), "\n")
}

func answered(r *record.Round) string {
	switch r.Kind() {
	case record.QuestionRound:
		return sim.Commas(int64(r.Answered)) + " answered."
	case record.PredictionRound:
		return sim.Count(r.Answered, "guess") + " in."
	case record.ContestRound:
		return sim.Count(r.Answered, "design") + " in."
	default:
		return sim.Commas(int64(r.Answered)) + " voted."
	}
}

// RoundButtons are the buttons by which people answer and end a round.
func RoundButtons(r *record.Round) []chat.Button {
	var buttons []chat.Button
	switch {
	case r.Prediction != nil:
		buttons = append(buttons, GuessButton(r.ID))
	case r.Contest != nil:
		buttons = append(buttons, DesignButton(r.ID))
	default:
		for i, choice := range r.Ballot.Choices {
			if r.Ballot.Question == "" {
				choice = capitalised(choice)
			}
			buttons = append(buttons, Button(choice, ChooseVerb, r.ID, uint64(i)))
		}
	}
	return append(buttons, Button("Close", CloseVerb, r.ID), Button("Cancel", CancelVerb, r.ID))
}

// GuessButton opens the form for a guess in a prediction.
func GuessButton(round uint64) chat.Button { return Button("Guess", GuessVerb, round) }

// RoundNoun names the kind of a round.
func RoundNoun(r *record.Round) string { return string(r.Kind()) }
