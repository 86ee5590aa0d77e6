package e2e

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/predator"
)

var kills = flag.Int("kills", 20, "how many times TestKill kills the process")

// TestKill sends SIGKILL to `eco chat` at random moments, over one store.
//
// In one channel a class steps, votes and closes ballots without a pause. After
// each kill it must stand as after the last command that was answered, or the
// one in flight. Meanwhile ballots in other channels reach their deadlines, some
// while the process runs and some while it is down, and each winner must be
// applied once and announced.
func TestKill(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts the program many times")
	}
	t.Parallel()
	world, err := predator.Kind().New([]sim.Setting{{Key: "seed", Value: "1"}}, sim.ChatLimits())
	check(t, err)
	c := &crashes{t: t, db: tempStore(t), undisturbed: world, results: map[string]string{}}
	c.start()
	c.must("new predator seed=1", "step 0")
	c.stop()

	for life := range *kills {
		if life == *kills*3/4 {
			time.Sleep(ballotLength) // so that even a short test has some overdue
		}
		c.start()
		if life%4 == 3 { // while it opens the store and closes what is overdue
			c.killWithin(30 * time.Millisecond)
			c.stop()
			continue
		}
		c.compare()
		c.openBallots()
		c.killWithin(c.timePlay(10))
		for c.play() {
		}
		c.stop()
	}

	c.start()
	c.compare()
	c.checkBallots()
	c.stop()
	t.Logf("%d kills, %d answered commands, step %d; the command in flight had happened %d times; %d ballots with deadlines; %d ballots cancelled after two kills",
		*kills, c.answered, c.class.step, c.landed, len(c.results), c.cancelled)
}

// crashes is the test's side of the conversation.
type crashes struct {
	t  *testing.T
	db string

	cmd    *exec.Cmd
	doomed bool
	in     io.WriteCloser
	out    *bufio.Scanner
	stderr strings.Builder

	class       class // after the last answer
	inFlight    class // after a command that got none
	undisturbed sim.World

	channels int
	results  map[string]string // of the timed ballots by channel: "" until announced

	recentKills int // since the class was last compared

	answered, landed, cancelled int
}

// class is a model of the busy channel.
type class struct {
	step  int
	open  bool // a ballot, on which `step 7` is the only choice voted for
	votes int
}

// next picks a command, and returns part of its answer and what it leads to.
func (c class) next() (command, answer string, after class) {
	switch {
	case !c.open && rand.IntN(3) > 0:
		n := 1 + rand.IntN(9)
		return fmt.Sprint("step ", n), fmt.Sprintf("Predator world · step %d ", c.step+n), class{step: c.step + n}
	case !c.open:
		return "vote step 7 | step 11 for=1h", "0 voted.\nCloses", class{c.step, true, 0}
	case c.votes == 0 || rand.IntN(2) == 0:
		return fmt.Sprintf("/as student%d\nvote 1\n/as you", c.votes), "Your vote is for", class{c.step, true, c.votes + 1}
	default:
		return "vote close", "Closed.", class{step: c.step + 7}
	}
}

// play sends the class's next command, and reports whether it was answered.
func (c *crashes) play() bool {
	command, answer, after := c.class.next()
	if c.ask(command, regexp.QuoteMeta(answer)) == nil {
		c.inFlight = after
		return false
	}
	c.class = after
	c.answered++
	return true
}

// timePlay plays some commands, so that a kill can be fitted to this machine's speed.
func (c *crashes) timePlay(commands int) time.Duration {
	start := time.Now()
	for range commands {
		if !c.play() {
			c.t.Fatal("eco ended by itself")
		}
	}
	return time.Since(start)
}

// compare checks the busy channel against the model, and its world against one
// that was never stored.
func (c *crashes) compare() {
	var got class
	// `redo` is refused either way but, like any change, it first lets a ballot
	// that was closed take effect.
	if got.open = c.must("redo", "stands still|nothing to redo")[0] == "stands still"; got.open {
		got.votes, _ = strconv.Atoi(c.must("vote", `^(\d+) voted\.\nCloses`)[1])
	}
	saved, err := os.ReadFile(c.must("export world", `^Saved (.*)`)[1])
	check(c.t, err)
	file, err := catalog.Read(c.t.Context(), saved, catalog.Options{Limits: sim.ChatLimits()})
	check(c.t, err)
	got.step = int(file.World.Status().Step)

	switch won := (class{step: got.step + 7}); {
	case got == c.class:
	case got == c.inFlight:
		c.landed++
	case (won == c.class || won == c.inFlight) && c.gaveUp():
		c.cancelled++
	default:
		c.t.Fatalf("after a kill the class is at %+v; want %+v, or %+v", got, c.class, c.inFlight)
	}
	c.class, c.inFlight, c.recentKills = got, got, 0
	_, err = c.undisturbed.Advance(c.t.Context(), int64(got.step)-c.undisturbed.Status().Step)
	check(c.t, err)
	want, err := catalog.Export(c.undisturbed)
	check(c.t, err)
	saved, err = catalog.Export(file.World) // without its history
	check(c.t, err)
	if !bytes.Equal(saved, want) {
		c.t.Fatalf("at step %d the world is\n%s\nwant\n%s", got.step, saved, want)
	}
}

