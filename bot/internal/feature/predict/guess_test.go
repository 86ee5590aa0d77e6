package predict_test

import (
	"testing"
	"time"

	"ecobot/bot/internal/rig/bottest"
)

func TestAGuessInAFormAndItsOwnResult(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=r-pentomino")
		prediction := s.Say(teacher, "predict 1103").Has()
		form := s.Press("ann", prediction, "Guess").Form()
		s.Press("ann", s.Submit("ann", form, "lots").Privately("whole number"), "Guess").Form()
		s.Submit("ann", form, " 1,000. ").Privately("1,000")
		s.Submit("bob", form, "110").Privately("110")
		s.Say("cyd", "guess 116")
		result := s.Pass(time.Minute).All[0]

		// An old form or button must not count in the next prediction, nor report on it.
		s.Restart(0)
		s.Say(teacher, "predict 1")
		s.Submit("dan", form, "5").Privately("closed")
		s.Press("dan", prediction, "Guess").Privately("closed")
		s.Say("ann", "guess 116")
		s.Pass(time.Minute)
		s.Press("ann", result, "My result").Privately("884 too high", "Place 3 of 3")
		s.Press("bob", result, "My result").Privately("6 too low", "Place 2 of 3, for 2 points")
		s.Press("cyd", result, "My result").Privately("exactly right")
		s.Press("dan", result, "My result").Privately("did not guess", "116")
		s.Say("ann", "guess result").Privately("Place 1 of 1")
	})
}

func TestPredictionsRepeat(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=glider")
		s.Say("ann", "predict 4 rounds=2").Privately("host")
		s.Say(teacher, "predict 4 rounds=2").Has("Prediction 1 of 2")
		s.Say("ann", "guess 5")
		s.Pass(time.Minute).Has("Prediction 2 of 2")
		s.Say("ann", "guess 5")
		s.Pass(time.Minute).Has("step 8")
		s.Say("ann", "room scores").Has("6 points")

		s.Say(teacher, "predict 4 rounds=forever")
		s.Pass(10 * time.Minute).Has("three predictions in a row")
		if s.Channel().Round != nil {
			t.Error("the series goes on")
		}
	})
}
