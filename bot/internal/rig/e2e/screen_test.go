package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/browsertest"
	"ecobot/sim/catalog"
)

// A chatProcess is the real `eco chat`, on a pipe.
type chatProcess struct {
	t     *testing.T
	in    io.Writer
	lines *bufio.Scanner
	stop  func()
}

func startChat(t *testing.T, args ...string) *chatProcess {
	cmd := eco(t, append([]string{"chat"}, args...)...)
	cmd.Stderr = t.Output()
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	c := &chatProcess{t: t, in: in, lines: bufio.NewScanner(out)}
	c.stop = sync.OnceFunc(func() {
		in.Close()
		_, _ = io.Copy(io.Discard, out) // Wait reports any fault.
		check(t, cmd.Wait())
	})
	t.Cleanup(c.stop)
	return c
}

// say types some lines, and returns the next line of output that has want in it.
func (c *chatProcess) say(typed, want string) string {
	c.t.Helper()
	_, err := io.WriteString(c.in, typed+"\n")
	check(c.t, err)
	defer time.AfterFunc(patience, func() { _, _ = io.WriteString(c.in, "/quit\n") }).Stop()
	var skipped []string
	for c.lines.Scan() {
		if strings.Contains(c.lines.Text(), want) {
			return c.lines.Text()
		}
		skipped = append(skipped, c.lines.Text())
	}
	c.t.Fatalf("after %q, want %q in:\n%s", typed, want, strings.Join(skipped, "\n"))
	return ""
}

// TestTheScreenInChromium gives the demonstration that needs no flag.
func TestTheScreenInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	db := tempStore(t)
	c := startChat(t, "--db", db)
	link := c.say("show screen", "http://127.0.0.1:")
	p := browser.Open(t, link, 960, 540)
	p.Await("#invite", "/eco new predator")

	for _, kind := range catalog.Kinds() {
		c.say("new "+kind.Name+" seed=2", "step 0")
		p.Await("#step", "0")
		c.say("step 9", "step 9")
		p.Await("#step", "9")
	}

	c.say("new predator seed=2\nstep 150\nplay every=1s steps=5", "Playing")
	p.Await("#state", "Playing")
	p.AwaitTrue(`Number(document.querySelector("#step").innerText) > 150`)
	c.say("vote add swoopies 20 | remove zoomies 200 | set starve=4 for=10m\nvote 1\n/as ann\nvote 1\n/as bob\nvote 3\n/as you", "set starve=4")
	p.Await(".answered", "3 voted")
	p.Await(".choices .figure", "2")
	c.say("vote close", "won the ballot")
	p.Await(".result", "add swoopies 20 won")
	p.Await(".result .choices .won", "add swoopies 20")

	c.say("predict 20 for=10m\n/as ann\nanswer 7654321\n/as you", "Your guess")
	p.Await("#state", "Paused")
	p.Await(".answered", "1 guess")
	p.AwaitTrue(`!/7,?654|ann/.test(document.body.innerText)`)

	c.stop()
	p.Await("#connection", "The connection is lost")
	address, _, _ := strings.Cut(strings.TrimPrefix(link, "http://"), "/")
	c = startChat(t, "--db", db, "--web", address)
	c.say("vote close", "has closed")
	p.Await(".result", "after 20 steps")

	c.say("pause\nnew ecosystem scenario=arena seed=1\nspecies contest steps=30", "Contest")
	for i, name := range strings.Fields("Fluffles Nibblers Stalkers Moochers Zippers Pouncers Munchers Dashers Lurkers Hoppers Chompers Prowlers") {
		design := []string{"eats=plants speed=1 sight=2", "eats=plants speed=2 sight=3", "eats=animals speed=3 sight=4"}[i%3]
		c.say(fmt.Sprintf("/as student%d\nspecies %s %s", i+1, name, design), "Your design is in")
	}
	p.Await(".answered", "12 designs")
	p.AwaitTrue(`!/Nibblers|student/.test(document.body.innerText)`)
	c.say("/as you\nvote close", "12 designs, after")
	p.Await("#step", "30")
	p.Await(".result", "+3 points")

	c.say("show screen off", "is off")
	p.Await("#invite", "This link has ended")
}

// BenchmarkScreen times a step from its command to its frame's arrival at the last of
// a channel's viewers, over loopback.
func BenchmarkScreen(b *testing.B) {
	for _, c := range []struct {
		world   string
		viewers int
	}{{"predator", 1}, {"predator", 1000}, {"predator size=200", 1}, {"predator size=200", 30}} {
		b.Run(fmt.Sprintf("%s/viewers=%d", c.world, c.viewers), func(b *testing.B) {
			r := openRig(b, tempStore(b))
			server := httptest.NewServer(r.bot.Screens())
			b.Cleanup(server.Close)
			r.must(0, "new "+c.world+" seed=1")
			r.must(0, "step 100")
			frames := make(chan int, c.viewers)
			for range c.viewers {
				view(b, server.URL, r.say(0, "show screen"), frames)
			}
			awaitAll := func() (size int) {
				for range c.viewers {
					size = <-frames
				}
				return size
			}
			b.ReportMetric(float64(awaitAll()), "B/frame")
			var took []time.Duration
			for range scaled(100) {
				// Frames left over from an earlier step would pass for this one's.
				for quiet := false; !quiet; {
					select {
					case <-frames:
					case <-time.After(200 * time.Millisecond):
						quiet = true
					}
				}
				start := time.Now()
				r.must(0, "step")
				awaitAll()
				took = append(took, time.Since(start))
			}
			reportLatency(b, "", took)
			b.ReportMetric(0, "ns/op")
		})
	}
}

// view opens the stream behind a reply's link, and sends the size of each frame.
func view(b *testing.B, origin string, reply chat.Message, frames chan<- int) {
	_, token, _ := strings.Cut(reply.Link, "#")
	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, origin+"/screen/events", nil)
	check(b, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // The goroutine closes it.
	check(b, err)
	if response.StatusCode != http.StatusOK {
		b.Fatal(response.Status)
	}
	go func() {
		defer response.Body.Close()
		lines := bufio.NewScanner(response.Body)
		for lines.Buffer(nil, 4<<20); lines.Scan(); {
			if lines.Text() == "event: frame" && lines.Scan() {
				frames <- len(lines.Bytes())
			}
		}
	}()
}
