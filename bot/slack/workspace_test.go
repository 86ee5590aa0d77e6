package slack_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/persist"
)

const day = 24 * time.Hour

// restartAfter starts a bot that has been stopped, once some time has passed.
func (s *school) restartAfter(d time.Duration) {
	s.t.Helper()
	time.Sleep(d)
	s.start()
	time.Sleep(5 * time.Second) // for what fell due
}

// records counts those in the store that have a workspace's id in their key.
func (s *school) records(workspace string) (n int) {
	for _, platform := range []string{"slack", "slack-app", "slack roster"} {
		channels, err := s.Store.Channels(platform, "")
		for _, ch := range channels {
			names, _ := s.Store.Names(ch, "")
			for _, name := range names {
				if strings.Contains(ch.ID+name, s.WorkspaceID(workspace)) {
					n++
				}
			}
		}
		if err != nil {
			s.t.Fatal(err)
		}
	}
	return n
}

// A channel that two workspaces share has one id in both, so it is the sharpest test.
func TestWorkspacesReachNothingOfEachOthers(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north", "south")
		s.Connect("north:class", "south")
		board := s.AfterSlash("north:teacher", "north:class", "new life pattern=glider", "step 0")
		link := s.screenLink("north:teacher", "north:class")
		s.AfterSlash("north:teacher", "north:class", "homework set", "Homework")

		s.AfterSlash("south:teacher", "north:class", "show", "no world")
		s.AfterSlash("south:teacher", "north:class", "export marks", "o homework")
		if s.screenLink("south:teacher", "north:class") == link {
			t.Error("one workspace was given another's screen")
		}
		s.AfterSlash("south:teacher", "north:class", "new predator", "Predator world")
		asked := s.AfterSlash("south:teacher", "north:class", "room forget", "cannot be undone")
		s.AfterPress("south:teacher", asked, "Forget everything", "are erased")

		// A button belongs to the workspace that posted it, in which the other's admin is a guest.
		s.AfterPress("south:teacher", board, "Step", "Life world · step 1")
		s.AfterSlash("north:teacher", "north:class", "room mode host", "host mode")
		s.AfterPress("south:teacher", board, "Step", "host")
		if s.AfterSlash("north:ann", "north:class", "show", "Life world · step 1"); s.screenStatus(link) != http.StatusOK {
			t.Error("one workspace ended another's screen")
		}
	})
}

func TestAMessageInASharedChannelReachesOneWorldWhoeverSlackNames(t *testing.T) {
	for _, named := range []string{"north", "south"} {
		t.Run(named, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				const class = "north:class"
				s := hosted(t, "north", "south")
				s.Connect(class, "south")
				s.ReportAs(class, named)
				s.AfterSlash("south:teacher", class, "new predator", "Predator world")

				s.After("Life world", func() { s.Drop("north:ann", class, glider) })
				s.After("Life world · step 3", func() { s.Say("south:bob", class, s.BotTag("north")+" step 3") })
				s.After("Predator world · step 2", func() { s.Say("north:ann", class, s.BotTag("south")+" step 2") })
				s.After("Predator world · step 7", func() { s.Say("south:bob", class, "/eco step 5") })
				s.After("Life world · step 4", func() { s.Say("north:ann", class, "/eco step") })

				// The file that one bot shares is nobody's drop.
				downloads := s.Calls(fakeslack.Download)
				s.AfterSlash("north:teacher", class, "export world", "")
				time.Sleep(5 * time.Second)
				if s.AwaitAcks(); s.Calls(fakeslack.Download) > downloads {
					t.Error("one workspace's bot read the other's file")
				}
			})
		})
	}
}

func TestHomeworkIsNotFoundFromAnotherWorkspacesDirectMessages(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north", "south")
		s.Connect("north:class", "south")
		task := s.AfterSlash("north:teacher", "north:class", "homework set", "Homework")
		for _, user := range []string{"north:ann", "south:bob"} {
			s.AfterPress(user, task, "Get input", "The input of homework 1")
		}
		s.AfterMention("north:ann", fake.Direct, "homework", "Homework 1")
		s.AfterMention("south:bob", fake.Direct, "homework", "no open homework of yours")
	})
}

func TestSlowWorkIsChargedToItsWorkspace(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north")
		s.AfterSlash("north:ann", "north:class", "new life", "step 0")
		s.AfterSlash("north:ann", "north:class", "vote step", "0 voted")
		ch, err := record.Load(s.Store, persist.Channel{Platform: "slack", ID: "T0NORTH/" + s.ChannelID("", "north:class")})
		if err != nil || ch.Round == nil || ch.Round.Server != "T0NORTH" {
			t.Errorf("got %+v, %v", ch, err)
		}
	})
}

func TestEachWorkspaceHasItsOwnRateLimits(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north", "south")
		ballot := func(channel string) fake.Message {
			workspace, _, _ := strings.Cut(channel, ":")
			user := workspace + ":" + channel
			s.AfterSlash(user, channel, "new life pattern=glider", "step 0")
			return s.AfterSlash(user, channel, "vote step 1 | step 2 for=5m", "0 voted")
		}
		var busy []fake.Message
		for i := range 20 {
			busy = append(busy, ballot(fmt.Sprint("north:class", i)))
		}
		quiet := ballot("south:class")
		for i := range 120 { // They need more edits and more lookups than one workspace has.
			m := busy[i%len(busy)]
			s.Press("north:"+student(i), m, m.Buttons[0])
			s.Slash("north:"+student(i), m.Channel, "step")
		}
		time.Sleep(100 * time.Millisecond)
		start, lookups := time.Now(), s.Calls("users.info")
		s.AfterSlash("south:ann", "south:lab", "new life", "step 0")
		s.Press("south:ann", quiet, quiet.Buttons[0])
		s.Eventually("the count is shown", func() bool {
			return slices.ContainsFunc(s.Log().Since(0), func(m fake.Message) bool { return m.ID == quiet.ID && m.Edit })
		})
		if took := time.Since(start); took > time.Second || s.Calls("users.info") != lookups+1 {
			t.Errorf("the other workspace's count took %v, and %d lookups", took, s.Calls("users.info")-lookups)
		}
	})
}

