package lab_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ecobot/bot/internal/rig/bottest"
)

var (
	plays     = flag.Int("plays", 0, "play each claim this many times, with classes of 3, 30 and 100; docs/labs.md has the rates")
	firstSeed = flag.Uint64("first-seed", 1_000_001, "of those plays; tune on others than the default")
)

// A claim is what a lab is meant to show. It must hold in 19 plays of 20, and a control in no more than 1.
type claim struct {
	name      string
	isControl bool
	holds     func(class) bool
	// ofThree, unless it is 0, is the share of plays in which a class of three can expect it.
	ofThree float64
}

var claims = []claim{
	{name: "try sun", holds: func(c class) bool { return limpetsRise(c, "sun", 400) }},
	{name: "try ground", isControl: true, holds: func(c class) bool { return limpetsRise(c, "ground", 100) }},
	{name: "quadrats cover snails", holds: func(c class) bool { return survey(c, "snails").covers() }},
	{name: "quadrats cover clover", ofThree: 0.85, holds: func(c class) bool { return survey(c, "clover").covers() }},
	{name: "quadrats wider for clover", ofThree: 0.8, holds: func(c class) bool { return survey(c, "clover").width() > survey(c, "snails").width() }},
	{name: "recapture near", holds: func(c class) bool { return study(c, "").isNear() }},
	{name: "recapture after 150 steps", isControl: true, holds: func(c class) bool {
		e := study(c, "steps=150")
		return e.isNear() || e.pooled < e.truth
	}},
	{name: "hunt by eye", holds: func(c class) bool { return mothsDarken(c, c.doLab) }},
	{name: "hunt blind", isControl: true, holds: func(c class) bool { return mothsDarken(c, c.grope) }},
	{name: "harvest", holds: func(c class) bool {
		greedy, careful, cheated := fish(c, 10, 10), fish(c, 3, 3), fish(c, 10, 3)
		return greedy.collapsed && !careful.collapsed && slices.Max(greedy.catches) < slices.Min(careful.catches) &&
			cheated.catches[0] > slices.Max(cheated.catches[1:]) && cheated.catches[0] > slices.Max(careful.catches)
	}},
}

func TestClaims(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays every lab and its control")
	}
	sizes, n := []int{3, 30, 100}, *plays
	if n == 0 {
		sizes, n = []int{8}, 1
	}
	for _, claim := range claims {
		for _, size := range sizes {
			t.Run(fmt.Sprint(claim.name, "/", size), func(t *testing.T) {
				held := 0
				for i := range uint64(n) {
					withClass(t, size, *firstSeed+i, func(c class) {
						if claim.holds(c) {
							held++
						}
					})
				}
				t.Logf("it holds in %d plays of %d", held, n)
				misses, rate := n-held, 0.05
				if claim.isControl {
					misses = held
				} else if size == 3 && claim.ofThree > 0 {
					rate = 1 - claim.ofThree
				}
				// A 95% interval is meant to miss once in 20, so chance is allowed two standard deviations.
				if expected := rate * float64(n); float64(misses) > expected+2*math.Sqrt(expected*(1-rate)) {
					t.Fail()
				}
			})
		}
	}
}

// limpetsRise has each student pick at random from their own part of an option's range.
func limpetsRise(c class, key string, most int) bool {
	c.open("scenario=capacity", "lab try "+key)
	posted := c.play(func(student string, i int) { c.must(student, fmt.Sprint("answer ", (i*most+c.dice.IntN(most))/c.size)) })
	return strings.Contains(posted.Has("Limpets: ").Text, "higher with more")
}

type estimate struct{ pooled, truth, low, high float64 }

func (e estimate) covers() bool   { return e.low <= e.truth && e.truth <= e.high }
func (e estimate) width() float64 { return (e.high - e.low) / e.truth }
func (e estimate) isNear() bool   { return math.Abs(e.pooled/e.truth-1) <= 0.25 }

func readEstimate(c class, posted bottest.Replies) estimate {
	n := c.Figures(posted.Text(), "estimate is # …. The true number is #.\nIts 95% interval is # to #.")
	return estimate{n[0], n[1], n[2], n[3]}
}

func survey(c class, species string) estimate {
	c.open("scenario=field", "lab quadrats "+species)
	return readEstimate(c, c.play(c.doLab))
}

func study(c class, options string) estimate {
	c.open("scenario=field", "lab recapture snails "+options)
	return readEstimate(c, c.play(c.doLab))
}

func mothsDarken(c class, part func(string, int)) bool {
	c.open("scenario=moths birds-start=0", "set ground=90", "lab hunt moths")
	shade := c.Figures(c.play(part).Text(), "went from # to #,")
	return shade[1] >= shade[0]+15
}

type season struct {
	collapsed bool
	catches   []float64 // by student
}

// fish has the first student cast some nets in every round, and the rest others.
func fish(c class, first, rest int) (s season) {
	c.open("scenario=fishery", "lab harvest fish")
	nets := slices.Insert(slices.Repeat([]int{rest}, c.size-1), 0, first)
	posted := c.play(func(student string, i int) { c.must(student, fmt.Sprint("answer ", nets[i])) })
	s.collapsed = strings.Contains(posted.Text(), "has collapsed")
	for i := range c.size {
		s.catches = append(s.catches, c.Figures(c.must(bottest.Student(i), "lab result").Text, "That makes # in all")[0])
	}
	return s
}
