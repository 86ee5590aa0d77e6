package question

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const maxQuestionRunes = 300

type question struct {
	Text string `json:"text"`
}

type answer struct {
	Text string `json:"text"`
}

var kind = &round.Kind[question, answer]{
	Name: "written question", Noun: "answer", Tally: "questions",
	View: view, Form: form, Accept: accept, Confirm: confirm, Settle: settle,
	Row: func(r round.Round[question], a answer) record.Row {
		return record.Row{Question: r.State.Text, Answer: a.Text}
	},
}

var options = syntax.NewOptions(syntax.Length("3m", func(d *time.Duration) *time.Duration { return d }))

// parse reads QUESTION [for=3m].
func parse(args string) (text string, length time.Duration, err error) {
	length, text, err = options.Cut(args)
	if err != nil && !strings.Contains(args, "=") { // "What is it for: food, or shelter?" gives no length.
		length, _, err = options.Cut("")
		text = args
	}
	switch text = reply.Clip(syntax.Unquote(text), maxQuestionRunes+1); {
	case err != nil:
	case text == "":
		err = sim.Errorf("Put your question after `ask`, as in `/eco ask Why did the moths darken?`")
	case utf8.RuneCountInString(text) > maxQuestionRunes:
		err = sim.Errorf("A question can be up to %d characters long. Shorten it.", maxQuestionRunes)
	}
	return text, length, err
}

var errHostsAsk = access.NotForMembers("Only a host can ask the class for written answers. To answer a question that is open, type `/eco answer` and your words. `/eco help` says what else you can do.")

func open(rounds *round.Rounds, c *channel.Call, args string) error {
	text, length, err := parse(args)
	if err != nil {
		return err
	}
	if _, err := command.LoadAsHost(c, errHostsAsk); err != nil {
		return err
	}
	return kind.Open(rounds, c, round.Opening[question]{
		Needs: access.ToPropose, Length: length, Rounds: 1,
		Prepare: func(_ *record.Channel, _ access.Actor, r round.Round[question]) error {
			r.State.Text = text
			return nil
		},
	})
}

func view(r round.Round[question]) card.View {
	return card.View{
		Title:       reply.LongQuote(r.State.Text),
		Answered:    sim.Commas(int64(r.Answered)) + " answered.",
		Instruction: "Press Answer, or type your words after `/eco answer`. Hosts read them with your name, and may show them to the class without it.",
		Invitation:  "Answer it:",
		Buttons:     []chat.Button{round.FormButton("Answer", r.Round)},
	}
}

func form(a round.Attempt[question, answer]) chat.Form {
	field := chat.Field{Label: reply.Clip(a.Round.State.Text, 45), Hint: reply.Clip(a.Round.State.Text, 100), Long: true}
	if field.Hint == field.Label {
		field.Hint = "A sentence or two, in your own words"
	}
	if a.Previous != nil {
		field.Value = a.Previous.Text
	}
	return chat.Form{Title: "Your answer", Fields: []chat.Field{field}}
}

func accept(a round.Attempt[question, answer]) (answer, error) {
	text := strings.Join(strings.Fields(a.Text), " ") // The joiners in Persian and in emoji must stay.
	if strings.HasSuffix(syntax.Tidy(a.Call.Text), ".") {
		text += "." // Any command loses its final full stop, but a sentence wants it.
	}
	refuse := func(reason error) (answer, error) {
		return answer{}, reply.Refusal{Reason: reason, Buttons: a.Round.View.Buttons}
	}
	switch n := utf8.RuneCountInString(text); {
	case reply.Clip(text, 1) == "":
		return refuse(sim.Errorf("That has no words in it, so it did not count. Press Answer, or type your words after `/eco answer`."))
	case n > chat.MaxParagraph:
		return refuse(sim.Errorf("An answer can be up to %s characters long, and that has %s, so it did not count. Shorten it.", sim.Commas(chat.MaxParagraph), sim.Commas(int64(n))))
	}
	return answer{text}, nil
}

func confirm(r round.Receipt[question, answer]) chat.Message {
	return chat.Message{
		Text:    fmt.Sprintf("Your answer is saved. You may change it until the question closes, in %s.\n%s", r.Left, reply.LongQuote(r.Given.Text)),
		Buttons: []chat.Button{round.FormButton("Change it", r.Round.Round)},
	}
}

func settle(_ *channel.Change, r round.Round[question], answers []round.Answer[answer]) (o round.Outcome, _ error) {
	o.Title, o.Parts = "The question has closed: "+reply.LongQuote(r.State.Text), []card.Part{{Text: "Nobody answered."}}
	if len(answers) > 0 {
		o.Parts[0].Text = sim.Commas(int64(len(answers))) + " answered. Only hosts can read what they wrote."
		o.Buttons = []chat.Button{reply.HostButton("Read answers", readVerb, r.ID), reply.ExportAnswersButton()}
	}
	return o, nil
}
