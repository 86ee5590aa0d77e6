package discord_test

import (
	"bytes"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

func TestSetUpIsLoggedAndEveryCommandRegistered(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.AwaitLog("as=eco#1234")
		c.AwaitLog("scope=bot+applications.commands&permissions=274878024704")
		c.Eventually("readiness", c.Ready.Load)
		for _, command := range bot.Commands() {
			text := command.Name
			if command.NeedsText {
				text += " x"
			}
			if command.NeedsFile || command.Unlisted {
				continue
			}
			if m := c.AfterSlash(command.Name, "class", text, ""); m.Only != command.Name {
				t.Errorf("%s with no world: got %+v, want a private answer", text, m)
			}
		}
		c.Stop()
		if s := c.Stats(); s.Registrations != 1 || c.Ready.Load() {
			t.Errorf("got %+v, ready %v", s, c.Ready.Load())
		}
	})
}

func TestAutocomplete(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		got := c.Autocomplete("ann", "class", "new predator sta")
		if !slices.ContainsFunc(got, func(c fakediscord.Choice) bool { return strings.HasPrefix(c.Value, "predator starve=") }) {
			t.Errorf("got %+v", got)
		}
		for _, command := range bot.Commands() { // the fake checks each answer
			if command.TakesText && !command.Unlisted {
				c.Autocomplete("ann", "class", command.Name+" ")
				c.Autocomplete("ann", "class", command.Name+" "+strings.Repeat("é", 101))
			}
		}
	})
}

func TestWaysToSendAFile(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		for name, send := range map[string]func(in string){
			"option":    func(in string) { c.SlashWith(in, in, "load", glider) },
			"mention":   func(in string) { c.Mention(in, in, "load", glider) },
			"bare":      func(in string) { c.Mention(in, in, "", glider) },
			"drop":      func(in string) { c.Drop(in, in, glider) },
			"comment":   func(in string) { c.Say(in, in, fakediscord.Post{Text: "mine!", Files: []fake.File{glider}}) },
			"menu":      func(in string) { c.UseOn(in, in, fakediscord.Post{Text: "mine!", Files: []fake.File{glider}}) },
			"menu text": func(in string) { c.UseOn(in, in, fakediscord.Post{Text: string(glider.Data)}) },
			"lines":     func(in string) { c.Mention(in, in, "load\n```\n"+string(glider.Data)+"```") },
			"a/thread":  func(in string) { c.Drop(in, in, glider) },
			fake.Direct: func(in string) { c.Say(in, in, fakediscord.Post{Text: "here it is", Files: []fake.File{glider}}) },
		} {
			if m := c.After("Life world", func() { send(name) }); m.Channel != name || m.Only != "" {
				t.Errorf("%s: got %+v", name, m)
			}
		}
	})
}

func TestWhichMessagesAreCommands(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		const tag = fakediscord.BotTag
		for _, text := range []string{tag + " new life", tag + ", NEW life", tag + " /eco new life", "/eco new life", "new life " + tag, fakediscord.BotRoleTag + " new life"} {
			in := strings.ReplaceAll(text, "/", "")
			c.After("Life world", func() { c.Say("ann", in, fakediscord.Post{Text: text}) })
		}
		c.After("Life world", func() { c.Say("bob", fake.Direct, fakediscord.Post{Text: "new life"}) })

		for _, p := range []fakediscord.Post{
			{Text: "new life"},
			{Text: "type " + tag + " new life to start"},
			{Text: "thanks " + tag},
			{Text: "step on it", ToBot: true},
			{Text: tag + " new life", FromBot: true},
			{Text: tag + " new life", FromBot: true, NewLayout: true},
			{Files: []fake.File{glider}, FromBot: true},
			{Files: []fake.File{{Name: "photo.jpg", Data: []byte("x")}, {Name: "life.py", Data: []byte("x")}}},
			{Files: []fake.File{{Name: "essay.txt", Data: []byte("On foxes and rabbits")}}},
		} {
			c.Say("cat", "quiet", p)
		}
		if got := c.settle(); len(got) != 7 || c.Stats().Downloads != 1 {
			t.Errorf("got %d downloads, want the essay's alone; and %d messages, want 7: %+v", c.Stats().Downloads, len(got), got)
		}
	})
}

