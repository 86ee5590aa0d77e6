package slack_test

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
)

const connect = "apps.connections.open"

func TestADownloadThatStalls(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := prepare(t)
		s.start()
		s.NewWorld("class")
		s.Fail(fakeslack.Download, func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write(glider.Data[:5])
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		})
		s.Mention("ann", "class", "load", glider)
		s.Eventually("the download starts", func() bool { return s.Calls(fakeslack.Download) == 1 })
		if s.AfterSlash("bob", "class", "step", "step 1 "); s.Count("too long") > 0 {
			t.Error("the channel waited for the download")
		}
		s.seen(s.Log().Await(t, 0, "too long to download"), "class", "ann")
		s.AtStep(1)
	})
}

func TestASecondProcessIsWarnedOf(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		second := prepare(t)
		second.cfg.Dial = s.Dial
		second.start()
		if warning := "another eco"; !second.Logged(warning) || s.Logged(warning) {
			t.Error("the second, and only the second, should warn")
		}
	})
}

func TestReconnects(t *testing.T) {
	for name, tt := range map[string]struct {
		fault    func(*school)
		openings int
		atLeast  time.Duration
	}{
		"dropped":  {func(s *school) { s.DropSocket() }, 1, 250 * time.Millisecond},
		"no hello": {func(s *school) { s.Mute(); s.DropSocket() }, 2, 0},
		"429":      {func(s *school) { s.Fail(connect, fakeslack.Status(429)); s.DropSocket() }, 2, time.Second},
		"outage": {func(s *school) {
			s.Fail(connect, fakeslack.Status(503), fakeslack.HangUp, fakeslack.Refuse("internal_error"))
			s.DropSocket()
		}, 4, 3750 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				s.AwaitAcks()
				start := time.Now()
				tt.fault(s)
				s.AfterMention("ann", "class", "step", "step 1")
				took := time.Since(start)
				t.Logf("answering again after %v", took)
				if n := s.Calls(connect) - 1; n != tt.openings || took < tt.atLeast || !s.Ready.Load() {
					t.Errorf("%d attempts in %v, ready %v; want %d in %v or more", n, took, s.Ready.Load(), tt.openings, tt.atLeast)
				}
				s.AtStep(1)
			})
		})
	}
}

func TestARefreshLosesNoCommand(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Delay(time.Second) // so the next connection is a while in coming
		s.Refresh()
		for i := range 120 {
			s.Slash(student(i), "class", "help")
			if time.Sleep(100 * time.Millisecond); !s.Ready.Load() {
				t.Fatal("the bot said that it was not ready")
			}
		}
		s.Eventually("all are answered", func() bool { return s.Log().Len() == 1+120 })
		if n := s.Calls(connect); n != 2 {
			t.Errorf("%d connections, want 2", n)
		}
	})
}

func TestStartsDuringAnOutage(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := prepare(t)
		s.Fail("auth.test", fakeslack.HangUp, fakeslack.Status(503), fakeslack.Status(404))
		s.start()
		s.NewWorld("class")
	})
}

func TestARefusedTokenEndsTheRun(t *testing.T) {
	for name, tt := range map[string]struct {
		arrange  func(*school)
		want     string
		openings int
	}{
		"bot token":  {func(s *school) { s.cfg.BotToken = "xoxb-wrongsecret" }, "refuses SLACK_BOT_TOKEN", 0},
		"app token":  {func(s *school) { s.cfg.AppToken = "xapp-wrongsecret" }, "refuses SLACK_APP_TOKEN", 1},
		"its scope":  {func(s *school) { s.Fail(connect, fakeslack.Refuse("missing_scope")) }, "connections:write", 1},
		"no socket":  {func(s *school) { s.TurnSocketModeOff() }, "Enable Socket Mode", 1},
		"swapped":    {func(s *school) { s.cfg.AppToken, s.cfg.BotToken = s.cfg.BotToken, s.cfg.AppToken }, "Swap", 0},
		"one is set": {func(s *school) { s.cfg.AppToken = "" }, "SLACK_APP_TOKEN is not set", 0},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s := prepare(t)
				tt.arrange(s)
				s.launch()
				err := s.Ended()
				if err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "secret") {
					t.Errorf("Run returned %v, want %q", err, tt.want)
				}
				if n := s.Calls(connect); n != tt.openings {
					t.Errorf("%d attempts to connect, want %d", n, tt.openings)
				}
			})
		})
	}
}

func TestATokenRevokedWhileRunning(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Revoke(fakeslack.BotToken)
		s.Mention("ann", "class", "show")
		if err := s.Ended(); err == nil || !strings.Contains(err.Error(), "SLACK_BOT_TOKEN") || s.Ready.Load() {
			t.Errorf("Run returned %v, ready %v", err, s.Ready.Load())
		}
	})
}

func TestPassingFaultsAreRetried(t *testing.T) {
	for name, fault := range map[string]http.HandlerFunc{
		"429": fakeslack.Status(429), "500": fakeslack.Status(500), "hang-up": fakeslack.HangUp,
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				for _, method := range []string{fakeslack.ResponseURL, "chat.postMessage", "chat.update", "users.info"} {
					s.Fail(method, fault)
				}
				start := time.Now()
				s.AfterSlash("ann", "class", "step", "step 1")
				if name == "429" && time.Since(start) < time.Second {
					t.Error("Retry-After was not heeded")
				}
				ballot := s.AfterMention("ann", "class", "vote", "Ballot")
				s.AfterPress("bob", ballot, "Step 5", "1 voted")
				s.AfterPress("ann", ballot, "Close", "step 6")
				s.AtStep(6)
			})
		})
	}
}

