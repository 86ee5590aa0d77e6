package discord_test

import (
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/adaptertest"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

type fault = fakediscord.Fault

func private(m fake.Message) bool { return m.Only != "" }

func TestADownloadThatStalls(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.start()
		c.AwaitBot()
		c.NewWorld("class")
		c.Set(func(s *settings) { s.FileLatency = time.Hour })
		n := c.Log().Len()
		c.SlashWith("ann", "class", "load", glider)
		c.Eventually("the download", func() bool { return c.Stats().Downloads == 1 })
		if c.AfterSlash("bob", "class", "step", "step 1 "); c.Count("too long") > 0 {
			t.Error("the channel waited for the download")
		}
		if m := c.Log().Await(t, n, "too long to download"); m.Only != "ann" {
			t.Errorf("got %+v", m)
		}
		c.AtStep(1)
	})
}

// The fake fails the test if any first response takes over 3 s.
func TestThirtyPressAtOnce(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		board := c.NewWorld("class")
		c.Set(func(s *fakediscord.Settings) { s.Latency = 150 * time.Millisecond })
		for i := range 30 {
			c.Press(adaptertest.Student(i), board, c.Button(board, "Step"))
		}
		c.Eventually("thirty answers", func() bool { return c.Log().Len() >= 31 })
		c.AfterSlash("teacher", "class", "show", "step 1 ")
		got := c.settle()
		if edits := count(got, func(m fake.Message) bool { return m.Edit }); edits != 1 || count(got, private) != 29 {
			t.Errorf("got %d edits and %d private answers, want 1 and 29", edits, count(got, private))
		}
		t.Log("slowest first response:", c.Stats().Slowest)
	})
}

func TestThirtyVotesInThreeSeconds(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		ballot := c.AfterSlash("teacher", "class", "vote step 5 | step 50", "step 50")
		for i := range 30 {
			c.Press(adaptertest.Student(i), ballot, ballot.Buttons[0])
			time.Sleep(100 * time.Millisecond)
		}
		c.Eventually("thirty answers", func() bool { return count(c.Log().Since(0), private) == 30 })
		c.AfterSlash("teacher", "class", "vote close", "Predator world · step 5 ")
		c.Eventually("the closing edit", func() bool {
			return count(c.Log().Since(0), func(m fake.Message) bool {
				return m.ID == ballot.ID && len(m.Buttons) == 0 && strings.Contains(m.Text, "30")
			}) == 1
		})
		if s := c.Stats(); s.Refusals > 0 || s.Edits > 15 {
			t.Errorf("got %+v", s)
		}
	})
}

func TestMentionsKeepWithinTheChannelsRateLimit(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		for i := range 8 {
			c.Mention(adaptertest.Student(i), "class", "show")
		}
		c.Eventually("eight answers", func() bool { return c.Log().Len() == 8 })
		if s := c.Stats(); s.Refusals > 0 {
			t.Errorf("got %+v", s)
		}
	})
}

func TestManyChannelsKeepWithinTheGlobalRateLimit(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		for i := range 110 {
			c.Mention(adaptertest.Student(i), adaptertest.Student(i), "stpe")
		}
		c.Eventually("all the answers", func() bool { return c.Log().Len() == 110 })
		if s := c.Stats(); s.Refusals > 0 {
			t.Errorf("got %+v", s)
		}
	})
}

func TestAStepIsMadeAndShownOnceWhateverFails(t *testing.T) {
	callback := func(f fault) fault { f.Method, f.Path = "POST", "/callback"; return f }
	post := func(f fault) fault { f.Method, f.Path = "POST", "/channels"; return f }
	down, late := callback(fault{Status: 503}), callback(fault{Status: 404, Code: 10062})
	for name, faults := range map[string][]fault{
		"429":         {callback(fault{Status: 429, RetryAfter: 200 * time.Millisecond}), post(fault{Status: 429, RetryAfter: time.Second})},
		"long 429":    {callback(fault{Status: 429, RetryAfter: time.Hour})},
		"5xx":         {callback(fault{Status: 500}), callback(fault{Status: 502}), post(fault{Status: 502})},
		"cut":         {callback(fault{}), post(fault{})},
		"answer lost": {callback(fault{Applied: true}), post(fault{Applied: true})},
		"outage":      {down, down, down, down},
		"all cut":     {callback(fault{}), callback(fault{}), callback(fault{}), callback(fault{})},
		"too late":    {late},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				c := open(t)
				c.NewWorld("class")
				c.Fail(faults...)
				c.AfterSlash("ann", "class", "step", "step 1 ")
				c.AfterMention("ann", "class", "step", "step 2 ")
				if got := c.settle(); len(got) != 3 {
					t.Errorf("got %+v", got)
				}
			})
		})
	}
}

func TestAMissedInteraction(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		board := c.NewWorld("class")
		late := fault{Method: "POST", Path: "/callback", Status: 404, Code: 10062}
		c.Fail(late)
		if m := c.AfterPress("ann", board, "Step", "step 1 "); m.ID != board.ID {
			t.Errorf("got %+v, want the board edited", m)
		}
		c.Fail(late)
		c.Slash("ann", "class", "answer 5")
		c.AwaitLog("not answered in time")
		if got := c.settle(); len(got) != 2 {
			t.Errorf("a private answer was made public: %+v", got)
		}
	})
}