func TestMenuOnAMessageThatDiscordgoCannotParse(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		m := c.After("cannot read", func() { c.UseOn("ann", "class", fakediscord.Post{Text: "hi", FromBot: true, NewLayout: true}) })
		if m.Only != "ann" {
			t.Errorf("got %+v", m)
		}
	})
}

func TestHosts(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.MakeHost("teacher")
		for _, channel := range []string{"class", "class/lab"} {
			c.NewWorld(channel)
			c.AfterMention("teacher", channel, "room mode host", "host")
			for _, ask := range []func(user, channel, text string){c.Slash, func(u, ch, text string) { c.Mention(u, ch, text) }} {
				if m := c.After("", func() { ask("ann", channel, "step") }); !strings.Contains(m.Text, "host") || len(m.Buttons) > 0 {
					t.Errorf("a member's step in %s: got %+v", channel, m)
				}
				c.After("Predator world", func() { ask("teacher", channel, "step") })
			}
		}
	})
}

func TestNamingAHost(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.MakeHost("teacher")
		c.NewWorld("class")
		c.AfterSlash("teacher", "class", "room mode host", "host")
		c.Tag("Catherine")
		c.Tag("Cat")
		c.AfterSlash("teacher", "class", "room host add "+c.Tag("Ann"), "Ann")
		c.AfterMention("teacher", "class", "room host add "+c.Tag("Bob"), "Bob")
		c.AfterSlash("teacher", "class", "room host add @cat", "Cat")
		for _, user := range []string{"Ann", "Bob", "Cat"} {
			c.AfterSlash(user, "class", "step", "Predator world")
		}
		c.AfterSlash("Catherine", "class", "step", "host")
	})
}

func TestAGuessByMentionPointsToTheSlashCommand(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		c.AfterSlash("teacher", "class", "predict 10", "guess")
		c.AfterMention("ann", "class", "guess 123", "/eco answer")
		if m := c.AfterSlash("ann", "class", "answer 123", "123"); m.Only != "ann" {
			t.Errorf("got %+v", m)
		}
	})
}

func TestPicturesHaveAltTextAndAreReplacedWithTheirBoard(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		board := c.AfterSlash("ann", "class", "show picture", "step 0")
		for _, m := range []fake.Message{board, c.AfterMention("ann", "class", "show picture", "step 0")} {
			if len(m.Files) != 1 || m.Files[0].Alt == "" || m.Files[0].MediaType != "image/png" {
				t.Fatalf("got %d files", len(m.Files))
			}
			if _, err := png.Decode(bytes.NewReader(m.Files[0].Data)); err != nil {
				t.Error(err)
			}
		}
		if m := c.AfterPress("ann", board, "Step", "step 1"); m.ID != board.ID || len(m.Files) > 0 {
			t.Errorf("the old picture stayed, or the board was not updated in place")
		}
	})
}

func TestALargeFileIsNotSentInTheFirstResponse(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.AfterMention("ann", "class", "load x = 200, y = 200\n2o$2o197$198b2o$198b2o!", "Life world")
		if m := c.AfterSlash("ann", "class", "export generations", ""); len(m.Files) != 1 || m.Only != "" || c.Stats().Deferrals == 0 {
			t.Errorf("got %q with %d files, and %+v", m.Text, len(m.Files), c.Stats())
		}
	})
}

func TestTextArrivesWhenItsFileCannot(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		c.Fail(fault{Method: "POST", Path: "/channels", Status: 413, Code: 40005})
		c.AfterMention("ann", "class", "export csv", "larger than Discord allows")
		c.Fail(slices.Repeat([]fault{{Method: "POST", Path: "/channels"}}, 4)...)
		c.AfterMention("ann", "class", "export csv", "upload to Discord failed")
		c.Deny("class", fakediscord.AttachFiles|fakediscord.ReadHistory)
		for _, m := range []fake.Message{
			c.AfterSlash("ann", "class", "show picture", "Attach Files"),
			c.AfterMention("ann", "class", "show picture", "Attach Files"),
		} {
			if !strings.Contains(m.Text, "step 0") || len(m.Buttons) == 0 {
				t.Errorf("got %+v", m)
			}
		}
	})
}

