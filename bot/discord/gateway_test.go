package discord_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

type settings = fakediscord.Settings

func TestReconnects(t *testing.T) {
	for name, tc := range map[string]struct {
		signal              int // or 0 to drop the socket
		greetings           []int
		resumes, identifies int
	}{
		"dropped socket":      {resumes: 1, identifies: 1},
		"op 7":                {signal: 7, resumes: 1, identifies: 1},
		"close 4000":          {signal: 4000, resumes: 1, identifies: 1},
		"op 9":                {signal: 9, identifies: 2},
		"session timed out":   {signal: 4009, identifies: 2},
		"hang before READY":   {greetings: []int{fakediscord.Hang}, identifies: 2},
		"op 7 before READY":   {greetings: []int{7}, identifies: 2},
		"op 11 before READY":  {greetings: []int{11}, identifies: 2},
		"op 9 again and more": {greetings: []int{9, 9}, identifies: 3},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				c := open(t)
				c.NewWorld("class")
				c.Set(func(s *settings) { s.Greetings = tc.greetings })
				start := time.Now()
				if tc.signal == 0 {
					c.DropSocket()
				} else {
					c.Signal(tc.signal)
				}
				c.AwaitBot()
				c.AfterSlash("ann", "class", "step", "step 1 ")
				took, s := time.Since(start), c.Stats()
				if took > 15*time.Second || s.Resumes != tc.resumes || len(s.Identifies) != tc.identifies || s.Registrations != 1 {
					t.Errorf("after %v: %+v", took, s)
				}
				t.Log("answering after", took)
			})
		})
	}
}

func TestAResumeReplaysWhatWasMissed(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("a")
		c.NewWorld("b")
		c.DropSocket()
		c.Mention("ann", "a", "step")
		c.Slash("bob", "b", "step 2")
		c.Age(5 * time.Second) // too late for a first response
		c.Log().Await(t, 2, "step 1 ")
		c.Log().Await(t, 2, "step 2 ")
		if got := c.settle(); len(got) != 4 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestHeartbeats(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Eventually("a heartbeat", func() bool { return c.Stats().Heartbeats == 1 })
		c.Signal(1)
		c.Eventually("one on request", func() bool { return c.Stats().Heartbeats == 2 })
		c.NewWorld("class")
	})
}

func TestEndlessOp9DoesNotSpendTheDaysIdentifies(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Set(func(s *settings) { s.Greetings = []int{9, 9, 9, 9, 9, 9, 9, 9} })
		c.Signal(9)
		c.Eventually("two more tries", func() bool { return len(c.Stats().Identifies) >= 4 })
		if at := c.Stats().Identifies; at[3].Sub(at[0]) < 8*time.Second {
			t.Errorf("identified at %v", at)
		}
	})
}

func TestWaitsWhenTheDaysIdentifiesAreSpent(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.Set(func(s *settings) { s.Starts, s.StartsReset = 0, time.Hour })
		c.start()
		c.AwaitLog("for=1h0m0s")
		c.Stop()
		if s := c.Stats(); len(s.Identifies) > 0 {
			t.Errorf("got %+v", s)
		}
	})
}

func TestTheLastIdentifiesAreSpreadOverTheDay(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Set(func(s *settings) { s.Starts, s.StartsReset = 20, 10*time.Hour })
		c.Signal(9)
		c.AwaitLog("running out")
	})
}

func TestStartsThroughAnOutage(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.Fail(fault{Method: "GET", Path: "/gateway/bot", Status: 502}, fault{Method: "GET", Path: "/gateway/bot", Status: 429, RetryAfter: time.Second},
			fault{Method: "PUT", Path: "/commands", Status: 429, RetryAfter: time.Second}, fault{Method: "PUT", Path: "/commands", Status: 400})
		c.start()
		c.AwaitBot()
		c.NewWorld("class")
	})
}

