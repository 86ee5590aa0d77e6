package ballot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const (
	maxQuestionRunes = 200
	questionMarks    = "?？؟"
	questionExample  = "`/eco vote Which peaks first? Prey | Predators`"
)

// isQuestion says whether a vote's text asks something. A pasted file may hold any character.
func isQuestion(text string) bool {
	word, _ := syntax.CutWord(syntax.Unquote(text))
	return strings.ContainsAny(text, questionMarks) && word != "load"
}

// wantsWords says whether a vote's text is an open question that comes with no answers.
func wantsWords(text string) bool {
	word, _ := syntax.CutWord(syntax.Unquote(text))
	question, answers := cutQuestion(text)
	return slices.Contains([]string{"why", "how", "what"}, word) && !strings.Contains(text, "|") && (question == "" || strings.TrimSpace(answers) == "")
}

// parseQuestion reads QUESTION? ANSWER | ANSWER …. With no answers, they are yes and no.
func parseQuestion(text string) (*ballot, error) {
	question, rest := cutQuestion(text)
	b := &ballot{Question: reply.Clip(question, maxQuestionRunes+1)}
	for answer := range strings.SplitSeq(rest, "|") {
		answer = reply.Clip(syntax.Unquote(strings.TrimSpace(answer)), maxChoiceShown+1)
		switch {
		case utf8.RuneCountInString(answer) > maxChoiceShown:
			return nil, sim.Errorf("Voters must see all of an answer, so keep %s to %d characters.", sim.Quote(answer), maxChoiceShown)
		case answer == "" || slices.ContainsFunc(b.Choices, func(other string) bool { return strings.EqualFold(other, answer) }):
		case len(b.Choices) == maxChoices:
			return nil, sim.Errorf("A question takes up to %d answers. Leave some out.", maxChoices)
		default:
			b.Choices = append(b.Choices, answer)
		}
	}
	switch {
	case utf8.RuneCountInString(b.Question) > maxQuestionRunes:
		return nil, sim.Errorf("A question can be up to %d characters long. Shorten it.", maxQuestionRunes)
	case strings.Trim(b.Question, questionMarks+" ") == "":
		return nil, sim.Errorf("Put the question first, as in %s.", questionExample)
	case len(b.Choices) == 1:
		return nil, sim.Errorf("A question needs two answers or more, with `|` between them, as in %s.", questionExample)
	case len(b.Choices) == 0:
		b.Choices = []string{"Yes", "No"}
	}
	b.Counts = make([]int, len(b.Choices))
	return b, nil
}

// cutQuestion ends the question at the last question mark before the first answer, so
// that both may hold question marks of their own.
func cutQuestion(text string) (question, answers string) {
	text = syntax.Unquote(text)
	head, _, divided := strings.Cut(text, "|")
	if bare := strings.TrimRight(head, questionMarks+" "); divided && strings.ContainsAny(bare, questionMarks) {
		head = bare
	}
	i := strings.LastIndexAny(head, questionMarks)
	if i < 0 {
		return "", text
	}
	_, width := utf8.DecodeRuneInString(text[i:])
	return text[:i+width], text[i+width:]
}

// viewQuestion keeps the counts secret, so that they sway nobody.
func viewQuestion(r round.Round[ballot]) card.View {
	v := card.View{
		Title: reply.LongQuote(r.State.Question), Answered: sim.Commas(int64(r.Answered)) + " answered.", Invitation: "Answer it:",
		Instruction: "Press a button, or type your answer after `/eco vote`. Nobody sees who chose what, and you may change your mind.",
	}
	for i, choice := range r.State.Choices {
		v.Choices = append(v.Choices, card.Choice{Text: choice})
		v.Buttons = append(v.Buttons, round.ChoiceButton(choice, r.Round, i))
	}
	return v
}

// settleQuestion shows how many gave each answer.
func settleQuestion(_ *channel.Change, r round.Round[ballot], votes []round.Answer[vote]) (o round.Outcome, _ error) {
	o.Title, o.Parts = "The question has closed: "+reply.LongQuote(r.State.Question), []card.Part{{Text: "Nobody answered."}}
	if len(votes) > 0 {
		var bars []card.Choice
		for i, n := range count(r.State, votes) {
			bars = append(bars, card.Choice{Text: r.State.Choices[i], Count: n})
		}
		o.Parts = []card.Part{{Bars: bars}, {Text: sim.Commas(int64(len(votes))) + " answered."}}
	}
	return o, nil
}
