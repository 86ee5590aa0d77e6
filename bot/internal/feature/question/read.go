package question

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

const (
	mostListed = 10 // answers in one message, each with its button
	mostShown  = 6  // answers on a screen at once
)

// answersTo returns the kept answers to a question in the order of their numbers or, if the round
// is 0, those to the latest one that has any.
func answersTo(ch *record.Channel, round uint64) ([]record.KeptAnswer, error) {
	prefix := record.Group(round)
	if round == 0 {
		prefix = ""
	}
	all, err := record.KeptAnswers.All(ch, prefix)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(a record.KeptAnswer) bool { return a.Kind != kind.Name })
	if r, open := kind.Read(ch.Round); round == 0 && open && r.Answered == 0 {
		return nil, sim.Errorf("Nobody has answered the open question yet. `/eco export answers` has the answers to earlier ones.")
	}
	if len(all) == 0 {
		return nil, sim.Errorf("No written answers are kept here. `/eco ask` puts a question to the class.")
	}
	latest := all[len(all)-1].Round
	all = slices.DeleteFunc(all, func(a record.KeptAnswer) bool { return a.Round != latest })
	slices.SortFunc(all, func(a, b record.KeptAnswer) int { return cmp.Compare(a.Number, b.Number) })
	return all, nil
}

// list privately gives a host as many answers as fit in a message, from a number on.
func list(c *channel.Call, round uint64, from int) error {
	ch, err := loadPrivately(c)
	if err != nil {
		return err
	}
	answers, err := answersTo(ch, round)
	if err != nil {
		return err
	}
	round = answers[0].Round
	m := chat.Message{Text: sim.Count(len(answers), "answer") + " to " + reply.LongQuote(answers[0].Question)}
	ending := "\nShow puts one before the class, without its name."
	for _, a := range slices.DeleteFunc(answers, func(a record.KeptAnswer) bool { return a.Number < from }) {
		line := fmt.Sprintf("\n%d) %s: %s", a.Number, reply.NameOf(a.Person), reply.LongQuote(a.Answer))
		more := fmt.Sprintf("%s For the rest, press More or type `/eco ask answers %d`.", ending, a.Number)
		if n := len(m.Buttons); n == mostListed || n > 0 && utf8.RuneCountInString(m.Text+line+more) > c.Limits.Text {
			ending, m.Buttons = more, append(m.Buttons, reply.Button("More", readVerb, round, uint64(a.Number)))
			break
		}
		m.Text += line
		m.Buttons = append(m.Buttons, reply.Button(fmt.Sprint("Show ", a.Number), showVerb, round, uint64(a.Number)))
	}
	m.Text, m.Buttons = m.Text+ending, append(m.Buttons, reply.ExportAnswersButton())
	return c.Reply(m)
}

// show puts answers in the channel and on its screen, without their names.
func show(c *channel.Call, round uint64, numbers []int) error {
	return command.Change(c, func(ch *record.Channel, who access.Actor) (m chat.Message, _ error) {
		if !who.Host {
			return m, errHostsRead
		}
		if len(numbers) == 0 || len(numbers) > mostShown {
			return m, sim.Errorf("Give the numbers of up to %d answers, as in `/eco ask show 1`. `/eco ask answers` lists them.", mostShown)
		}
		answers, err := answersTo(ch, round)
		if err != nil {
			return m, err
		}
		shown := record.Saying{Heading: answers[0].Question, At: time.Now()}
		m.Text = "From the class, on " + reply.LongQuote(shown.Heading)
		for _, n := range numbers {
			i := slices.IndexFunc(answers, func(a record.KeptAnswer) bool { return a.Number == n })
			if i < 0 {
				return m, reply.Refusal{
					Reason:  sim.Errorf("There is no answer %d, so nothing was shown. One that its writer has changed has a new number.", n),
					Buttons: []chat.Button{reply.Button("Read answers", readVerb, answers[0].Round)},
				}
			}
			shown.Lines = append(shown.Lines, answers[i].Answer)
			m.Text += "\n• " + reply.LongQuote(answers[i].Answer)
		}
		record.Sayings.Put(ch, "", shown)
		ch.AddToLog(c.Person(), "showed "+sim.Count(len(numbers), "answer"))
		return m, nil
	})
}