// The fake fails the test if the bot comes back after one of these closes.
func TestGivesUp(t *testing.T) {
	for name, tc := range map[string]struct {
		set  func(*settings)
		want string
	}{
		"401":        {func(s *settings) { s.Revoked = true }, "DISCORD_TOKEN"},
		"close 4004": {func(s *settings) { s.Greetings = []int{4004} }, "DISCORD_TOKEN"},
		"close 4012": {func(s *settings) { s.Greetings = []int{4012} }, "4012"},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				c := newClass(t)
				c.Set(tc.set)
				c.start()
				if err := c.Ended(); err == nil || !strings.Contains(err.Error(), tc.want) {
					t.Errorf("got %v", err)
				}
			})
		})
	}
	t.Run("token reset while connected", func(t *testing.T) {
		fake.Simulate(t, func(t *testing.T) {
			c := open(t)
			c.Set(func(s *settings) { s.Revoked = true })
			c.Signal(4004)
			if err := c.Ended(); err == nil || !strings.Contains(err.Error(), "DISCORD_TOKEN") || c.Ready.Load() {
				t.Errorf("got %v, ready %v", err, c.Ready.Load())
			}
		})
	})
}

func TestGoesOnWithoutTheIntent(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.Set(func(s *settings) { s.NoIntent = true })
		c.start()
		c.AwaitBot()
		c.AwaitLog("dropped files need a mention")
		c.Drop("ann", "class", glider)
		c.AfterMention("ann", "class", "", "Life world", glider)
		c.After("my role", func() { c.Say("ann", "class", fakediscord.Post{Text: fakediscord.BotRoleTag + " step"}) })
		if got := c.settle(); len(got) != 2 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAStopFinishesWhatWasAccepted(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Set(func(s *settings) { s.FileLatency = time.Second })
		c.SlashWith("ann", "class", "load", glider)
		c.Eventually("the download", func() bool { return c.Stats().Downloads == 1 })
		c.Stop()
		if got := c.Log().Since(0); len(got) != 1 || !strings.Contains(got[0].Text, "Life world") {
			t.Errorf("got %+v", got)
		}
		c.Eventually("a goodbye", func() bool { return c.Stats().Goodbyes == 1 })
	})
}

func TestAStopDoesNotWaitForEver(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Fail(fault{Method: "POST", Path: "/channels", Status: 429, RetryAfter: 14 * time.Second})
		c.Mention("ann", "class", "help")
		c.Eventually("the 429", func() bool { return c.Stats().Refusals == 1 })
		c.Stop()
		if got := c.Log().Since(0); len(got) > 0 {
			t.Errorf("the stop waited out the limit: %+v", got)
		}
	})
}

func heap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

// The bot remembers nothing of an autocomplete, so any growth is the adapter's
// or discordgo's. Its limiter alone would keep over 300 bytes for each.
func TestInteractionsLeaveNothingBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes thousands of requests")
	}
	c := newClassOn(t, fake.Loopback)
	c.Stream(func(fake.Message) {})
	c.start()
	c.AwaitBot()
	const batch = 1024 // the fake forgets in cycles of half this
	ask := func() int64 {
		var typists sync.WaitGroup
		for worker := range 16 {
			typists.Go(func() {
				for range batch / 16 {
					c.Autocomplete(fmt.Sprint(worker), "class", "answer ")
				}
			})
		}
		typists.Wait()
		return heap()
	}
	before := ask()
	ask()
	if grown := ask() - before; grown > 2*batch*200 {
		t.Errorf("the heap grew by %d bytes over %d interactions", grown, 2*batch)
	}
}

func TestASocketThatDiesInSilence(t *testing.T) {
	if testing.Short() {
		t.Skip("the kernel takes ten seconds to give up")
	}
	t.Parallel()
	c := newClassOn(t, fake.Loopback)
	c.start()
	c.AwaitBot()
	c.NewWorld("class")
	c.CheckRecovery(c.SeverSocket)
	if c.Logged("level=WARN msg=reconnecting") {
		t.Error("a routine reconnection was logged as a warning")
	}
}