func TestTheBotTokensChannelsKeepTheirWorlds(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, board := open(t)
		s.stop()
		s.cfg.ClientID, s.cfg.ClientSecret, s.cfg.Key = fakeslack.ClientID, fakeslack.ClientSecret, key
		s.start()
		s.add("north")
		s.add("") // Somebody there may well press the button too.
		s.AfterPress("ann", board, "Step", "step 1 ")
		s.AfterMention("ann", "class", "step", "step 2 ")
		s.AtStep(2)

		s.Uninstall("", "app_uninstalled")
		s.Slash("bob", "class", "vote step")
		s.AwaitLog("refuses SLACK_BOT_TOKEN")
		s.AfterMention("north:ann", "north:class", "new life", "step 0")
		s.stop()
		s.restartAfter(40 * day)
		s.AfterMention("north:ann", "north:class", "step", "step 1")

		s.stop()
		s.add("")
		s.cfg.BotToken = s.Token("")
		s.start()
		s.AtStep(2)
	})
}

func TestRemovingTheAppEndsThatWorkspaceAloneAndLaterErasesIt(t *testing.T) {
	for _, events := range [][]string{{"app_uninstalled", "tokens_revoked"}, {"tokens_revoked", "app_uninstalled"}, {"tokens_revoked"}, nil} {
		t.Run(fmt.Sprint(events), func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s := hosted(t, "north", "south")
				links := map[string]string{}
				for _, w := range []string{"north", "south"} {
					s.AfterSlash(w+":teacher", w+":class", "new life pattern=glider", "step 0")
					s.AfterSlash(w+":teacher", w+":class", "homework set", "Homework")
					s.AfterSlash(w+":ann", w+":class", "homework", "omework")
					links[w] = s.screenLink(w+":teacher", w+":class")
				}
				if s.Uninstall("north", events...); events == nil { // eco was down, and only its daily check finds out.
					s.stop()
					s.restartAfter(day)
				}
				s.AwaitLog("removed from a workspace")
				s.Eventually("the screen ends", func() bool { return s.screenStatus(links["north"]) != http.StatusOK })

				s.stop()
				if s.restartAfter(30*day - time.Hour); s.records("north") < 5 {
					t.Errorf("only %d records are left before the time is up", s.records("north"))
				}
				s.stop()
				kept := s.records("south")
				if s.restartAfter(time.Hour); s.records("north") > 0 || s.records("south") != kept || s.Logged("level=ERROR") {
					t.Errorf("%d records are left, and %d of the other's %d; or an error was logged", s.records("north"), s.records("south"), kept)
				}
				if s.AfterMention("south:ann", "south:class", "step", "step 1"); s.screenStatus(links["south"]) != http.StatusOK {
					t.Error("the other workspace's screen ended")
				}
			})
		})
	}
}

func TestAWorkspaceThatComesBackInTimeKeepsItsWorlds(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north")
		s.AfterSlash("north:teacher", "north:class", "new life pattern=glider", "step 0")
		s.AfterSlash("north:teacher", "north:class", "vote step for=10s", "0 voted")
		s.Uninstall("north", "app_uninstalled")
		time.Sleep(time.Minute)
		if n := s.Calls("chat.postMessage"); n != 1 {
			t.Errorf("%d posts; the result should not have been tried", n)
		}
		s.add("north")
		s.Redeliver() // Word of the removal comes again, late.
		s.AwaitAcks()
		s.stop()
		s.restartAfter(40 * day)
		s.AfterMention("north:ann", "north:class", "show", "Life world")
	})
}

func TestARefusalThatIsNoRemovalErasesNothing(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north")
		s.AfterSlash("north:ann", "north:class", "new life pattern=glider", "step 0")
		for range 2 {
			s.stop()
			s.Fail("auth.test", fakeslack.Refuse("invalid_auth"))
			s.restartAfter(40 * day)
		}
		s.AwaitLog("token did not work")
		s.AfterMention("north:ann", "north:class", "step", "step 1")
	})
}

// screenLink asks for a channel's screen, and returns the link's token.
func (s *school) screenLink(user, channel string) string {
	s.t.Helper()
	_, rest, _ := strings.Cut(s.AfterSlash(user, channel, "show screen", "live screen").Text, "#")
	token, _, _ := strings.Cut(rest, ">")
	if status := s.screenStatus(token); status != http.StatusOK {
		s.t.Fatalf("the link %s gives %d", token, status)
	}
	return token
}

// screenStatus opens a screen's stream for a moment.
func (s *school) screenStatus(token string) int {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Second)
	defer cancel()
	request, answer := httptest.NewRequestWithContext(ctx, http.MethodGet, "/screen/events", nil), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+token)
	bot.New(s.Store, bot.Config{}).Screens().ServeHTTP(answer, request)
	return answer.Code
}
