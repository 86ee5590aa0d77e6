package round

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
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

// parseQuestion reads QUESTION? ANSWER | ANSWER …. With no answers, they are yes and no.
func parseQuestion(text string) (*record.Ballot, error) {
	question, rest := cutQuestion(text)
	b := &record.Ballot{Question: reply.Clip(question, maxQuestionRunes+1), Typed: true, Series: record.Once}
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

func (rs *Rounds) openQuestion(c *channel.Call, p proposal) error {
	return rs.open(c, &record.Round{Length: p.length, Ballot: p.question}, access.ToPropose, func(*record.Channel, access.Actor) ([]string, error) {
		return nil, nil
	})
}

// settleQuestion shows how many gave each answer, as bars.
func settleQuestion(b *record.Ballot, answers int) settlement {
	const widest = 12
	heading := "The question has closed: " + reply.LongQuote(b.Question)
	most := slices.Max(b.Counts)
	if most == 0 {
		return settlement{text: heading + "\nNobody answered."}
	}
	lines := []string{heading}
	for i, n := range b.Counts {
		bar := (n*widest + most - 1) / most
		lines = append(lines, fmt.Sprintf("`%s%s` %s · %s (%d%%)", strings.Repeat("█", bar), strings.Repeat("░", widest-bar),
			sim.Quote(b.Choices[i]), sim.Commas(int64(n)), (200*n+answers)/(2*answers)))
	}
	return settlement{text: strings.Join(append(lines, sim.Commas(int64(answers))+" answered."), "\n")}
}
