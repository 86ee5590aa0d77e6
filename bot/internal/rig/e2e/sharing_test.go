//go:build linux || darwin

package e2e

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/internal/rig/storetest"
)

// TestThreeProcessesActAsOne follows a workspace from adding the app to removing it.
// Each of its events goes to the next process.
func TestThreeProcessesActAsOne(t *testing.T) {
	runsProcesses(t)
	database := storetest.NewServer(t)
	r, slack := startOnSlack(t, database.URL,
		"SLACK_BOT_TOKEN=", "SLACK_CLIENT_ID="+fakeslack.ClientID, "SLACK_CLIENT_SECRET="+fakeslack.ClientSecret, "ECO_SLACK_KEY="+slackKey)
	const class = "north:class"
	count := func(from int, text string) int {
		return len(slices.DeleteFunc(slack.Log().Since(from), func(m fake.Message) bool { return !strings.Contains(m.Text, text) }))
	}

	browser := slack.NewBrowser(httputil.NewSingleHostReverseProxy(r.webs[0]))
	callback := browser.Consent("north", true)
	browser.Pages = httputil.NewSingleHostReverseProxy(r.webs[1])
	if page := browser.Visit(callback); page.Status != http.StatusOK {
		t.Fatalf("the app was not added: %+v", page)
	}

	board, _ := r.ask(class, "new predator seed=1", "step 0")
	seen := slack.Log().Len()
	for i := range 30 {
		slack.Press(fmt.Sprint("north:student", i), board, board.Buttons[0])
	}
	r.await("29 presses are told that they came second", func() bool { return count(seen, "got there first") == 29 })
	if step := r.step(class); step != 1 {
		t.Fatalf("thirty presses made %d steps", step)
	}

	_, link := r.ask(class, "show screen", `#([\w-]+)`)
	screen := r.watch(0, link[1])
	for step := 2; step <= 4; step++ { // At least two of these reach another process.
		r.ask(class, "step", fmt.Sprint("step ", step))
		for line := screen(); !strings.Contains(line, fmt.Sprintf(`"step":"%d"`, step)); line = screen() {
			if line == "" {
				t.Fatal("the screen ended")
			}
		}
	}

	seen = slack.Log().Len()
	r.ask(class, "play every=2s steps=10 for=5s", "Playing")
	r.await("the play ends", func() bool { return count(seen, "Play has ended") > 0 })
	if step := r.step(class); step > 4+3*10 || step%10 != 4 { // A busy machine skips ticks.
		t.Errorf("a play with time for three ticks at most went from step 4 to %d", step)
	}

	playing, _ := r.ask(class, "play every=1s", "Playing")
	seen = slack.Log().Len()
	r.await("the board is redrawn", func() bool {
		return slices.ContainsFunc(slack.Log().Since(seen), func(m fake.Message) bool {
			return m.ID == playing.ID && m.Edit && boardStep.MatchString(m.Text)
		})
	})

	database.Crash()
	seen = slack.Log().Len()
	for i := range 3 {
		slack.Mention(fmt.Sprint("north:student", i), class, "step")
	}
	r.await("every mention is told of the outage", func() bool { return count(seen, "cannot reach its database") == 3 })
	database.Start()

	for i := range r.procs {
		r.awaitReady(i)
	}
	screen = r.watch(2, link[1])
	slack.Uninstall("north", "app_uninstalled")
	r.await("the screen ends", func() bool { return screen() == "" })
	for range r.procs {
		r.ask(class, "show", "not set up in this workspace")
	}
}

// watch opens a screen on one process. Its function returns the stream's next line
// that is not blank, or "" once the server has ended the stream.
func (r *replicas) watch(i int, token string) (next func() string) {
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, r.webs[i].String()+"/screen/events", nil)
	check(r.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	check(r.t, err)
	r.t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		r.t.Fatalf("the screen answered %s", response.Status)
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<22)
	return func() string {
		for lines.Scan() {
			if lines.Text() != "" {
				return lines.Text()
			}
		}
		check(r.t, lines.Err())
		return ""
	}
}

// TestShardsPassFromAFrozenOrKilledProcess logs how long each takes.
func TestShardsPassFromAFrozenOrKilledProcess(t *testing.T) {
	runsProcesses(t)
	const shards = 4
	discord := fakediscord.New(t, fake.Loopback)
	discord.Set(func(s *fakediscord.Settings) { s.Servers, s.Concurrency = 3000, shards })
	r := newReplicas(t, storetest.Postgres(t), discord)
	everyShard := func(command, answer string) {
		for i := range shards {
			r.ask(fmt.Sprint("school", i, ":class"), command, answer)
		}
	}
	awaitTakeover := func(from string, since time.Time, identifies int) {
		r.await("the shards are taken over", func() bool { return len(discord.Stats().Identifies) >= identifies })
		t.Logf("from a %s process: %v", from, time.Since(since).Round(100*time.Millisecond))
	}

	r.start(0)
	everyShard("new life pattern=glider", "step 0")
	r.signal(0, syscall.SIGSTOP)
	frozen := time.Now()
	r.start(1)
	awaitTakeover("frozen", frozen, 2*shards)
	everyShard("step", "step 1")

	// It wakes to find those commands in its sockets.
	r.signal(0, syscall.SIGCONT)
	r.await("it lets its shards go", func() bool { return discord.Stats().Sessions <= shards })
	r.kill(1)
	awaitTakeover("killed", time.Now(), 3*shards)
	everyShard("step", `step 2\b`)
}
