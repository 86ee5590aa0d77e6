package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakebrowser"
)

var experimentStep = regexp.MustCompile(`(?m)^/eco experiment.*`)

// TestEachBuiltInLessonInBrowsers presses Next to the end, while a student answers each written question.
func TestEachBuiltInLessonInBrowsers(t *testing.T) {
	if testing.Short() {
		t.Skip("the lessons take seconds")
	}
	t.Parallel()
	paths, err := filepath.Glob("../../feature/lesson/builtin/*.md")
	if len(paths) == 0 {
		t.Fatal("there are no lessons:", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				file, err := os.ReadFile(path)
				check(t, err)
				p := newPlayer(t, "web", simulated)
				p.files["lesson.md"] = experimentStep.ReplaceAll(file, []byte("$0 runs=1 steps=5"))
				const prompt = "\n(only you can see this)"
				last := p.play(path, "> /upload lesson.md lesson"+prompt+"\nNext is step 1")
				for !strings.Contains(last.Text, "The lesson is over") {
					if last = p.play(path, "> /press Next"+prompt+"\n! is still to come"); strings.Contains(last.Text, "closes the written question") {
						p.play(path, "> /as ann\n> /press Answer\n. It is the food\n(only ann can see this)\n> /as you")
					}
				}
				if p.play(path, "> /press Download answers"+prompt+"\nSaved answers.csv"); !bytes.Contains(p.files["answers.csv"], []byte("It is the food")) {
					t.Errorf("the answers are %s", p.files["answers.csv"])
				}
			})
		})
	}
}

// A process is eco itself, serving browsers on loopback.
type process struct {
	*exec.Cmd
	lines *bufio.Scanner // of all that it prints
}

func startProcess(t testing.TB, env []string, args ...string) process {
	cmd := eco(t, append(args, "--web", "127.0.0.1:0", "--db", tempStore(t))...)
	out, err := cmd.StdoutPipe()
	check(t, err)
	cmd.Env, cmd.Stderr = append(cmd.Env, env...), cmd.Stdout
	check(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return process{cmd, bufio.NewScanner(out)}
}

// after returns the rest of the next line that starts with a label.
func (p process) after(t testing.TB, label string) string {
	for p.lines.Scan() {
		if rest, ok := strings.CutPrefix(p.lines.Text(), label); ok {
			return rest
		}
	}
	t.Fatalf("eco never printed %q", label)
	return ""
}

func hostOf(link string) fake.Host {
	return fake.Host{URL: regexp.MustCompile(`http://[^/]+`).FindString(link)}
}

func TestEcoClass(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds eco")
	}
	t.Parallel()
	class := startProcess(t, nil, "class")
	class.after(t, "███") // of the QR code
	teachers, students := class.after(t, "Teacher: "), class.after(t, "Students: ")
	class.after(t, "Only this computer can reach the class")
	teacher, ann := fakebrowser.New(t, hostOf(teachers)), fakebrowser.New(t, hostOf(students))
	teacher.SignIn(teachers)
	ann.Join(students, "Ann")
	if got := teacher.Send(url.Values{"text": {"room people"}})[0].Message.Text; !strings.Contains(got, "`Ann`") {
		t.Error(got)
	}
}

func TestGuestsOfDiscordAndSlack(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds eco")
	}
	t.Parallel()
	for _, platform := range []string{"discord", "slack"} {
		t.Run(platform, func(t *testing.T) {
			service := newService(t, platform)
			service.MakeHost("you")
			startProcess(t, service.Env(), "serve")
			service.AwaitBot()
			say := func(user, line, want string) fake.Message {
				from := service.Log().Len()
				service.Slash(user, "general", line)
				return service.Log().Await(t, from, want)
			}
			link := regexp.MustCompile(`http://[^\s<>]+/join/[\w-]+`).FindString(say("you", "room invite", "Students can type").Text)
			ann := fakebrowser.New(t, hostOf(link))
			ann.Join(link, "Ann")
			ann.Send(url.Values{"text": {"new predator"}})
			service.Log().Await(t, 0, "From `Ann`, a guest.")
			say("you", "vote for=10m", "Ballot")
			say("bob", "vote 2", "Your vote")
			ann.Send(url.Values{"text": {"vote 2"}})
			say("you", "vote close", "with 2 of 2 votes")
		})
	}
}

// benchGuests has a thousand guests join `eco class` within a minute, each with both of
// a page's streams open, and then vote within 5 s while the world plays.
func benchGuests(b *testing.B) {
	guests := make([]*fakebrowser.Browser, scaled(1000))
	class := startProcess(b, nil, "class")
	teachers, students := class.after(b, "Teacher: "), class.after(b, "Students: ")
	teacher := fakebrowser.New(b, hostOf(teachers))
	teacher.SignIn(teachers)
	class.after(b, "Open the teacher's link")
	go func() {
		for class.lines.Scan() {
			b.Error("eco logged:", class.lines.Text())
		}
	}()
	say := func(line string) { teacher.Send(url.Values{"text": {line}}) }
	say("new ecosystem seed=1")
	say("play")

	// open returns once the page has its first frame. The teacher's reads what it is sent.
	var counted, shown atomic.Int64
	votes := regexp.MustCompile(`won the ballot, with [\d,]+ of ([\d,]+) vote`)
	open := func(page *fakebrowser.Browser) {
		token, drawn := make(chan string, 1), make(chan struct{})
		page.Follow(b.Context(), "events", func(name string, data []byte) {
			var room struct{ Screen string }
			if name == "room" && json.Unmarshal(data, &room) == nil && len(token) == 0 {
				token <- room.Screen
			} else if page == teacher && votes.Match(data) {
				n, _ := strconv.ParseInt(strings.ReplaceAll(string(votes.FindSubmatch(data)[1]), ",", ""), 10, 64)
				counted.Store(n)
			}
		})
		page.Header.Set("Authorization", "Bearer "+<-token)
		draw, tell := sync.OnceFunc(func() { close(drawn) }), sync.OnceFunc(func() { shown.Add(1) })
		page.Follow(b.Context(), "/screen/events", func(_ string, data []byte) {
			if draw(); bytes.Contains(data, []byte(`"result":`)) {
				tell()
			}
		})
		<-drawn
	}
	open(teacher)
	reportLatency(b, "join-", atRate(len(guests)/scaled(50), len(guests), func(i int) {
		guests[i] = fakebrowser.New(b, hostOf(students))
		if r := guests[i].Join(students, fmt.Sprint("Student ", i)); r.Status != http.StatusOK {
			b.Error(r.Body)
			return
		}
		open(guests[i])
	}))

	say("vote for=5m")
	before := cpuTime(class.Process.Pid)
	reportLatency(b, "vote-", atRate(200, len(guests), func(i int) {
		if got := guests[i].Send(url.Values{"button": {fmt.Sprint("choose/1/", i%3/2)}})[0].Message.Text; !strings.Contains(got, "Your vote") {
			b.Error(got)
		}
	}))
	b.ReportMetric((cpuTime(class.Process.Pid) - before).Seconds(), "vote-CPU-s")
	say("vote close")
	all := int64(len(guests))
	if !fake.Eventually(20*time.Second, func() bool { return counted.Load() == all && shown.Load() == all+1 }) {
		b.Errorf("%d votes were counted, and %d pages show the result", counted.Load(), shown.Load())
	}
	b.ReportMetric(float64(counted.Load()), "counted")
	b.ReportMetric(peakMiB(b, class.Process.Pid), "peak-MiB")
}
