package e2e

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/terminal"
)

// benchHeap reports the live heap as interactions pass through an adapter. The
// fake's own few MiB are in it.
func benchHeap(b *testing.B, adapter string) {
	const (
		channels = 100
		people   = 10_000 // enough that none passes the limit on commands
		parts    = 4
	)
	answers := make(chan fake.Message, clients)
	slash := connect(b, adapter, func(m fake.Message) { answers <- m })
	sent := 0
	send := func(n int, command func() string) {
		for i := range n + clients {
			if i >= clients {
				select {
				case m := <-answers:
					if m.Only != "" || !strings.Contains(m.Text, "Predator world") {
						b.Fatalf("want a board, got %s", m.Text)
					}
				case <-time.After(patience):
					b.Fatal("an answer never came")
				}
			}
			if i < n {
				sent++
				slash(fmt.Sprint("student", sent%people), fmt.Sprint("class", sent%channels), command())
			}
		}
	}
	send(channels, func() string { return "new predator seed=1" })

	each, start := max(clients, scaled(100_000/parts)), time.Now()
	for part := 1; part <= parts; part++ {
		send(each, func() string {
			if sent%7 == 0 {
				return "step"
			}
			return "show"
		})
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), fmt.Sprintf("MiB@%06d", part*each))
	}
	b.ReportMetric(float64(parts*each)/time.Since(start).Seconds(), "interactions/s")
}

// connect starts a bot whose messages go to shown, and are not kept.
func connect(b *testing.B, adapter string, shown func(fake.Message)) (slash func(user, channel, text string)) {
	if adapter == "terminal" {
		in, keys := io.Pipe()
		b.Cleanup(launch(b, tempStore(b), func(ctx context.Context, eco *bot.Bot) error {
			return terminal.Run(ctx, eco, terminal.Config{In: in, Out: printer(shown)})
		}))
		return func(user, channel, text string) { fmt.Fprintf(keys, "/as %s\n/in %s\n%s\n", user, channel, text) }
	}
	service := newService(b, adapter)
	switch s := service.(type) {
	case *fakediscord.Server:
		s.Stream(shown)
	case *fakeslack.Server:
		s.UnderLoad(shown)
	}
	b.Cleanup(inProcess(withBotToken)(b, tempStore(b), service))
	return service.Slash
}

type printer func(fake.Message)

func (p printer) Write(text []byte) (int, error) {
	p(fake.Message{Text: string(text)})
	return len(text), nil
}
