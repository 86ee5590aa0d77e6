package round

import (
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// A settlement is how a round came out.
type settlement struct {
	text    string
	list    []string // lines under the text, which may be too many for one message
	buttons []chat.Button
	points  []int // of the first answers

	unfinished bool // it has run for one slice, and needs more
}

// settle makes all the changes that closing a round calls for.
func (rs *Rounds) settle(change *channel.Change, answers []record.Answer) (result settlement, err error) {
	ch, r := change.Channel, change.Channel.Round
	switch r.Kind() {
	case record.BallotRound:
		result.text, err = rs.settleBallot(change, r.Ballot, answers)
	case record.QuestionRound:
		result = settleQuestion(r.Ballot, r.Answered)
	case record.PredictionRound:
		result, err = settlePrediction(change, r, answers)
	case record.ContestRound:
		result, err = settleContest(change, answers)
	}
	if err != nil {
		return result, err
	}
	if result.unfinished {
		r.Tries = 1 // It has made headway, so earlier tries did not end because of it.
		return result, nil
	}
	if err := credit(ch, answers, result.points); err != nil {
		return result, err
	}
	next := rs.nextRound(change, r)
	news := announcements(change, result)
	if next != nil {
		news = append(news, record.Announcement{Round: ch.LastRound + 1})
	}
	conclude(ch, news...)
	if next != nil {
		ch.OpenRound(next)
	}
	return result, nil
}

// announcements tell how the open round came out, and show the world if it has changed.
func announcements(change *channel.Change, result settlement) []record.Announcement {
	ch, r := change.Channel, change.Channel.Round
	news := []record.Announcement{{Text: result.text, List: result.list}}
	for _, b := range result.buttons {
		news[0].Buttons = append(news[0].Buttons, record.Button{Label: b.Label, ID: string(b.ID)})
	}
	if r.Contest == nil { // A contest's list already says who died out.
		news[0].Text = strings.Join(append([]string{result.text}, change.Notes...), "\n")
	}
	if change.Scene == nil {
		return news
	}
	if r.Ballot == nil {
		// The class will want to discuss the result, and the next Step rewrites a board.
		news = append(news, record.Announcement{})
	}
	news[len(news)-1].World, news[len(news)-1].Revision = ch.Current().World, ch.Revision
	if r.Contest != nil {
		news = append(news, record.Announcement{Film: &record.Film{Round: r.ID, Steps: r.Contest.Steps}})
	}
	return news
}

// conclude ends the open round, with what there is to say beside its message.
func conclude(ch *record.Channel, news ...record.Announcement) {
	r := ch.Round
	news[0].Closing, news[0].Closed = r.Messages, reply.EndedText(r)
	for _, a := range news {
		if a.Due = time.Now(); len(r.Messages) > 0 {
			a.Near = r.Messages[0]
		}
		ch.Announce(a)
	}
	ch.SetResult(forScreen(news[0]))
	ch.EndRound()
}

// forScreen shortens a result to what leaves room for the chart on a projector.
func forScreen(a record.Announcement) string {
	lines := []string{a.Text}
	for _, item := range a.List[:min(len(a.List), 3)] {
		first, _, _ := strings.Cut(item, "\n")
		lines = append(lines, first)
	}
	return strings.Join(lines, "\n")
}

// abandon makes the transaction that cancels a round which could not be carried out.
func abandon(why string) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		noun := reply.RoundNoun(ch.Round)
		ch.AddToLog(record.Person{}, "had a "+noun+" that could not be carried out")
		if ch.Round.Repeats() {
			noun = "series of " + noun + "s"
		}
		conclude(ch, record.Announcement{Text: "The " + noun + " is cancelled, and the world has not changed. " + strings.TrimSpace(why)})
		return nil
	}
}
