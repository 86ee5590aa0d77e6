package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

// scattered is a Life 1.06 file of cells so far apart that each is a tall tree of its own.
func scattered(seed uint64) fake.File {
	random := rand.New(rand.NewPCG(seed, 0))
	text := []byte("#Life 1.06\n")
	for range 40_000 {
		text = fmt.Appendln(text, random.Int64N(1<<60)-1<<59, random.Int64N(1<<60)-1<<59)
	}
	return fake.File{Name: "scattered.lif", Data: text}
}

// benchMemory has thirty people at once ask `eco serve` for what costs the most memory.
// It reports how long each round took, and the most that the process ever held.
func benchMemory(b *testing.B) {
	const people = 30
	service := fakediscord.New(b, fake.Loopback)
	answers := make(chan fake.Message, 10*people)
	service.Stream(func(m fake.Message) { answers <- m })
	cmd := eco(b, "serve", "--db", tempStore(b))
	cmd.Env = append(cmd.Env, service.Env()...)
	check(b, cmd.Start())
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	service.AwaitBot()

	round := func(name string, ask func(user string, i int)) {
		start, refused := time.Now(), 0
		for i := range people {
			ask(fmt.Sprint(name, i), i)
		}
		for range people {
			select {
			case m := <-answers:
				if m.Only != "" || strings.Contains(m.Text, "eco is busy") {
					refused++
				}
			case <-time.After(patience):
				b.Fatalf("%s: an answer never came", name)
			}
		}
		b.Logf("%-10s %d answered, %d of them refusals, in %.1f s; peak %.0f MiB", name, people, refused, time.Since(start).Seconds(), peakMiB(b, cmd.Process.Pid))
	}
	channel := func(i int) string { return fmt.Sprint("class", i) }
	round("drop", func(user string, i int) { service.Drop(user, channel(i), scattered(uint64(i))) })
	round("show", func(user string, _ int) { service.Slash(user, channel(0), "show") })
	round("show-apart", func(user string, i int) { service.Slash(user, channel(i), "show") })
	round("mixed", func(user string, i int) {
		service.Slash(user, channel(i), []string{"gif", "identify", "step", "export rle", "show picture", "experiment vitality size=200"}[i%6])
	})
	b.ReportMetric(peakMiB(b, cmd.Process.Pid), "peak-MiB")
}

// peakMiB returns the most memory that a process has had resident.
func peakMiB(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Skip("only Linux tells a running process's peak: ", err)
	}
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	check(b, err)
	return kib / 1024
}

// cpuTime returns how long a process has run, in user and system mode.
func cpuTime(pid int) time.Duration {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	_, rest, _ := strings.Cut(string(stat), ") ")
	var ticks time.Duration
	if fields := strings.Fields(rest); len(fields) > 12 {
		for _, field := range fields[11:13] {
			n, _ := strconv.Atoi(field)
			ticks += time.Duration(n)
		}
	}
	return ticks * 10 * time.Millisecond
}
