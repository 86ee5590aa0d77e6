package slack_test

import (
	"bytes"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/slack"
	"ecobot/persist"
)

const key = "a key that is secret, and long enough"

// prepareHosted makes a school whose app others can add, and which has no bot token.
func prepareHosted(t *testing.T) *school {
	s := prepare(t)
	s.cfg.BotToken, s.cfg.ClientID, s.cfg.ClientSecret, s.cfg.Key = "", fakeslack.ClientID, fakeslack.ClientSecret, key
	return s
}

// hosted starts such a school, and adds the app to some workspaces.
func hosted(t *testing.T, workspaces ...string) *school {
	s := prepareHosted(t)
	s.start()
	for _, name := range workspaces {
		s.add(name)
	}
	return s
}

// pages returns the install pages of a bot that shares nothing but the store, as in another process.
func (s *school) pages() http.Handler {
	pages, err := slack.InstallPages(bot.New(s.Store, bot.Config{}), s.cfg, fakeslack.PublicURL)
	if err != nil {
		s.t.Fatal(err)
	}
	return pages
}

func (s *school) browser() *fakeslack.Browser { return s.NewBrowser(s.pages()) }

func (s *school) add(workspace string) {
	s.t.Helper()
	s.wantPage(s.browser().Add(workspace), http.StatusOK, "eco is in")
	s.MakeHost(workspace + ":teacher")
}

func (s *school) wantPage(p fakeslack.Page, status int, text string) {
	s.t.Helper()
	if p.Status != status || !strings.Contains(p.HTML, text) || strings.Contains(p.HTML, "secret") {
		s.t.Fatalf("want %d and %q; got %d:\n%s", status, text, p.Status, p.HTML)
	}
}

func TestAddToSlack(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t)
		s.seen(s.AfterSlash("north:ann", "north:class", "new life", "not set up in this workspace"), "north:class", "north:ann")

		b := s.browser()
		s.wantPage(b.Visit(fakeslack.PublicURL+"/slack/install"), http.StatusOK, "erased 30 days later")
		callback := b.Consent("north", true)
		b.Pages = s.pages() // A proxy may send the way back to another process.
		s.wantPage(b.Visit(callback), http.StatusOK, "/invite @eco")
		s.wantPage(b.Visit(callback), http.StatusBadRequest, "used already")

		s.AfterMention("north:ann", "north:class", "load", "Life world", glider)
		s.stop()
		s.start()
		board := s.AfterMention("north:ann", "north:class", "show picture", "Life world")
		s.shared()
		s.AfterPress("north:bob", board, "Step", "step 1")
	})
}

func TestACallbackNeedsItsOwnBrowsersState(t *testing.T) {
	withState := func(callback, state string) string {
		u, _ := url.Parse(callback)
		u.RawQuery = url.Values{"code": {u.Query().Get("code")}, "state": {state}}.Encode()
		return u.String()
	}
	stateOf := func(callback string) string {
		u, _ := url.Parse(callback)
		return u.Query().Get("state")
	}
	for name, visit := range map[string]func(s *school, b *fakeslack.Browser, callback string) fakeslack.Page{
		"no state":  func(_ *school, b *fakeslack.Browser, c string) fakeslack.Page { return b.Visit(withState(c, "")) },
		"no cookie": func(s *school, _ *fakeslack.Browser, c string) fakeslack.Page { return s.browser().Visit(c) },
		"a later time": func(_ *school, b *fakeslack.Browser, c string) fakeslack.Page {
			return b.Visit(withState(c, "9"+stateOf(c)))
		},
		"another browser's state": func(s *school, b *fakeslack.Browser, c string) fakeslack.Page {
			return b.Visit(withState(c, stateOf(s.browser().Consent("south", true))))
		},
		"too old, with a cookie that was renewed": func(_ *school, b *fakeslack.Browser, c string) fakeslack.Page {
			time.Sleep(20 * time.Minute)
			b.Consent("north", true)
			time.Sleep(20 * time.Minute)
			return b.Visit(c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s := prepareHosted(t)
				b := s.browser()
				s.wantPage(visit(s, b, b.Consent("north", true)), http.StatusForbidden, "Try again")
				if s.Calls("oauth.v2.access") > 0 {
					t.Error("the code was exchanged")
				}
			})
		})
	}
}

func TestAnInstallThatFailsSaysSoAndStoresNothing(t *testing.T) {
	for name, tt := range map[string]struct {
		arrange   func(*school)
		cancel    bool
		status    int
		page, log string
	}{
		"cancelled":    {func(*school) {}, true, http.StatusOK, "cancelled at Slack", ""},
		"wrong secret": {func(s *school) { s.cfg.ClientSecret = "wrongsecret" }, false, http.StatusServiceUnavailable, "our side", "SLACK_CLIENT_SECRET"},
		"outage":       {func(s *school) { s.Fail("oauth.v2.access", fakeslack.HangUp) }, false, http.StatusServiceUnavailable, "our side", "EOF"},
		"rotation":     {func(s *school) { s.TurnRotationOn() }, false, http.StatusServiceUnavailable, "our side", "token rotation"},
		"not listed":   {func(s *school) { s.cfg.Workspaces = []string{"T0SOUTH"} }, false, http.StatusForbidden, "id, T0NORTH,", "not listed"},
	} {
		t.Run(name, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s := prepareHosted(t)
				tt.arrange(s)
				b := s.browser()
				s.wantPage(b.Visit(b.Consent("north", !tt.cancel)), tt.status, tt.page)
				if report, err := s.Store.Check(); err != nil || report.Records > 0 || !s.Logged(tt.log) {
					t.Errorf("the store has %+v (%v); the log should say %q", report, err, tt.log)
				}
			})
		})
	}
}

