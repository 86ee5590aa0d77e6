package discord

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"ecobot/bot/chat"

	"golang.org/x/time/rate"
	"pgregory.net/rapid"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

func TestOnlyCodeIsMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"Zoomies (o) 191 (+91) · a|b [N] 2 < 3 -2": "Zoomies (o) 191 (+91) · a|b [N] 2 < 3 -2",
		"*a* `*a*`\n```\n# *_\\\n```":              "\\*a\\* `*a*`\n```\n# *_\\\n```",
		"# a\n> b\n- c\n-2":                        "\\# a\n\\> b\n\\- c\n-2",
		"<@1> [a](http://b) ||c|| `":               "<\\@1> [a\\]\\(http\\:\\/\\/b) \\|\\|c\\|\\| \\`",
		"`a`" + strings.Repeat("*", 1000):          "```\n'a'" + strings.Repeat("*", 1000) + "\n```",
	} {
		if got := content(text); got != want {
			t.Errorf("content(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTheLongestTextHasRoomForANote(t *testing.T) {
	for _, note := range []string{noteForbidden, noteTooLarge, noteFailed} {
		if n := limits.Text + 1 + utf8.RuneCountInString(note); n > maxContent {
			t.Errorf("%d code points with %q", n, note)
		}
	}
}

func TestADeadlineIsAddedWhereItFits(t *testing.T) {
	const line = "\nDeadline in your time: <t:1800000000:f>, <t:1800000000:R>."
	for length, want := range map[int]string{limits.Text: line, maxContent - len(line): line, maxContent - len(line) + 1: ""} {
		text := strings.Repeat("é", length)
		p := newPayload(chat.Message{Text: text, Deadline: time.Unix(1_800_000_000, 0)})
		if got := strings.TrimPrefix(p.Content, text); got != want {
			t.Errorf("after %d code points: got %q, want %q", length, got, want)
		}
	}
}

// The fake has its own idea of what is live, and of how a message reads.
func TestAnyTextReadsAsItWasWritten(t *testing.T) {
	server := fakediscord.New(t, fake.Loopback)
	shown := make(chan string, 1)
	server.Stream(func(m fake.Message) { shown <- m.Text })
	api, err := newREST(Config{Token: fakediscord.Token, API: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	api.global.SetLimit(rate.Inf)
	channel := chat.ChannelID(server.ChannelID("class"))
	pieces := rapid.SampledFrom(strings.Split("a, ,\n,`,```,\\,*,_,~,|,#,>,-,<,@,everyone,[,],(,https://,:,é,<t:1:R>", ","))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "pieces"), "") + "."
		if _, err := (channels{api}).Post(t.Context(), channel, "", chat.Message{Text: text}); err != nil {
			t.Fatal(err)
		}
		if got := <-shown; got != text {
			t.Fatalf("%q reads as %q", text, got)
		}
	})
}
