package e2e

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/rig/browsertest"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// A tug of war is a kind of round that nothing outside this file knows of. The rope
// stays where the last round left it. testdata/toy.txtar plays it on every adapter.
type tug struct {
	Rope int `json:"rope"`
}

var sides = []string{"Left", "Right"}

var tugOfWar = &round.Kind[tug, int]{
	Name: "tug", Noun: "pull", Tally: "tugs",
	View: func(r round.Round[tug]) card.View {
		return card.View{
			Title:       fmt.Sprintf("the rope is at %d. Which way?", r.State.Rope),
			Answered:    sim.Count(r.Answered, "pull") + ".",
			Instruction: "Press a button, or type `/eco answer left`.",
			Buttons:     []chat.Button{round.ChoiceButton(sides[0], r.Round, 0), round.ChoiceButton(sides[1], r.Round, 1)},
		}
	},
	Accept: func(a round.Attempt[tug, int]) (int, error) {
		side := max(a.Choice-1, slices.Index([]string{"left", "right"}, a.Text))
		if side < 0 {
			return 0, sim.Errorf("Pull `left` or `right`.")
		}
		return side, nil
	},
	Confirm: func(r round.Receipt[tug, int]) chat.Message {
		return chat.Message{Text: "You pull: " + sides[r.Given]}
	},
	Settle: func(_ *channel.Change, r round.Round[tug], pulls []round.Answer[int]) (o round.Outcome, _ error) {
		bars := []card.Choice{{Text: sides[0]}, {Text: sides[1]}}
		for _, p := range pulls {
			bars[p.Given].Count++
		}
		r.State.Rope += bars[1].Count - bars[0].Count
		o.Title, o.Parts = fmt.Sprintf("The rope has moved to %d.", r.State.Rope), []card.Part{{Bars: bars}}
		return o, nil
	},
}

func featuresWithToy() []bot.Feature {
	return append(bot.Features(), func(core *command.Core) command.Feature {
		return command.Feature{Rounds: []round.Plugin{tugOfWar}, Commands: []command.Command{{
			Command: chat.Command{Name: "tug", Summary: "Pull a rope", Unlisted: true},
			Run: func(c *channel.Call, _ string) error {
				return tugOfWar.Open(core.Rounds, c, round.Opening[tug]{
					Needs: access.ToPropose, Length: time.Minute, Rounds: 2,
					Prepare: func(*record.Channel, access.Actor, round.Round[tug]) error { return nil },
				})
			},
		}}}
	})
}

func TestAToyRoundIsOnTheScreen(t *testing.T) {
	browser := browsertest.Start(t)
	server := httptest.NewUnstartedServer(nil)
	s := bottest.New(t, func(s *bottest.School) {
		s.Features = featuresWithToy()
		s.Screens = func() (string, error) { return server.URL, nil }
	})
	server.Config.Handler = bot.New(s.Store, bot.Config{}).Screens()
	server.Start()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.Say(bottest.Teacher, "new predator")
	p := browser.Open(t, s.Say(bottest.Teacher, "show screen").Has().Link, 960, 540)
	s.Say(bottest.Teacher, "tug")
	for _, rope := range []string{"1", "2"} {
		s.Say("ann", "answer right")
		p.Await("body", "1 pull")
		s.Say(bottest.Teacher, "vote close")
		p.Await("body", "The rope has moved to "+rope)
	}
}

func TestAClosedRoundShowsWhatWasAsked(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(bottest.Teacher, "tug")
		s.Say("ann", "answer right")
		s.Pass(time.Minute).Has("moved to 1")
		if closed := s.Edited()[len(s.Edited())-1].Text; !strings.Contains(closed, "rope is at 0") || !strings.Contains(closed, "ended") {
			t.Errorf("the first round now reads:\n%s", closed)
		}
	}, func(s *bottest.School) { s.Features = featuresWithToy() })
}
