package slack_test

import (
	"strings"
	"testing"

	"ecobot/bot/internal/rig/fake"
)

// The fake fails these tests if the bot posts where it is not a member, or uses
// a response URL a sixth time.

func TestAChannelThatTheBotHasNotJoined(t *testing.T) {
	for _, channel := range []string{"hall", "private-hall"} {
		t.Run(channel, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				s.Exclude(channel)
				board := s.NewWorld(channel)
				s.seen(s.AfterPress("ann", board, "Step", "step 1"), channel, "")
				s.AfterSlash("ann", channel, "show picture", "/invite @eco")

				ballot := s.AfterSlash("ann", channel, "vote", "Ballot")
				s.seen(ballot, channel, "")
				s.AfterPress("bob", ballot, "Step 5", "1 voted")
				for i := range 8 { // typed votes bring no new way to edit the ballot
					s.AfterSlash(student(i), channel, "vote 2", "Your vote")
				}
				s.AfterSlash("ann", channel, "vote close", "9 of 9")
				s.Eventually("the ballot loses its buttons", func() bool {
					for _, m := range s.Log().Since(0) {
						if m.ID == ballot.ID && len(m.Buttons) == 0 {
							return true
						}
					}
					return false
				})
			})
		})
	}
}

func TestALongRoundNeedsAnInvitation(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.MakeHost("admin")
		s.Exclude("hall")
		s.NewWorld("hall")
		if m := s.AfterSlash("admin", "hall", "vote for=1h", "/invite @eco"); !strings.Contains(m.Text, "25 min") {
			t.Errorf("the limit is missing from %q", m.Text)
		}
		asked := s.Calls("conversations.info")
		s.Invite("hall")
		s.Eventually("the bot notices", func() bool {
			s.AfterSlash("admin", "hall", "vote for=1h", "")
			return s.Calls("conversations.info") > asked
		})
		s.Log().Await(t, 0, "Ballot")
	})
}

func TestAResultIsPostedAfterARestart(t *testing.T) {
	for place, arrange := range map[string]func(*school){
		"class/debate": func(*school) {},
		"hall":         func(s *school) { s.Exclude("hall"); s.NewWorld("hall") },
	} {
		t.Run(place, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, board := open(t)
				arrange(s)
				var ballot fake.Message
				if place == "hall" {
					ballot = s.AfterSlash("ann", place, "vote for=5s", "Ballot")
				} else {
					ballot = s.AfterMention("ann", place, "vote for=5s", "Ballot")
				}
				s.AfterPress("bob", ballot, "Step 5", "Your vote")
				s.stop()
				s.start()
				s.seen(s.Log().Await(t, 0, "· step 5 ·"), place, "")
				s.AfterPress("bob", board, "Step", "world · step") // buttons outlive restarts too
			})
		})
	}
}

func TestRemovedDuringABallot(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		ballot := s.AfterSlash("ann", "class", "vote", "Ballot")
		s.Kick("class")
		s.AfterPress("bob", ballot, "Step 5", "Your vote")
		s.seen(s.AfterPress("ann", ballot, "Close", "· step 5 ·"), "class", "")
	})
}
