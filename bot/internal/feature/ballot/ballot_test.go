package ballot_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/rig/bottest"
)

func TestABallot(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		first := s.Say(teacher, "new predator seed=1").Has()
		ballot := s.Press("ann", first, "Vote").Has("Closes in 60 s, at 00:01:00 UTC")
		if got := ballot.Labels(); !slices.Equal(got[:3], []string{"Step 1", "Step 5", "Step 50"}) || !slices.Equal(got[len(got)-3:], []string{"Wait", "Close", "Cancel"}) || len(got) < 7 {
			t.Fatalf("the buttons are %v", got)
		}
		s.Press("bob", first, "Vote").Privately("Ballot")
		s.Press("ann", ballot, "Step 1").Privately("Your vote is for `step 1`")
		s.Press("ann", ballot, "Step 5").Privately("is now for `step 5`")
		s.Say("bob", "vote 2").Privately("`step 5`")
		s.Say("cyd", "vote for Step  50").Privately("`step 50`")
		s.Say("dee", "vote 99").Privately("not on it")
		refused := s.Say("eve", "step").Privately("stands still")
		s.Press("eve", refused, "Wait").Privately("`wait`")
		s.Say("dee", "gif").Privately("must wait")

		s.Pass(5 * time.Second).None()
		edits := s.Edited()
		if last := edits[len(edits)-1]; last.ID != ballot.ID || !strings.Contains(last.Text, "`step 5` · 2 votes") || !strings.Contains(last.Text, "4 voted") || strings.Contains(last.Text, "ann") {
			t.Errorf("the ballot reads:\n%s", last.Text)
		}
		s.Restart(10 * time.Second)
		result := s.Pass(time.Minute)
		if m := result.Has("`step 5` won the ballot, with 2 of 4 votes"); len(result.All) != 1 || m.Step() != 5 {
			t.Fatalf("the result is %+v", result.All)
		}
		if last := s.Edited()[len(s.Edited())-1]; last.ID != ballot.ID || len(last.Buttons) > 0 {
			t.Errorf("the ballot was not closed: %+v", last)
		}
		s.Press("dee", ballot, "Step 50").Privately("has closed")
		s.Restart(time.Hour)
		s.Pass(time.Hour).None()
		s.Press("dee", result.All[0], "Step").Has("step 6")
	})
}

func TestTiesNoVotesAndWait(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		start := s.World()
		s.Say(teacher, "vote")
		s.Pass(time.Minute).Has("no votes")
		s.Say(teacher, "vote")
		s.Say("ann", "vote wait")
		s.Pass(time.Minute).Has("stays as it is")
		if s.World() != start {
			t.Fatal("the world moved")
		}
		drawn := map[int]string{}
		for range 30 {
			s.Say(teacher, "vote step 1 | step 2 | step 3")
			s.Say("ann", "vote 1")
			s.Say("bob", "vote 2")
			drawn[s.Pass(time.Minute).Has("A tie", "by lot").Step()] = s.World()
			s.Say(teacher, "undo")
		}
		s.Say(teacher, "step 2")
		if len(drawn) != 2 || drawn[1] == "" || drawn[2] != s.World() {
			t.Errorf("the lot gave %d outcomes, or drew on the world's own chance", len(drawn))
		}
	})
}

func TestChoicesSuitTheWorldAndThenShowsWhatTheyDid(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1 swoopies=0")
		ballot := s.Say(teacher, "vote then=3").Has("4) `add swoopies", "followed by 3 steps")
		s.Press("ann", ballot, ballot.Labels()[3])
		s.Pass(time.Minute).Has("step 3", "edited")
		s.Say(teacher, "undo").Has("step 0") // one change, not two

		for choice, want := range map[string]string{
			"new life pattern=glider": "Life world · step 0",
			"load xq4_153":            "Life world · step 0",
			"set starve=9":            "starve=9",
			"remove zoomies 10":       "(o) 90",
		} {
			s.Say(teacher, "vote "+choice+" for=5s").Has("1) `"+choice+"`", "2) `wait`")
			s.Say("ann", "vote "+choice).Privately("Your vote")
			s.Pass(5 * time.Second).Has(want)
			s.Say(teacher, "vote undo")
			s.Say("ann", "vote 1")
			s.Pass(time.Minute).Has("Predator world · step 0", "Took back")
		}
	})
}

func TestCloseAndCancel(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		ballot := s.Say("ann", "vote").Has()
		s.Say("bob", "vote 2")
		s.Press("bob", ballot, "Close").Privately("Only a host")
		s.Press("ann", ballot, "Close").Privately("Closed")
		s.Posted().Has("step 5")
		s.Press("ann", ballot, "Close").Privately("has closed")
		s.Say("cyd", "vote step 5").Privately("just closed")

		s.Say("ann", "vote for=2 min").Has("Closes in 2 min")
		for i := range 30 {
			if m := s.Say(bottest.Student(i), "vote").Has("Ballot"); m.Private != (i >= deliver.MaxRoundCopies-1) {
				t.Fatalf("copy %d is %+v", i, m)
			}
		}
		s.Say("bob", "vote 2")
		s.Say(teacher, "vote cancel").Privately("Cancelled")
		s.Posted().Has("`teacher` cancelled the ballot")
		s.Say("ann", "vote").Privately("You can open another in 60 s")
		s.Pass(time.Minute).None()
		s.Say("ann", "show").Has("step 5")
		s.Say("ann", "vote").Has("Ballot")
	})
}

