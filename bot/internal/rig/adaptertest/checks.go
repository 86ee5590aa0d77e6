package adaptertest

import (
	"fmt"
	"strings"
	"syscall"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
)

// These checks are the same on every platform. Each needs a running bot, and a
// world at step 0 in "class".

// CheckDeadlines opens ballots in each way, and checks that they carry their
// deadline for as long as they are open.
func (r *Rig) CheckDeadlines() {
	r.t.Helper()
	for _, send := range []func(){
		func() { r.service.Slash("ann", "class", "vote for=4m") },
		func() { r.service.Mention("ann", "class", "vote for=4m") },
	} {
		n := r.service.Log().Len()
		ballot := r.After("Ballot", send)
		for _, m := range []fake.Message{ballot, r.AfterPress("bob", ballot, "Wait", "1 voted")} {
			utc := m.Deadline.UTC().Format("at 15:04:05 UTC.")
			if m.ID != ballot.ID || m.Deadline.IsZero() || !strings.Contains(m.Text, utc) || strings.Contains(m.Text, "your time") {
				r.t.Errorf("the deadline is %v under:\n%s", m.Deadline, m.Text)
			}
		}
		r.AfterPress("ann", ballot, "Close", "1 of 1")
		r.Eventually("the ballot loses its buttons and its deadline", func() bool {
			for _, m := range r.service.Log().Since(n) {
				if m.ID == ballot.ID && len(m.Buttons) == 0 {
					return m.Deadline.IsZero()
				}
			}
			return false
		})
	}
}

// CheckVoteOrder has each of a class press one choice and then another with no pause,
// and checks that the second counts, whichever reaches the bot first.
func (r *Rig) CheckVoteOrder() {
	r.t.Helper()
	const voters = 20
	r.service.MakeHost("teacher")
	ballot := r.AfterSlash("teacher", "class", "vote step 1 | step 2 for=5m", "Ballot")
	for i := range voters {
		r.service.Press(Student(i), ballot, ballot.Buttons[0])
		r.service.Press(Student(i), ballot, ballot.Buttons[1])
	}
	r.Eventually("every press is answered", func() bool { return r.Count("Your vote") == 2*voters })
	r.AfterSlash("teacher", "class", "vote close", fmt.Sprintf("%d of %[1]d", voters))
	r.AtStep(2)
}

// CheckLongReplies puts the longest boards and help before the fake's checks on
// sizes and fences.
func (r *Rig) CheckLongReplies() {
	r.t.Helper()
	for i, world := range []string{"predator size=40", "predator size=200", "vitality size=38", "vitality size=200", "life size=200"} {
		r.AfterSlash(Student(i), "class", "new "+world, "step 0")
		if m := r.AfterSlash(Student(i), "class", "step 10", "step 10"); strings.HasPrefix(m.Text, "```") {
			r.t.Errorf("%s: the title is inside the fence:\n%s", world, m.Text)
		}
	}
	for i, c := range bot.Commands() {
		r.AfterSlash(Student(10+i), "class", "help "+c.Name, c.Name)
	}
}

// CheckRecovery has the fake's connection die without a sign, and checks that the
// kernel's probes find it out, and not the platform's far slower heartbeats.
func (r *Rig) CheckRecovery(sever func()) {
	r.t.Helper()
	sever()
	r.AfterMention("ann", "class", "step", "step 1 ")
	if !r.Logged(syscall.ETIMEDOUT.Error()) {
		r.t.Error("the kernel did not end the connection")
	}
	r.AtStep(1)
}

// Student names one of a crowd.
func Student(i int) string { return fmt.Sprint("student", i) }
