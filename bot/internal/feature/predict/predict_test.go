package predict_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
)

const teacher = bottest.Teacher

func TestAPrediction(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=r-pentomino")
		s.Say(teacher, "predict 1103").Has("5 now", "1,103 more steps")
		for _, early := range []string{"identify", "export rle", "experiment", "gif"} {
			s.Say("mal", early).Privately("must wait")
		}
		s.Say("mal", "step").Privately("/eco answer N")
		s.Send("mal", chat.Request{Via: chat.Mention, PublicOnly: true, Text: "guess 116"}).Has("did not count")
		for name, guess := range map[string]string{"ann": "116", "bob": "110", "cyd": "122", "dee": "100", "eve": "1,000"} {
			s.Say(name, "guess 1")
			s.Say(name, "guess "+guess).Privately("Your guess is " + guess)
		}
		s.Pass(time.Second)
		if last := s.Edited()[len(s.Edited())-1].Text; !strings.Contains(last, "5 guesses in") || strings.Contains(last, "116") {
			t.Errorf("the prediction reads:\n%s", last)
		}
		result := s.Pass(time.Minute)
		if len(result.All) != 2 || !slices.Equal(result.All[0].Labels(), []string{"My result"}) {
			t.Errorf("a Step would wipe out the scores: %+v", result.All)
		}
		result.Has("after 1,103 steps: 116.", "close          3 ###", "far too high   1 #", "from 100 to 1,000",
			"`ann` guessed 116: 3 points", "`bob` guessed 110: 2 points", "`cyd` guessed 122: 2 points", "step 1103")

		s.Say(teacher, "predict 2")
		s.Say("bob", "guess 116")
		s.Pass(time.Minute)
		s.Say("dee", "room scores").Has("1) `bob` · 5 points\n2) `ann` · 3 points\n3) `cyd` · 2 points")
	})
}

func TestAnAnswerInTimeCountsHoweverSlowThePlatformIsWithNames(t *testing.T) {
	t.Parallel()
	for _, round := range [][3]string{{"vote for=5s", "vote 2", "30 of 30 votes"}, {"predict for=5s", "guess 7", "`Ann Lee` guessed 7"}} {
		bottest.Run(t, func(t *testing.T, s *bottest.School) {
			s.Say(teacher, "new predator seed=1")
			s.Say(teacher, round[0])
			time.Sleep(4900 * time.Millisecond)
			slowly := func(context.Context) string { time.Sleep(time.Second); return "Ann Lee" }
			began := time.Now()
			var wg sync.WaitGroup
			for i := range 30 {
				wg.Go(func() { s.Send(bottest.Student(i), chat.Request{Text: round[1], LookUpName: slowly}) })
			}
			if wg.Wait(); time.Since(began) > time.Second {
				t.Errorf("the class waited %v", time.Since(began))
			}
			s.Pass(time.Second).Has(round[2])
		})
	}
}

func TestAPredictionCannotBeLookedUp(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "predict 20 predators").Has("Swoopies: 5 now")
		_, seed, _ := strings.Cut(s.Pass(time.Minute).Text(), "seed for these steps was ")
		seed = seed[:5]
		s.Say(teacher, "room log").Has("seed=" + seed)
		got := s.World()
		s.Say(teacher, "undo").Has("step 0 · seed 1")
		s.Say(teacher, "set seed="+seed)
		s.Say(teacher, "step 20")
		if s.World() != got {
			t.Error("the seed that was shown does not give the result")
		}
	})
}

func TestOnlyAHostsPredictionScores(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=block")
		s.Say("mal", "predict 1")
		s.Say("mal", "guess 4")
		s.Say("friend", "guess 4")
		s.Say("mal", "vote close")
		s.Posted().Lacks("3 points").Has("`mal` guessed 4", "for practice")
		s.Say("mal", "room scores").Has("Nobody has scored")
	})
}

func TestAPredictionOfAGeneOrATrait(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new ecosystem scenario=peppered size=20 colour-start=100%")
		s.Say(teacher, "predict 2 colour").Has("Colour p: 1.00 now. What will it be after 2 more steps?")
		s.Say("ann", "answer 95%").Privately("Your guess is 0.95")
		s.Say("bob", "answer 1.5").Privately("a share from 0 to 1")
		s.Pass(time.Minute).Has("Colour p after 2 steps: 1.00.", "`ann` guessed 0.95: 3 points", "within 0.10 of 1.00")
		s.Say("ann", "predict result").Privately("0.05 too low")
		s.Say(teacher, "predict 2 moths shade").Has("mean shade: 95.00 now")
		s.Say("ann", "answer 95")
		s.Pass(time.Minute).Has("`ann` guessed 95.00: 3 points")

		s.Say(teacher, "remove lichen")
		s.Say(teacher, "predict 500 colour rounds=2")
		s.Say("ann", "answer 1")
		s.Pass(time.Minute).Lacks("Prediction 2").Has("No Moths are left", "Nobody scores")
		s.Say(teacher, "predict colour").Privately("No Moths are left")
	})
}

func TestAFarGuessEarnsNoPoints(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=pulsar")
		s.Say(teacher, "predict 3")
		s.Say("ann", "answer 47")
		s.Say("bob", "answer 0")
		s.Pass(time.Minute).Has("far too low    1", "`ann` guessed 47: 3 points")
		s.Say("ann", "room scores").Lacks("bob")
	})
}

func TestNoLookGivesAPredictionAway(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		for _, world := range []string{"predator", "life pattern=acorn"} {
			s.Say(teacher, "new "+world)
			s.Say(teacher, "predict 50")
			for _, look := range []string{"experiment board steps=50 runs=30", "experiment steps=50 runs=2", "experiment remove all", "gif 50", "identify", "export world"} {
				s.Say("mal", look).Privately("give the answer away")
			}
			s.Say(teacher, "gif 2").Privately()
			s.Say("mal", "export csv").Has("populations")
			s.Say(teacher, "vote cancel")
		}
	})
}

func TestAHostsCommandCancelsAMembersRound(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		for line, want := range map[string]string{"step": "step 1 ", "new life": "Life world", "play": "Playing", "predict 2": "Prediction", "vote step 2": "Ballot", "species contest": "Contest"} {
			s.Say(teacher, "new predator seed=1")
			s.Pass(time.Hour)
			s.Say("mal", "predict 3000 for=5m").Has("Prediction")
			s.Say(teacher, line).Has(want)
			s.Posted().Lacks("3,000").Has("cancelled the prediction that a member had opened")
			s.Say(teacher, "vote cancel")
		}
	})
}