func TestADailyVoteRunsForAWeek(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it restarts the bot many times")
	}
	const day = 24 * time.Hour
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new vitality seed=1")
		s.Say(teacher, "room mode vote")
		opened := time.Now()
		ballot := s.Say(teacher, "vote for=1d rounds=forever").Has("Ballot 1 ·")
		until := func(d time.Duration) time.Duration { return time.Until(opened.Add(d)) }
		for n := 1; n <= 7; n++ {
			deadline := time.Duration(n) * day
			s.Press("ann", ballot, "Step 5").Privately("Your vote")
			s.Restart(17 * time.Minute)
			s.Press("bob", ballot, "Step 5").Privately("Your vote")
			s.Press("cyd", ballot, "Step 50").Privately("Your vote")
			if n%3 == 0 { // down over the deadline
				s.Pass(until(deadline - time.Hour)).None()
				s.Restart(3 * time.Hour)
			}
			old := ballot
			got := s.Pass(max(until(deadline), 0))
			ballot = got.Has("2 of 3 votes", fmt.Sprintf("Ballot %d ·", n+1), opened.Add(deadline+day).UTC().Format("Mon 2 Jan 15:04:05"))
			if len(got.All) != 2 || got.All[0].Step() != 5*n {
				t.Fatalf("day %d: %+v", n, got.All)
			}
			s.Press("dee", old, "Step 50").Privately("open now")
		}
		if got := s.Pass(10 * day); len(got.All) != 5 || !strings.Contains(got.Has().Text, "the series has ended") {
			t.Errorf("an abandoned series said:\n%s", got.Text())
		}
		s.Say(teacher, "vote rounds=2 for=1m").Has("Ballot 1 of 2")
		if got := s.Pass(day); len(got.All) != 3 || s.Channel().Round != nil {
			t.Errorf("a series of two said:\n%s", got.Text())
		}
	})
}

func TestAWinnerThatFailsCancelsOnlyItsOwnRound(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*record.Round){
		"stopped twice":     func(r *record.Round) { r.Tries, r.TriedBy = 2, 2 },
		"`add dragons` won": func(r *record.Round) { r.State = bytes.Replace(r.State, []byte("step 1"), []byte("add dragons"), 1) },
	} {
		bottest.Run(t, func(t *testing.T, s *bottest.School) {
			s.Say(teacher, "new predator seed=1")
			before := s.World()
			s.Say(teacher, "vote rounds=5")
			s.Say("ann", "vote 1")
			ch := s.Channel()
			spoil(ch.Round)
			if err := ch.Commit(); err != nil {
				t.Fatal(err)
			}
			if s.Pass(time.Minute).Has(want, "ballot is cancelled", "Ballot 2 of 5"); s.World() != before {
				t.Error("the world changed")
			}
			s.Say("ann", "vote 2")
			s.Pass(time.Minute).Has("step 5", "Ballot 3 of 5")
		})
	}
}

func TestARoundThatCouldNotBeAnnouncedIsRefused(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator")
		say := func(text string) bottest.Replies {
			return s.Send(teacher, chat.Request{Text: text, Reach: func(context.Context) (time.Duration, string) { return 25 * time.Minute, "Invite me." }})
		}
		say("vote for=1h").Privately("at most 25 min", "Invite me.")
		say("vote rounds=2").Privately("cannot repeat")
		say("predict for=1h").Privately("Invite me.")
		say("vote for=10m").Has("Ballot")
	})
}

// TestAThousandVoters counts allocations, so it cannot run beside other tests.
func TestAThousandVoters(t *testing.T) {
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		ballot := s.Say(teacher, "vote").Has()
		voters := 0
		cost := func() float64 {
			return testing.AllocsPerRun(99, func() {
				s.Press(bottest.Student(voters), ballot, "Step 5")
				voters++
			})
		}
		cost()
		early := cost()
		for range 7 {
			cost()
		}
		// bbolt copies the pages that it writes, so a little is the tree's depth.
		if late := cost(); late > 1.5*early {
			t.Errorf("a vote took %.0f allocations early on and %.0f at the end", early, late)
		}
		s.Pass(time.Minute).Has("with 1,000 of 1,000 votes")
		if left := s.Records("answer/"); len(left) > 0 {
			t.Errorf("%d votes outlived their ballot", len(left))
		}
	})
}

func TestChoicesMayBeQuoted(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, `vote "step 5" | “add swoopies 3” | 'step 7'`).Has("1) `step 5`", "2) `add swoopies 3`", "3) `step 7`")
		s.Say("ann", `vote "step 7"`).Privately("for `step 7`")
	})
}

func TestTheVoteSentLastCountsInWhicheverOrderTheyArrive(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "vote")
		s.Send("ann", chat.Request{Text: "vote 2", Sent: time.Now()}).Privately("`step 5`")
		s.Send("ann", chat.Request{Text: "vote 1", Sent: time.Now().Add(-time.Millisecond)}).Privately("`step 5`")
		s.Pass(time.Minute).Has("`step 5` won")
	})
}
