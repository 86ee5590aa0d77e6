package reply

import (
	"fmt"
	"slices"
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
	return chat.Message{Text: asked(r) + "\n" + closes + "\n" + r.View.Instruction, Buttons: RoundButtons(r), Deadline: r.Deadline}
}

// EndedText is what a round's message says once it is over.
func EndedText(r *record.Round) string {
	return fmt.Sprintf("%s\nThis %s has ended.", asked(r), r.Kind)
}

// RoundLabel names a round by its kind and its place: "Ballot 2 of 3".
func RoundLabel(r *record.Round) string {
	switch label, place := Capitalised(string(r.Kind)), r.Repeat; {
	case place.Of == 0:
		return fmt.Sprint(label, " ", place.Number)
	case place.Of > 1:
		return fmt.Sprint(label, " ", place.Number, " of ", place.Of)
	default:
		return label
	}
}

func asked(r *record.Round) string {
	lines := []string{RoundLabel(r) + " · " + r.View.Title}
	for i, choice := range r.View.Choices {
		if r.View.Counted {
			lines = append(lines, fmt.Sprintf("%d) %s · %s", i+1, sim.Quote(choice.Text), sim.Count(choice.Count, "vote")))
		} else {
			lines = append(lines, "• "+sim.Quote(choice.Text))
		}
	}
	return strings.Join(slices.Concat(lines, drawParts(r.View.Parts), []string{r.View.Answered}), "\n")
}

// RoundButtons are the buttons by which people answer and end a round.
func RoundButtons(r *record.Round) []chat.Button {
	return slices.Concat(r.View.Buttons, []chat.Button{Button("Close", CloseVerb, r.ID), Button("Cancel", CancelVerb, r.ID)})
}
