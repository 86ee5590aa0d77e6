//go:build linux || darwin

package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/internal/rig/storetest"
)

var replicaKills = flag.Int("replica-kills", 3, "how many processes TestReplicasSurviveKills kills, from 3 up")

// TestReplicasSurviveKills keeps classes stepping and voting on three processes. It
// kills those at random, and on the way freezes one and crashes the database.
func TestReplicasSurviveKills(t *testing.T) {
	runsProcesses(t)
	database := storetest.NewServer(t)
	r, slack := startOnSlack(t, database.URL)
	c := startCrowd(r, slack)
	for kill := range *replicaKills {
		c.openBallot()
		c.awaitSteps(1 + rand.IntN(20))
		victim := rand.IntN(len(r.procs))
		r.kill(victim)
		c.awaitSteps(5)
		switch kill {
		case *replicaKills / 3:
			seen := slack.Log().Len()
			database.Crash()
			slack.Log().Await(t, seen, "cannot reach its database")
			database.Start()
			c.awaitSteps(5)
		case *replicaKills * 2 / 3:
			// The one that is left must close every ballot, whoever had leased it.
			frozen := (victim + 1) % len(r.procs)
			r.signal(frozen, syscall.SIGSTOP)
			c.awaitBallots()
			c.awaitSteps(5)
			r.signal(frozen, syscall.SIGCONT)
		}
		r.start(victim)
	}
	tally := c.finish()
	t.Logf("%d kills: %+v", *replicaKills, tally)
}

// TestARollingRestartLosesNothing replaces each process in turn, under load.
func TestARollingRestartLosesNothing(t *testing.T) {
	runsProcesses(t)
	r, slack := startOnSlack(t, storetest.Postgres(t))
	c := startCrowd(r, slack)
	for i := range r.procs {
		c.openBallot()
		c.awaitSteps(30)
		r.stop(i)
		c.awaitSteps(10)
		r.start(i)
	}
	tally := c.finish()
	t.Logf("%+v", tally)
	if tally.Made != tally.Answered || tally.Failed > 0 || tally.GivenUp > 0 {
		t.Error("with no crash, a step went unanswered, a command failed, or a ballot was given up")
	}
}

const busyChannels = 3

// A crowd sends `step` to a few channels, several at a time, so that the
// processes compete for them. Its ballots are in channels of their own.
type crowd struct {
	*replicas
	slack       *fakeslack.Server
	stopSending func()
	sent        [busyChannels]int // sent is the senders' alone until stopSending returns.
	ballots     []string
}

// A tally says what came of a crowd's commands.
type tally struct {
	// These count steps. One that is put off was refused by a process that was stopping.
	Sent, Answered, Made, Failed, PutOff int

	Ballots, GivenUp int
}

func busyChannel(i int) string { return fmt.Sprint("busy-", i) }

func startCrowd(r *replicas, slack *fakeslack.Server) *crowd {
	c := &crowd{replicas: r, slack: slack}
	for i := range busyChannels {
		c.ask(busyChannel(i), "new predator size=8 zoomies=8 swoopies=1 seed=1", "step 0")
	}
	sending, stop := context.WithCancel(r.t.Context())
	var senders sync.WaitGroup
	for i := range busyChannels {
		senders.Go(func() {
			for sending.Err() == nil {
				c.sendSteps(i)
			}
		})
	}
	c.stopSending = func() {
		stop()
		senders.Wait()
	}
	r.t.Cleanup(c.stopSending)
	return c
}

// sendSteps sends three at once to a channel, and waits for their answers, so that a slow
// machine builds up no backlog. It waits only a second, since a killed process gives none.
func (c *crowd) sendSteps(i int) {
	seen, unanswered := c.slack.Log().Len(), 3
	for range unanswered { // Each is from a new student, so nobody is held to a rate.
		c.sent[i]++
		c.slack.Slash(fmt.Sprint("student", i, "-", c.sent[i]), busyChannel(i), "step")
	}
	time.Sleep(100 * time.Millisecond)
	fake.Eventually(time.Second, func() bool {
		for _, m := range c.slack.Log().Since(seen) {
			if seen++; m.Channel == busyChannel(i) {
				unanswered--
			}
		}
		return unanswered <= 0
	})
}

// awaitSteps returns when so many more have been answered.
func (c *crowd) awaitSteps(n int) {
	c.t.Helper()
	seen := c.slack.Log().Len()
	c.await("steps are answered", func() bool {
		for _, m := range c.slack.Log().Since(seen) {
			if seen++; strings.HasPrefix(m.Channel, "busy") && boardStep.MatchString(m.Text) {
				n--
			}
		}
		return n <= 0
	})
}

// openBallot opens one in a new channel, and votes for `step 7`.
func (c *crowd) openBallot() {
	c.t.Helper()
	name := fmt.Sprint("ballot-", c.slack.Log().Len())
	c.ask(name, "new life pattern=glider", "step 0")
	c.ask(name, "vote step 7 for="+ballotLength.String(), "0 voted")
	// On a machine that stalls for two seconds, the vote comes too late.
	if _, match := c.ask(name, "vote 1", "Your vote|No ballot|has closed"); match[0] == "Your vote" {
		c.ballots = append(c.ballots, name)
	}
}

// awaitBallots returns each ballot's result, once all have been announced.
func (c *crowd) awaitBallots() map[string]string {
	c.t.Helper()
	results, seen := map[string]string{}, 0
	c.await("every ballot is announced", func() bool {
		for _, m := range c.slack.Log().Since(seen) {
			if seen++; strings.Contains(m.Text, "won the ballot") || strings.Contains(m.Text, "stopped twice") {
				results[m.Channel] = m.Text
			}
		}
		return !slices.ContainsFunc(c.ballots, func(name string) bool { return results[name] == "" })
	})
	return results
}

// finish checks that no answered step was lost or made twice, and that each winner was applied once.
func (c *crowd) finish() (total tally) {
	c.stopSending()
	results := c.awaitBallots()
	c.slack.AwaitAcks()
	for i := range c.procs { // They finish what they have accepted.
		c.stop(i)
	}
	log := c.slack.Log().Since(0)
	c.start(0)
	for i := range busyChannels {
		made, answered := c.step(busyChannel(i)), map[int]bool{}
		for _, m := range log {
			switch board := boardStep.FindStringSubmatch(m.Text); {
			case m.Channel != busyChannel(i):
			case board == nil && strings.Contains(m.Text, "database"):
				total.Failed++
			case board == nil && strings.Contains(m.Text, "eco is restarting"):
				total.PutOff++
			case board == nil:
				c.t.Errorf("a step was refused: %s", m.Text)
			case answered[stepOf(board)] || stepOf(board) > made:
				c.t.Errorf("%s is at step %d, and an answer that showed step %s was lost", m.Channel, made, board[1])
			default:
				answered[stepOf(board)] = true
			}
		}
		if made > c.sent[i] {
			c.t.Errorf("%d commands made %d steps", c.sent[i], made)
		}
		total.Sent, total.Made, total.Answered = total.Sent+c.sent[i], total.Made+made, total.Answered+len(answered)-1
	}
	for _, name := range c.ballots {
		want := 7
		if total.Ballots++; strings.Contains(results[name], "stopped twice") {
			want = 0
			total.GivenUp++
		}
		if got := c.step(name); got != want {
			c.t.Errorf("%s is at step %d after %q", name, got, results[name])
		}
	}
	return total
}
