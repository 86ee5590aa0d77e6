package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/option"
)

const (
	usualEvery  = 3 * time.Second
	usualLength = 10 * time.Minute // which is also the longest that a member may ask for

	fastest  = time.Second
	maxSteps = 1_000_000 // in a tick

	// A play that ticks more often than slowPace is for people who are watching, so
	// it lasts no longer than a lesson.
	slowPace    = time.Minute
	longestFast = 3 * time.Hour
)

// A plan is the pace and length that somebody asks for.
type plan struct {
	steps  int64
	every  time.Duration
	length time.Duration // or 0 for ever
}

var options = syntax.NewOptions(
	option.Parsed(sim.Option{Name: "every", Help: "the time between ticks", Choices: []string{"1s", "3s", "1m"}}, parseEvery, func(p *plan) *time.Duration { return &p.every }),
	option.Whole(sim.Option{Name: "steps", Aliases: []string{"step"}, Default: "1", Min: 1, Max: maxSteps, Help: "in each tick"}, func(p *plan) *int64 { return &p.steps }),
	option.Parsed(sim.Option{Name: "for", Default: "10m", Help: "how long it lasts", Choices: []string{"2m", "1h", "forever"}}, parseLength, func(p *plan) *time.Duration { return &p.length }),
)

// parsePlan reads `[every=3s] [steps=1] [for=10m]`.
func parsePlan(args string) (plan, error) {
	p, words, err := options.Parse(args)
	if err != nil {
		return p, err
	}
	for _, word := range words {
		if p.length = 0; word != "forever" {
			return p, sim.Errorf("`play` has no %s. Write each option as `key=value`, as in `/eco play every=2s steps=5 for=3m`, or type `/eco pause`.", sim.Quote(word))
		}
	}
	if p.isLong() {
		p.every = cmp.Or(p.every, slowPace)
	}
	p.every = cmp.Or(p.every, usualEvery)
	return p, nil
}

// These words may follow `play` in place of a plan.
var (
	pauseWords = []string{"stop", "pause", "off"}
	paceWords  = []string{"slower", "faster"}
)

// check finds what is wrong with a lesson's `play`.
func check(args string, _ sim.World) error {
	if slices.Contains(slices.Concat(pauseWords, paceWords), strings.ToLower(args)) {
		return nil
	}
	p, err := parsePlan(args)
	return cmp.Or(err, p.check(true))
}

func parseLength(text string) (time.Duration, error) {
	if text == "forever" || text == "ever" {
		return 0, nil
	}
	return syntax.ParseLength(text)
}

func parseEvery(text string) (time.Duration, error) {
	d, ok := syntax.ParseDuration(text)
	if !ok || d < fastest || d > 24*time.Hour {
		return 0, sim.Errorf("`every` takes a time from 1 s to 1 day, such as `every=2s` or `every=5m`, not %s. To go faster, take more steps each time, as in `every=1s steps=10`.", sim.Quote(text))
	}
	return d, nil
}

func (p plan) isLong() bool { return p.length == 0 || p.length > longestFast }

// check holds a plan to the limits on whoever asked for it.
func (p plan) check(host bool) error {
	switch {
	case !host && (p.length == 0 || p.length > usualLength):
		return access.NotForMembers("A member's play lasts at most %s. Use `for=10m` or less, or ask a host.", reply.Span(usualLength))
	case p.isLong() && p.every < slowPace:
		return sim.Errorf("A play of more than %s moves at most once a minute. Use `every=1m` with more steps each time, such as `steps=20`, or a shorter `for`.", reply.Span(longestFast))
	case p.length != 0 && p.length < p.every:
		return sim.Errorf("That play would end after %s, before its first step. Give a longer `for`, or a shorter `every`.", reply.Span(p.length))
	}
	return nil
}

// describe puts a pace and the time that is left into words.
func describe(steps int64, every time.Duration, until time.Time) string {
	pace := fmt.Sprintf("%s every %s", sim.Count(steps, "step"), reply.Span(every))
	if until.IsZero() {
		return pace + ", until a host pauses it"
	}
	return pace + ", for " + reply.Span(time.Until(until))
}