func TestAResponseURLThatKeepsFailing(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Fail(fakeslack.ResponseURL, fakeslack.Status(404), fakeslack.Status(404))
		s.seen(s.AfterSlash("ann", "class", "step", "step 1"), "class", "")
		s.seen(s.AfterSlash("ann", "class", "stpe", "Did you mean"), "class", "ann")

		// With no other way to answer, the error is logged, without the URL.
		s.Exclude("hall")
		s.Fail(fakeslack.ResponseURL, fakeslack.HangUp, fakeslack.HangUp, fakeslack.HangUp, fakeslack.HangUp)
		s.Slash("ann", "hall", "stpe")
		s.AwaitLog("response URL: ")
	})
}

func TestDeletedMessages(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, board := open(t)
		s.Delete(board)
		if m := s.AfterPress("ann", board, "Step", "step 1"); m.Edit || m.Only != "" {
			t.Errorf("want a new public board, got %+v", m)
		}
		ballot := s.AfterMention("ann", "class/debate", "vote", "Ballot")
		s.Delete(ballot)
		s.Fail("chat.postMessage", fakeslack.Refuse("thread_not_found"))
		s.AfterSlash("bob", "class", "vote 2", "Your vote")
		s.seen(s.AfterSlash("ann", "class", "vote close", "step 6"), "class", "")
	})
}

func TestAnArchivedChannelCostsOnlyItsAnnouncement(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.NewWorld("old")
		s.AfterSlash("ann", "old", "vote for=2s", "Ballot")
		s.Archive("old")
		s.AwaitLog("is_archived (undeliverable)")
		s.AfterSlash("ann", "class", "step", "step 1")
	})
}

func TestAChannelThatForbidsPosting(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Fail("chat.postMessage", fakeslack.Refuse("restricted_action"))
		s.seen(s.AfterMention("ann", "class", "step", "does not let me post"), "class", "ann")
	})
}

func TestARedeliveredEventIsAnsweredOnceAcrossARestart(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		event := `{"type":"message","ts":"1.1","user":"U1","text":"<@` + fakeslack.BotUser + `> step","channel":"` + s.ChannelID("", "class") + `"}`
		s.After("step 1", func() { s.SendEvent(event) })
		s.stop()
		s.start()
		asked := s.Calls("users.info")
		s.SendEvent(event)
		s.Eventually("it is taken up", func() bool { return s.Calls("users.info") > asked })
		s.AtStep(1)
		if s.stop(); s.Calls("chat.postMessage") != 1 {
			t.Errorf("it was answered %d times", s.Calls("chat.postMessage"))
		}
	})
}

// A tripwire panics when the adapter logs a failed lookup.
type tripwire struct{ slog.Handler }

func (w tripwire) WithAttrs([]slog.Attr) slog.Handler { return w }

func (w tripwire) Handle(ctx context.Context, r slog.Record) error {
	if strings.HasPrefix(r.Message, "cannot look up") {
		panic("tripped")
	}
	return w.Handler.Handle(ctx, r)
}

func TestAPanicCostsOneRequest(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := prepare(t)
		s.Observe = func(chat.Event) { panic("in a request") }
		s.cfg.Log = slog.New(tripwire{s.cfg.Log.Handler()})
		s.start()
		s.Fail("users.info", fakeslack.Status(500))
		s.Slash("founder", "class", "new predator")
		s.AwaitLog("tripped")
		s.NewWorld("class")
		s.AwaitLog("in a request")
		s.AfterSlash("ann", "class", "step", "step 1 ")
		s.AtStep(1)
	})
}

func TestAStopAnswersWhatWasAccepted(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Delay(300 * time.Millisecond)
		for i := range 10 {
			s.Slash(student(i), "class", "step")
		}
		s.AwaitAcks()
		s.stop()
		steps := s.Count("world · step") - 1
		if refused := s.Count("restarting"); steps == 0 || steps+refused != 10 || s.Ready.Load() {
			t.Fatalf("%d stepped and %d refused of 10; ready %v", steps, refused, s.Ready.Load())
		}
		s.start()
		s.AtStep(steps)
	})
}

func TestAStopDoesNotWaitForASilentSlack(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		silence := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
		s.Fail(fakeslack.ResponseURL, silence, silence, silence)
		s.Slash("ann", "class", "step")
		s.Eventually("the reply is under way", func() bool { return s.Calls(fakeslack.ResponseURL) == 2 })
		s.stop()
		if n := s.Calls(fakeslack.ResponseURL); n != 2 {
			t.Errorf("the stop sat through a timeout and %d more attempts", n-2)
		}
	})
}

func TestASocketThatDiesInSilence(t *testing.T) {
	if testing.Short() {
		t.Skip("the kernel takes ten seconds to give up")
	}
	t.Parallel()
	s := prepareOn(t, fake.Loopback)
	s.start()
	s.NewWorld("class")
	s.AwaitAcks()
	s.CheckRecovery(s.SeverSocket)
}

func TestMentionsThatComeMinutesLateAreNotCarriedOut(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.stop()
		for range 3 {
			s.Mention("ann", "class", "step")
		}
		s.Drop("bob", "lab", glider)
		time.Sleep(5 * time.Minute)
		s.Mention("cy", "class", "step 10")
		s.start()
		s.seen(s.Log().Await(t, 0, "5 minutes late"), "class", "ann")
		s.seen(s.Log().Await(t, 0, "Life world"), "lab", "")
		time.Sleep(10 * time.Second)
		if s.AtStep(10); s.Count("minutes late") != 3 {
			t.Errorf("ann was told of %d of her 3 messages", s.Count("minutes late"))
		}
	})
}
