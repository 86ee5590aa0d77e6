package reply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel/record"
	"ecobot/render"
	"ecobot/sim"
)

// ResultMessage tells how a round came out. A ranking goes last, since it may run on into a file.
func ResultMessage(r card.Result, l chat.Limits) chat.Message {
	m := chat.Message{Text: ResultText(r)}
	if i := slices.IndexFunc(r.Parts, func(p card.Part) bool { return p.Ranking != nil }); i >= 0 {
		m = FullListing(m.Text, rankingLines(r.Parts[i].Ranking), "standings.txt", l)
	}
	m.Buttons = r.Buttons
	return m
}

// ResultText writes all of a result but its ranking.
func ResultText(r card.Result) string {
	return strings.TrimSpace(strings.Join(slices.Concat([]string{r.Lead, r.Title}, drawParts(r.Parts), r.Notes), "\n"))
}

func drawParts(parts []card.Part) (lines []string) {
	for _, p := range parts {
		switch {
		case p.Text != "":
			lines = append(lines, p.Text)
		case p.Bars != nil:
			lines = append(lines, barLines(p.Bars)...)
		case p.Spread != nil:
			lines = append(lines, render.Spread(p.Spread.Values, p.Spread.Truth, p.Spread.Hundredths))
		case p.Podium != nil:
			for _, place := range p.Podium {
				lines = append(lines, sim.Quote(place.Name)+" "+place.Detail+points(": ", place))
			}
		}
	}
	return lines
}

func barLines(bars []card.Choice) (lines []string) {
	const widest = 12
	most, total := 1, 0
	for _, b := range bars {
		most, total = max(most, b.Count), total+b.Count
	}
	for _, b := range bars {
		width := (b.Count*widest + most - 1) / most
		lines = append(lines, fmt.Sprintf("`%s%s` %s · %s (%d%%)", strings.Repeat("█", width), strings.Repeat("░", widest-width),
			sim.Quote(b.Text), sim.Commas(int64(b.Count)), (200*b.Count+total)/(2*max(total, 1))))
	}
	return lines
}

func rankingLines(places []card.Place) (lines []string) {
	for _, p := range places {
		line := fmt.Sprint(p.Place, ") ", NamedBy(p.Entry, p.Name), " · ", p.Detail, points(" · ", p))
		if p.Note != "" {
			line += "\n" + LongQuote(p.Note)
		}
		lines = append(lines, line)
	}
	return lines
}

func points(separator string, p card.Place) string {
	if p.Points == 0 {
		return ""
	}
	return separator + sim.Count(p.Points, "point")
}

// NamedBy names something and whoever made it, of which either may be unknown.
func NamedBy(thing, maker string) string {
	if thing == "" || maker == "" {
		return sim.Quote(thing + maker)
	}
	return sim.Quote(thing) + " by " + sim.Quote(maker)
}

// Leaders ranks everybody who has points in a channel.
func Leaders(ch *record.Channel) (places []card.Place, err error) {
	scores, err := record.Scores.All(ch, "")
	scores = slices.DeleteFunc(scores, func(s record.Score) bool { return s.Points == 0 })
	slices.SortFunc(scores, func(a, b record.Score) int { return cmp.Or(b.Points-a.Points, cmp.Compare(a.Name, b.Name)) })
	for i, place := range card.Rank(len(scores), func(i int) bool { return scores[i].Points == scores[i-1].Points }) {
		places = append(places, card.Place{Place: place, Name: scores[i].Called(), Points: scores[i].Points})
	}
	return places, err
}
