package lab_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/cryptotest"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/render"
)

const teacher = bottest.Teacher

// A class is some students who know only what the bot sends them.
type class struct {
	*bottest.School
	t    *testing.T
	size int
	seed uint64
	dice *rand.Rand
}

// withClass runs a test in which the seed decides the students' chance, the worlds' and the labs'.
func withClass(t *testing.T, size int, seed uint64, test func(class)) {
	t.Helper()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		test(class{s, t, size, seed, rand.New(rand.NewPCG(seed, 0))})
	})
}

// open starts an ecosystem, and then a lab.
func (c class) open(settings string, commands ...string) (opened bottest.Sent) {
	c.t.Helper()
	c.Say(teacher, fmt.Sprint("new ecosystem ", settings, " seed=", c.seed)).Has("step 0")
	cryptotest.SetGlobalRandom(c.t, c.dice.Uint64())
	for _, command := range commands {
		opened = c.must(teacher, command)
	}
	return opened
}

func (c class) must(user, line string) bottest.Sent {
	c.t.Helper()
	got := c.Say(user, line)
	if c.Outcome() != chat.OK {
		c.t.Fatalf("%s's %q: %s", user, line, got.Text())
	}
	return got.Has()
}

// play has each student take part in every round, and returns what the last one ended with.
func (c class) play(part func(student string, i int)) (posted bottest.Replies) {
	for c.Channel().Round != nil {
		for i := range c.size {
			part(bottest.Student(i), i)
		}
		posted = c.closeRound()
	}
	return posted
}

func (c class) closeRound() bottest.Replies { return c.Pass(time.Until(c.Channel().Round.Deadline)) }

// doLab is the part of a student who does as the lab asks.
func (c class) doLab(student string, _ int) { c.DoLab(student, c.dice) }

// grope names squares at random until one has an animal.
func (c class) grope(student string, _ int) {
	for _, i := range c.dice.Perm(100) {
		if said := c.Say(student, "answer "+render.SquareName(i/10, i%10)).Text(); strings.Contains(said, "You caught") || strings.Contains(said, "hiding") {
			return
		}
	}
}
