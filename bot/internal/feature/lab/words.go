package lab

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/render/graph"
	"ecobot/sim"
)

// view completes a lab's view, given how to answer by typing.
func view(r *record.Round, title, instruction string, buttons ...chat.Button) card.View {
	return card.View{Title: title, Answered: number(r.Answered) + " answered.", Instruction: instruction, Invitation: instruction, Buttons: buttons}
}

// numberForm asks for one number.
func numberForm(title, label string, r *chat.Range) chat.Form {
	field := chat.Field{Label: reply.Clip(label, 45), Hint: "A number", Range: r}
	if r != nil {
		field.Hint += fmt.Sprintf(" from %g to %g", r.Min, r.Max)
	}
	return chat.Form{Title: title, Fields: []chat.Field{field}}
}

var withUnit = regexp.MustCompile(`^(\d[\d,]*) *(%|\pL+)?$`)

// parseWhole reads a number that may have its unit after it: "5 nets".
func parseWhole(r *record.Round, what, text string, least, most int) (int, error) {
	n, err := sim.ParseWhole(what, withUnit.ReplaceAllString(text, "$1"), int64(least), int64(most))
	if err != nil {
		return 0, reply.Refusal{Reason: err, Buttons: r.View.Buttons}
	}
	return int(n), nil
}

// refuse gives the reason why an answer did not count, with the round's buttons.
func refuse(r *record.Round, format string, args ...any) error {
	return reply.Refusal{Reason: sim.Errorf(format, args...), Buttons: r.View.Buttons}
}

// number writes the nearest whole number, for a sentence.
func number[N int | int64 | float64](n N) string { return sim.Commas(int64(math.Round(float64(n)))) }

// column makes a cell of `export answers`.
func column[N int | int64 | float64](name string, n N) record.Column {
	return record.Column{Name: name, Value: strconv.FormatFloat(math.Round(100*float64(n))/100, 'f', -1, 64)}
}

// result makes a lab's: its answer, what that shows, and a chart.
func result(title, shows string, chart graph.Graph) round.Outcome {
	return round.Outcome{Result: card.Result{
		Title: title, Parts: []card.Part{{Text: shows}, {Graph: &chart}}, Buttons: []chat.Button{reply.Button("My result", resultVerb)},
	}}
}

// noResult is the outcome of a lab that has nothing to show.
func noResult(why string) round.Outcome {
	return round.Outcome{Result: card.Result{Title: why}, NoBoard: true}
}
