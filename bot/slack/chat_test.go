package slack_test

import (
	"net/http"
	"strings"
	"testing"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/persist"
)

func TestSlashCommandsAndButtons(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, board := open(t)
		s.seen(board, "class", "")
		if m := s.AfterPress("ann", board, "Step 5", "step 5"); !m.Edit || m.ID != board.ID || len(m.Buttons) != len(board.Buttons) {
			t.Errorf("the press did not update its board: %+v", m)
		}
		s.seen(s.AfterSlash("ann", "class", "stpe", "Did you mean"), "class", "ann")
		s.AwaitLog("bot=eco workspace=School")
	})
}

func TestMessagesAreAnsweredWhereTheyWereSent(t *testing.T) {
	for _, place := range []string{"class", "class/homework", "private-staff", "group-friends", fake.Direct} {
		t.Run(place, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				only := map[string]string{fake.Direct: "ann"}[place]
				board := s.AfterMention("ann", place, "new vitality", "Vitality world")
				s.seen(board, place, only)
				s.seen(s.AfterMention("ann", place, "stpe", "Did you mean"), place, "ann")
				s.seen(s.AfterPress("ann", board, "Step", "step 1"), place, only)
				s.seen(s.AfterPress("ann", board, "Step", "got there first"), place, "ann")
				s.seen(s.AfterMention("ann", place, "vote for=2s", "Ballot"), place, only)
				s.seen(s.Log().Await(t, 0, "no votes"), place, only)
			})
		})
	}
}

func TestWhatIsNotForTheBotIsIgnored(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		tag := "<@" + fakeslack.BotUser + ">"
		s.Say("ann", "class", "step")
		s.Say("ann", "class", "Tomorrow we start over, so nobody type "+tag+" new life")
		s.SayAsBot("class", tag+" step")
		s.Drop("ann", "class", fake.File{Name: "photo.jpg", MediaType: "image/jpeg", Data: []byte("jpeg")})
		s.Drop("ann", "class", fake.File{Name: "film.txt", Data: make([]byte, 9<<20)})
		s.Drop("ann", "class", fake.File{Name: "essay.txt", Data: []byte("Foxes eat rabbits.\n")})
		s.SendEvent(`{"type":"app_mention","user":"U1","channel":"C1","ts":"1.1","edited":{"ts":"2.2"},"text":"` + tag + ` step"}`)
		s.SendEvent(`{"type":"message","subtype":"channel_topic","user":"U1","channel":"C1","ts":"1.2","text":"` + tag + ` step"}`)
		s.Eventually("the essay is read", func() bool { return s.Calls(fakeslack.Download) > 0 })
		s.AwaitAcks()
		s.stop()
		if got := s.Log().Since(1); len(got) > 0 || s.Calls(fakeslack.Download) != 1 {
			t.Errorf("%d downloads, and the bot said %+v", s.Calls(fakeslack.Download), got)
		}
	})
}

func TestEventsThatTheLibraryCannotParse(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.SendEvent(`{"type":"invented_next_year"}`)
		s.After("step 1", func() {
			s.SendEvent(`{"type":"message","blocks":7,"attachments":7,"ts":"1.1","text":"<@` + fakeslack.BotUser + `> step",` +
				`"user":"` + strings.Trim(s.Tag("ann"), "<@>") + `","channel":"` + s.ChannelID("ann", "class") + `"}`)
		})
		s.AwaitAcks()
	})
}

// The fake fails the test if any of these replies would ping, be styled or leave
// a fence open.
func TestUsersTextStaysText(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		const nasty = "@everyone <!channel> ``` *a* ~b~ &amp; eco.org"
		s.AfterSlash("ann", "class", "<b>&amp;@here*eco.org", "`<b>&amp;@here*eco.org`")
		s.AfterMention("ann", "class", "load", "<!channel>", fake.File{Name: nasty, Data: []byte("x = 1, y = 1\n" + nasty)})
		s.After("<!channel>", func() { s.Drop("ann", "class", fake.File{Name: nasty + ".rle", Data: glider.Data}) })
		s.AfterSlash(nasty, "class", "step", "step 1")
		s.AfterSlash("ann", "class", "room log", "@everyone <!channel>")
	})
}

