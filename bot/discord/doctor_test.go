package discord_test

import (
	"slices"
	"strings"
	"testing"

	"ecobot/bot/chat"

	"ecobot/bot/discord"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

func faultsFound(t *testing.T, host fake.Host, token, api string) []chat.Finding {
	found := discord.Doctor(t.Context(), discord.Config{Token: token, API: api, Dial: host.Dial})
	return slices.DeleteFunc(found, func(f chat.Finding) bool { return f.Fix == "" })
}

func TestDoctor(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		for _, pasted := range []string{fakediscord.Token, "Bot " + fakediscord.Token, `"` + fakediscord.Token + "\"\r"} {
			if got := faultsFound(t, c.Host, pasted, c.URL); len(got) > 0 {
				t.Errorf("with %q: got %+v", pasted, got)
			}
		}
		for want, spoil := range map[string]func(*settings){
			"Reset Token":               func(s *settings) { s.Revoked = true },
			"Message Content Intent":    func(s *settings) { s.NoIntent = true },
			"OAuth2 Code Grant":         func(s *settings) { s.CodeGrant = true },
			"Interactions Endpoint URL": func(s *settings) { s.EndpointURL = "set" },
			"oauth2/authorize":          func(s *settings) { s.Servers = 0 },
			"lacks Attach Files":        func(s *settings) { s.Withheld = fakediscord.AttachFiles },
			"keeps restarting":          func(s *settings) { s.Starts = 3 },
		} {
			var sound settings
			c.Set(func(s *settings) { sound = *s; spoil(s) })
			if got := faultsFound(t, c.Host, fakediscord.Token, c.URL); len(got) != 1 || !strings.Contains(got[0].What+got[0].Fix, want) {
				t.Errorf("got %+v, want one fault with %q", got, want)
			}
			c.Set(func(s *settings) { *s = sound })
		}
		if s := c.Stats(); len(s.Identifies) != 1 || s.Registrations != 1 {
			t.Errorf("the doctor changed something: %+v", s)
		}
	})
}

func TestDoctorBeforeTheFirstRun(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := fakediscord.New(t, fake.InMemory)
		for _, tc := range []struct{ token, api, want string }{
			{fakediscord.Token, s.URL, "not registered"},
			{"two words", s.URL, "DISCORD_TOKEN"},
			{fakediscord.Token, strings.TrimPrefix(s.URL, "http://"), "ECO_DISCORD_API"},
		} {
			if got := faultsFound(t, s.Host, tc.token, tc.api); len(got) != 1 || !strings.Contains(got[0].What, tc.want) {
				t.Errorf("got %+v, want one fault with %q", got, tc.want)
			}
		}
		s.Fail(slices.Repeat([]fault{{Method: "GET", Status: 503}}, 4)...)
		if got := faultsFound(t, s.Host, fakediscord.Token, s.URL); len(got) != 1 || !strings.Contains(got[0].Fix, "network") {
			t.Errorf("got %+v", got)
		}
	})
}