func TestSlowWorkIsDeferred(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.Set(func(s *fakediscord.Settings) { s.FileLatency = 3200 * time.Millisecond })
		c.SlashWith("ann", "a", "load", glider)
		c.SlashWith("bob", "b", "load", faulty) // a private error after a public placeholder
		c.SlashWith("cat", "c", "check", faulty)
		got := c.settle()
		for _, m := range got {
			if want := map[string]string{"b": "bob", "c": "cat"}[m.Channel]; m.Only != want {
				t.Errorf("got %+v, want it for %q", m, want)
			}
		}
		if s := c.Stats(); len(got) != 3 || s.Deferrals < 3 || s.Thinking != 0 {
			t.Errorf("got %+v and %+v", got, s)
		}
	})
}

func TestBadDownloads(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		const elsewhere = "http://127.0.0.1:2" // The fake network fails the test if this is dialled.
		for want, p := range map[string]fakediscord.Post{
			"sign-in page":  {Files: []fake.File{{Name: "a.rle", MediaType: "text/html", Data: []byte("<html>")}}},
			"8 MiB":         {Files: []fake.File{{Name: "a.rle", Data: make([]byte, 8<<20+1)}}},
			"own file host": {Files: []fake.File{glider}, FileURL: elsewhere},
			"expired":       {Files: []fake.File{glider}, FileURL: c.URL + "/attachments/1/gone"},
		} {
			if m := c.After(want, func() { c.UseOn("ann", "class", p) }); m.Only != "ann" {
				t.Errorf("got %+v", m)
			}
		}
		c.Set(func(s *settings) { s.FileMoved = elsewhere })
		c.AfterMention("ann", "class", "load", "own file host", glider)
	})
}

// The fake fails the test for any ping, live markup or open fence.
func TestUsersTextStaysText(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		const nasty = "@everyone <@&1> ``` **[a](https://b)** `"
		c.MakeHost(nasty)
		c.AfterMention(nasty, "class", nasty, "@everyone")
		c.AfterSlash(nasty, "class", "new "+nasty, "@everyone")
		c.AfterMention(nasty, "class", "load", "@everyone", fake.File{Name: nasty, Data: []byte("#N " + nasty + "\nx = 1, y = 1\no!")})
		c.AfterSlash(nasty, "class", "step", "step 1")
		c.AfterSlash(nasty, "class", "room log", "@everyone")
	})
}

func TestLongRepliesFitOneMessage(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		open(t).CheckLongReplies()
	})
}

func TestDeadlinesAreShownInTheReadersTime(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		c.CheckDeadlines()
	})
}

func TestAVotersLastPressCounts(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.NewWorld("class")
		c.CheckVoteOrder()
	})
}

func TestOnlyTheListedServersMayUseTheBot(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClass(t)
		c.servers = []string{c.ServerID("class")}
		c.start()
		c.AwaitBot()
		c.NewWorld("class")
		c.AfterSlash("ann", "north:class", "new life", c.ServerID("north:class"))
		c.AfterMention("ann", "north:class", "new life", "not open to this server")
		c.AfterSlash("ann", fake.Direct, "new life", "direct messages off")
		c.Drop("ann", "north:class", glider)
		if got := c.settle(); len(got) != 4 {
			t.Errorf("got %+v", got)
		}
		if stored, err := c.Store.Channels("discord", ""); err != nil || len(stored) != 1 {
			t.Errorf("stored %v, %v", stored, err)
		}

		c.servers = append(c.servers, "dm")
		c.start()
		c.Eventually("the bot is ready", c.Ready.Load)
		c.NewWorld(fake.Direct)
	})
}
