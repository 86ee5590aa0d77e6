package discord_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/adaptertest"
	"ecobot/bot/internal/rig/fake"
)

// The fake fails a test in which two shards identify too close together.

// sharded returns a class whose bot has not started, and is advised to run four shards.
func sharded(t *testing.T) *class {
	c := newClass(t)
	c.Set(func(s *settings) { s.Servers = 3000 })
	return c
}

// everyShardAnswers sends a command to a server on each of four shards.
func (c *class) everyShardAnswers() {
	c.t.Helper()
	for i := range 4 {
		c.AfterSlash(adaptertest.Student(i), fmt.Sprint("school", i, ":class"), "new life", "step 0")
	}
}

func TestOneProcessRunsTheAdvisedShards(t *testing.T) {
	for concurrency, want := range map[int]time.Duration{1: 16500 * time.Millisecond, 2: 5500 * time.Millisecond, 16: 0} {
		t.Run(fmt.Sprint(concurrency, " at once"), func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				c := sharded(t)
				c.Set(func(s *settings) { s.Concurrency = concurrency })
				c.start()
				c.Eventually("the bot is ready", c.Ready.Load)
				s := c.Stats()
				if s.Sessions != 4 || len(s.Identifies) != 4 || s.Registrations != 1 || s.Identifies[3].Sub(s.Identifies[0]) > want+time.Second {
					t.Errorf("got %+v", s)
				}
				c.everyShardAnswers()
				c.NewWorld(fake.Direct)
			})
		})
	}
}

func TestProcessesShareOutTheShardsAndTakeThemOver(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := sharded(t)
		var answered atomic.Int32 // by the first process
		c.Observe = func(chat.Event) { answered.Add(1) }
		c.start()
		c.AwaitBot()
		peer := c.startPeer()
		time.Sleep(2 * time.Minute)
		c.everyShardAnswers()
		time.Sleep(time.Second)
		// Two shards moved, and then they all stayed where they were.
		if s := c.Stats(); answered.Load() != 2 || s.Sessions != 4 || len(s.Identifies) != 6 || s.Registrations != 1 || !peer.Ready.Load() {
			t.Errorf("the first process answered %d of 4; %+v", answered.Load(), s)
		}

		c.Stop()
		time.Sleep(8 * time.Second)
		c.everyShardAnswers()
	})
}

func TestASpareProcessIsReadyAndTakesOver(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		spare := c.startPeer()
		time.Sleep(time.Minute)
		c.NewWorld("class")
		if s := c.Stats(); !spare.Ready.Load() || len(s.Identifies) != 1 {
			t.Errorf("ready %v; %+v", spare.Ready.Load(), s)
		}
		c.Stop()
		time.Sleep(1100 * time.Millisecond)
		c.AfterSlash("ann", "class", "step", "step 1 ")
	})
}

func TestEveryProcessFollowsADemandForMoreShards(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.startPeer()
		time.Sleep(time.Minute)
		c.Set(func(s *settings) { s.Servers = 3000 })
		c.Signal(9) // The next identify is closed with 4011.
		time.Sleep(time.Minute)
		if s := c.Stats(); s.Sessions != 4 {
			t.Errorf("got %+v", s)
		}
		c.everyShardAnswers()
	})
}

func TestShardsTogetherKeepWithinTheDaysIdentifies(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := sharded(t)
		c.Set(func(s *settings) { s.Starts, s.StartsReset = 3, time.Hour })
		c.start()
		c.startPeer()
		time.Sleep(time.Minute)
		if s := c.Stats(); len(s.Identifies) > 3 || !c.Logged("running out") {
			t.Errorf("got %+v", s)
		}
	})
}

func TestProcessesTogetherKeepWithinTheGlobalLimit(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.Set(func(s *settings) { s.Servers, s.Concurrency = 1000, 2 })
		c.start()
		c.startPeer()
		time.Sleep(time.Minute)
		const mentions = 120
		for i := range mentions {
			c.Mention(adaptertest.Student(i), fmt.Sprint("school", i%2, ":class", i), "help step")
		}
		c.Eventually("every answer", func() bool { return c.Log().Len() == mentions })
		if s := c.Stats(); s.Refusals > 0 {
			t.Errorf("got %+v", s)
		}
	})
}