// gaveUp reports whether the class's last ballot was rightly cancelled: the bot
// suspects a winner that was being applied at two deaths in a row.
func (c *crashes) gaveUp() bool {
	return c.recentKills >= 2 && strings.Contains(c.must("room log", `newest first.*\n(.*)`)[1], "could not be carried out")
}

const ballotLength = 2 * time.Second

// openBallots opens a few, each in a new channel, and votes for `step 7`.
func (c *crashes) openBallots() {
	for range 4 {
		c.channels++
		name := "timed-" + strconv.Itoa(c.channels)
		c.must("/in "+name+"\nnew life pattern=glider\nvote step 7 for="+ballotLength.String(), "0 voted.\nCloses")
		// On a machine that stalls for two seconds, the vote comes too late.
		if c.must("vote 1\n/in general", "Your vote|No ballot|has closed")[0] == "Your vote" {
			c.results[name] = ""
		}
	}
}

// checkBallots waits for every deadline, and checks what came of it.
func (c *crashes) checkBallots() {
	for name := range c.results {
		for c.results[name] == "" {
			if !c.scan() {
				c.t.Fatalf("the ballot in %s was never announced", name)
			}
		}
	}
	for name, result := range c.results {
		want := "7"
		if strings.Contains(result, "stopped twice") {
			want = "0"
			c.cancelled++
		}
		if got := c.must("/in "+name+"\nshow", `^Life world · step (\d+)`)[1]; got != want {
			c.t.Errorf("%s is at step %s after %q", name, got, result)
		}
	}
}

func (c *crashes) start() {
	var err error
	c.cmd, c.doomed = eco(c.t, "chat", "--db", c.db, "--files", c.t.TempDir()), false
	c.cmd.Stderr = &c.stderr
	c.in, err = c.cmd.StdinPipe()
	check(c.t, err)
	out, err := c.cmd.StdoutPipe()
	check(c.t, err)
	c.out = bufio.NewScanner(out)
	c.out.Split(paragraphs)
	check(c.t, c.cmd.Start())
	process := c.cmd.Process
	c.t.Cleanup(func() { _ = process.Kill() })
	time.AfterFunc(patience, func() { _ = process.Kill() }) // if an answer never comes
}

func (c *crashes) killWithin(d time.Duration) {
	process := c.cmd.Process
	c.doomed = true
	c.recentKills++
	time.AfterFunc(rand.N(d), func() { _ = process.Kill() })
}

// stop reads all that the process still prints, until it ends or is killed.
func (c *crashes) stop() {
	if !c.doomed {
		check(c.t, c.in.Close())
	}
	for c.scan() {
	}
	if err := c.cmd.Wait(); (err != nil) != c.doomed || c.stderr.Len() > 0 {
		c.t.Fatalf("eco ended with %v, after:\n%s", err, &c.stderr)
	}
}

var elsewhere = regexp.MustCompile(`^\(in #(.*)\)\n(.*)`)

// scan reads a message, and notes it if it is another channel's result.
func (c *crashes) scan() bool {
	if !c.out.Scan() {
		return false
	}
	m := elsewhere.FindStringSubmatch(c.out.Text())
	if m == nil || m[2] == "(edited)" {
		return true
	}
	if _, expected := c.results[m[1]]; expected {
		c.results[m[1]] = m[2]
	}
	return true
}

// ask returns the match of a pattern in the answer, or nil if the process ends first.
func (c *crashes) ask(command, answer string) []string {
	fmt.Fprintln(c.in, command) // which fails if it has ended already
	for pattern := regexp.MustCompile("(?m)" + answer); c.scan(); {
		if m := pattern.FindStringSubmatch(c.out.Text()); m != nil && !elsewhere.MatchString(c.out.Text()) {
			return m
		}
	}
	return nil
}

func (c *crashes) must(command, answer string) []string {
	m := c.ask(command, answer)
	if m == nil {
		c.t.Fatalf("%q was never answered with %q", command, answer)
	}
	return m
}

// paragraphs splits the terminal's output at blank lines.
func paragraphs(data []byte, _ bool) (advance int, token []byte, err error) {
	if before, _, ok := bytes.Cut(data, []byte("\n\n")); ok {
		return len(before) + 2, before, nil
	}
	return 0, nil, nil
}