func TestHosts(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.MakeHost("admin")
		s.MakeCreator("Mr Chips", "private-lab")
		s.MakeHost("visitor")
		s.MakeStranger("visitor")
		s.AfterSlash("ann", "private-lab", "room mode host", "Only a host")
		s.AfterSlash("visitor", "private-lab", "room mode host", "Only a host")
		s.AfterSlash("admin", "private-lab", "room mode vote", "vote mode")
		s.AfterMention("Mr Chips", "private-lab", "room mode host", "host mode")
		s.AfterSlash("admin", "private-lab", "room host add "+s.Tag("Ann Lee"), "Ann Lee")
		s.AfterSlash("Ann Lee", "private-lab", "new life", "Life world")
		s.AfterSlash("ann", "private-lab", "room log", "Mr Chips")
		s.AfterSlash("ann", fake.Direct, "room mode host", "host mode")
		if n := s.Calls("users.info"); n != 6 {
			t.Errorf("%d calls of users.info for 6 people", n)
		}
	})
}

func TestACrowdLeavesLookupsForTheHost(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, board := open(t)
		s.MakeHost("admin")
		for i := range 120 { // more than users.info allows in a minute
			s.Press(student(i), board, s.Button(board, "Step"))
			s.Eventually("each is answered", func() bool { return s.Log().Len() == 2+i })
		}
		s.AfterSlash("admin", "class", "room mode vote", "vote mode")
	})
}

func TestAHostWhoCouldNotBeLookedUpIsToldSo(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.MakeHost("admin")
		s.Fail("users.info", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
		s.AfterSlash("admin", "class", "room mode vote", "could not check just now whether you are a host")
		if m := s.AfterSlash("ann", "class", "room mode vote", "Only a host"); strings.Contains(m.Text, "could not check") {
			t.Errorf("a known member got: %s", m.Text)
		}
	})
}

func TestAFileSentDirectlyMayComeWithAComment(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		output := fake.File{Name: "out.txt", Data: []byte("Generation 1:\n...\nxxx\n...\n\nGeneration 2:\n...\n.x.\n...\n")}
		s.After("Generation 2", func() { s.Say("ann", fake.Direct, "here is my output", output) })
	})
}

func TestASharedChannelIsOneWorldAndSurvivesItsNewID(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.NewWorld("private-lab")
		s.Share("private-lab")
		s.MakeStranger("visitor")
		s.Eventually("the world has moved", func() bool {
			names, err := s.Store.Names(persist.Channel{Platform: "slack", ID: s.ChannelID("ann", "private-lab")}, "")
			return err == nil && len(names) > 0
		})
		s.AfterSlash("visitor", "private-lab", "step", "step 1")
		s.AfterSlash("ann", "private-lab", "step", "step 2")
		s.AfterMention("visitor", "private-lab", "load", "Life world", glider) // whose event has only the file's id
	})
}

func TestLongRepliesFitOneMessage(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.CheckLongReplies()
	})
}

func TestDeadlinesAreShownInTheReadersTime(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.CheckDeadlines()

		s.Exclude("hall") // where it all goes through response URLs
		s.NewWorld("hall")
		ballot := s.AfterSlash("cat", "hall", "vote", "Ballot")
		if edit := s.AfterPress("bob", ballot, "Wait", "1 voted"); ballot.Deadline.IsZero() || !edit.Deadline.Equal(ballot.Deadline) {
			t.Errorf("the deadline was %v, and then %v", ballot.Deadline, edit.Deadline)
		}
	})
}

func TestAnEphemeralBoardStaysEphemeralWhenPressed(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.MakeHost("admin")
		s.AfterSlash("admin", "class", "room mode host", "host mode")
		board := s.AfterSlash("ann", "class", "show", "step 0")
		s.seen(board, "class", "ann")
		s.AfterSlash("admin", "class", "room mode open", "open")
		m := s.AfterPress("ann", board, "Step", "step 1")
		if s.seen(m, "class", "ann"); !m.Edit || m.ID != board.ID {
			t.Errorf("the board was not updated in place: %+v", m)
		}
	})
}

func TestAVotersLastPressCounts(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.SwapPresses()
		s.CheckVoteOrder()
	})
}
