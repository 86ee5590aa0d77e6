package feed

import (
	"cmp"
	"slices"
	"time"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/screen"
)

const (
	// resultInPlay is how long a result stays beside a world that plays on, and so leaves it behind.
	resultInPlay = 45 * time.Second
	sayingFor    = 10 * time.Minute
	mostLeaders  = 5
)

// news is the latest that the class has been told: a result, or else a saying.
type news struct {
	result *screen.Result
	saying *screen.Saying
	at     time.Time
	until  time.Time // or zero, if only a change to the channel ends it
}

// readNews reads a channel's news. It takes the leaders from the news before if that is
// the same, since they cost a record for each person.
func readNews(ch *record.Channel, before news) (news, error) {
	said, err := record.Sayings.Get(ch, "")
	switch {
	case err != nil:
		return news{}, err
	case len(said.Lines) > 0 && !said.At.Before(ch.RoundEnded):
		return news{saying: &screen.Saying{Heading: said.Heading, Lines: said.Lines}, at: said.At, until: said.At.Add(sayingFor)}, nil
	case !ch.Revealing:
		return news{}, nil
	}
	r, err := record.Results.Get(ch, "")
	if r.Title == "" {
		return news{}, err
	}
	n := news{result: &screen.Result{Label: r.Label, Asked: r.Asked, Result: r.Result}, at: ch.RoundEnded}
	if ch.Playing() {
		n.until = n.at.Add(resultInPlay)
	}
	if before.result != nil && before.at.Equal(n.at) {
		n.result.Leaders, n.until = before.result.Leaders, cmp.Or(n.until, before.until)
	} else if slices.ContainsFunc(r.Parts, func(p card.Part) bool { return p.Podium != nil || p.Ranking != nil }) {
		var all []card.Place
		all, err = reply.Leaders(ch)
		n.result.Leaders = all[:min(len(all), mostLeaders)]
	}
	return n, err
}

// isRace reports whether the news ranks species, whose standings are then worth watching.
func (n news) isRace() bool {
	return n.result != nil && slices.ContainsFunc(n.result.Parts, func(p card.Part) bool { return len(p.Ranking) > 0 && p.Ranking[0].Species != nil })
}

// stage returns what is on a channel's stage while no round is being played out.
func (n news) stage(ch *record.Channel) (s screen.Stage) {
	if n.until.IsZero() || time.Now().Before(n.until) {
		s.Result, s.Saying = n.result, n.saying
	}
	if r := ch.Round; r != nil {
		s.Round = &screen.Round{Label: reply.RoundLabel(r), View: r.View, Deadline: r.Closes()}
	}
	return s
}