func TestWorkThatOutlivesItsToken(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Set(func(s *fakediscord.Settings) { s.FileLatency = 4 * time.Second })
		c.SlashWith("ann", "class", "load", glider)
		c.Eventually("a deferral", func() bool { return c.Stats().Thinking == 1 })
		c.Age(16 * time.Minute)
		c.Log().Await(t, 0, "Life world")
	})
}

func TestABoardDeletedUnderAPress(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		board := c.NewWorld("class")
		c.Set(func(s *fakediscord.Settings) { s.Latency = 200 * time.Millisecond })
		c.After("step 1 ", func() {
			c.Press("ann", board, c.Button(board, "Step"))
			c.Delete(board)
		})
	})
}

func TestABallotsResultArrives(t *testing.T) {
	for name, spoil := range map[string]func(*class, fake.Message){
		"deleted":  func(c *class, ballot fake.Message) { c.Delete(ballot) },
		"archived": func(c *class, _ fake.Message) { c.Archive("class/lab", false) },
		"shut out": func(c *class, _ fake.Message) { c.Deny("class", fakediscord.ViewChannel) },
		"old message": func(c *class, _ fake.Message) {
			c.Fail(fault{Method: "PATCH", Path: "/channels", Status: 429, Code: 30046, RetryAfter: time.Hour})
		},
		"outage": func(c *class, _ fake.Message) {
			down := fault{Method: "POST", Path: "/channels", Status: 503}
			c.Fail(down, down, down, down, down)
		},
		"restart": func(c *class, _ fake.Message) {
			c.Stop()
			c.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				c := open(t)
				c.NewWorld("class/lab")
				ballot := c.AfterSlash("teacher", "class/lab", "vote step 5 for=4s", "step 5")
				c.After("", func() { c.Press("ann", ballot, ballot.Buttons[0]) })
				spoil(c, ballot)
				c.Log().Await(t, 0, "Predator world · step 5 ")
				c.AwaitBot()
				if got := c.settle(); count(got, func(m fake.Message) bool { return strings.Contains(m.Text, "Predator world · step 5 ") }) != 1 {
					t.Errorf("got %+v", got)
				}
			})
		})
	}
}

// Slash commands work in a private channel that the bot cannot see.
func TestAChannelWithNoAccess(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.MakeHost("teacher")
		c.Deny("class", fakediscord.ViewChannel)
		c.NewWorld("class")
		c.AfterSlash("teacher", "class", "vote for=1h", "View Channel")
		ballot := c.AfterSlash("teacher", "class", "vote step 5", "step 5")
		c.Press("ann", ballot, ballot.Buttons[0])
		c.Eventually("the count", func() bool {
			return count(c.Log().Since(0), func(m fake.Message) bool { return m.ID == ballot.ID && m.Edit }) > 0
		})
	})
}

func TestARedeliveryIsAnsweredOnce(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		c.Set(func(s *fakediscord.Settings) { s.Latency = 200 * time.Millisecond }) // so that the last event is ours
		c.After("step 1 ", func() { c.Slash("ann", "class", "step"); c.Redeliver() })
		c.After("step 2 ", func() { c.Mention("ann", "class", "step"); c.Redeliver() })
		if got := c.settle(); len(got) != 3 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestPanicsCostOneEvent(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.Observe = func(chat.Event) { panic("in a request") }
		c.start()
		c.AwaitBot()
		c.Dispatch("MESSAGE_CREATE", `{}`)
		c.Dispatch("INTERACTION_CREATE", `{"id":"1","token":"t","type":3,"data":{}}`) // a press on no message
		c.AwaitLog("nil pointer")
		c.NewWorld("class")
		c.AwaitLog("in a request")
		c.AfterSlash("ann", "class", "step", "step 1 ")
		c.AtStep(1)
	})
}

func TestALongBallotIsRefusedInAPrivateThreadThatTheBotIsNotIn(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.MakeHost("teacher")
		c.NewWorld("class/private-lab")
		c.AfterSlash("teacher", "class/private-lab", "vote for=1h", "mention me")
		ballot := c.AfterSlash("teacher", "class/private-lab", "vote step 5 for=10s", "step 5")
		c.AfterPress("ann", ballot, ballot.Buttons[0].Label, "Predator world · step 5 ")

		c.NewWorld("class/lab")
		c.AfterSlash("teacher", "class/lab", "vote for=1h", "Ballot")
	})
}

func TestAnOldBallotsCountCatchesUp(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.MakeHost("teacher")
		c.NewWorld("class")
		ballot := c.AfterSlash("teacher", "class", "vote for=1d", "Ballot")
		time.Sleep(2 * time.Hour)
		for i := range 4 { // The cap allows three edits.
			c.Press(adaptertest.Student(i), ballot, ballot.Buttons[0])
			time.Sleep(2 * time.Second)
		}
		c.Log().Await(t, 0, "4 voted")
	})
}

func TestABallotInAnArchivedThreadIsClosedAfterItsResult(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class/lab")
		ballot := c.AfterSlash("teacher", "class/lab", "vote step 5 for=20s", "step 5")
		c.AfterPress("ann", ballot, ballot.Buttons[0].Label, "1 voted")
		c.Archive("class/lab", false)
		c.Log().Await(t, 0, "Predator world · step 5 ")
		c.Eventually("the ballot loses its buttons", func() bool {
			return count(c.Log().Since(0), func(m fake.Message) bool { return m.ID == ballot.ID && len(m.Buttons) == 0 }) == 1
		})
	})
}