func TestAWorkspacesNameStaysText(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := prepareHosted(t)
		if p := s.browser().Add("<b>{body}"); strings.Contains(p.HTML, "<b>") || strings.Count(p.HTML, "&lt;b&gt;{body}") != 2 {
			t.Error(p.HTML)
		}
	})
}

func TestABackupHoldsNoTokenAndWorksWithTheKey(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north")
		s.AfterMention("north:ann", "north:class", "new life pattern=glider", "step 0")
		s.stop()
		var backup bytes.Buffer
		if err := s.Store.Backup(&backup); err != nil {
			t.Fatal(err)
		}
		if data := backup.Bytes(); !bytes.Contains(data, []byte("T0NORTH")) || bytes.Contains(data, []byte("xoxb")) || bytes.Contains(data, []byte(key)) {
			t.Error("the backup should name the workspace, and hold neither its token nor the key")
		}
		path := filepath.Join(t.TempDir(), "backup.db")
		if err := os.WriteFile(path, backup.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		restored, err := persist.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer restored.Close()
		s.Store = restored
		s.start()
		defer s.stop()
		s.AfterMention("north:ann", "north:class", "step", "step 1")
	})
}

func TestALostKeyCostsNoWorld(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north")
		s.AfterSlash("north:ann", "north:class", "new life pattern=glider", "step 0")
		s.stop()
		s.cfg.Key = "another " + key
		s.restartAfter(40 * day)
		s.AwaitLog("ECO_SLACK_KEY")
		s.AfterSlash("north:ann", "north:class", "step", "add me again")
		s.add("north")
		s.AfterSlash("north:ann", "north:class", "step", "step 1")
	})
}

func TestOnlyTheListedWorkspacesMayUseTheBot(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t, "north", "south")
		board := s.AfterSlash("south:ann", "south:class", "new life", "step 0")
		s.stop()
		s.cfg.BotToken, s.cfg.Workspaces = fakeslack.BotToken, []string{s.WorkspaceID("north")}
		s.start()
		s.NewWorld("class")
		s.AfterSlash("north:ann", "north:class", "new life", "step 0")
		s.AfterSlash("south:ann", "south:class", "step", "add its id, `T0SOUTH`")
		s.AfterPress("south:ann", board, "Step", "add its id, `T0SOUTH`")
		s.Mention("south:ann", "south:class", "step")
		if time.Sleep(10 * time.Second); s.Count("step 1") > 0 {
			t.Error("a workspace that is not listed made a step")
		}
	})
}

func TestAnOrganisationAddsTheAppAsAWhole(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := hosted(t)
		s.Organise("north")
		s.add("north")
		board := s.AfterSlash("north:ann", "north:class", "new life pattern=glider", "step 0")
		s.AfterPress("north:ann", board, "Step", "step 1")
		s.AfterMention("north:teacher", "north:class", "room mode host", "host mode")
		s.Uninstall("north", "app_uninstalled")
		s.AwaitLog(`removed from a workspace" platform=slack workspace=E0NORTH`)
	})
}

func TestTheSetUpOfAddToSlackIsChecked(t *testing.T) {
	for want, spoil := range map[string]func(*slack.Config){
		"":                              func(*slack.Config) {},
		"needs both":                    func(c *slack.Config) { c.ClientSecret = "" },
		"SLACK_CLIENT_ID is not":        func(c *slack.Config) { c.ClientID, c.ClientSecret = c.ClientSecret, c.ClientID },
		"needs ECO_SLACK_KEY":           func(c *slack.Config) { c.Key = "secret" },
		"`north.slack.com`, which is n": func(c *slack.Config) { c.Workspaces = []string{"T0SOUTH", "north.slack.com"} },
	} {
		t.Run(want, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s := prepareHosted(t)
				spoil(&s.cfg)
				got := faults(slack.Doctor(t.Context(), s.cfg))
				if want == "" {
					_, err := slack.InstallPages(bot.New(s.Store, bot.Config{}), s.cfg, "http://127.0.0.1:8326")
					if len(got) > 0 || err == nil || !strings.Contains(err.Error(), "--public-url https://") {
						t.Errorf("doctor found %q, and plain HTTP gave %v", got, err)
					}
					return
				}
				s.launch()
				if err := s.Ended(); len(got) != 1 || err == nil || !strings.Contains(got[0].What, want) || !strings.Contains(err.Error(), want) {
					t.Errorf("doctor found %q, and Run returned %v", got, err)
				}
			})
		})
	}
}
