package ballot_test

import (
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/bottest"
)

func TestAQuestionIsSecretAndLeavesTheWorldFree(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		question := s.Say(teacher, "vote What next? new predator | Wait and see for=2m").Has("What next?")
		s.Press("ann", question, "new predator").Privately()
		s.Say("bob", "vote wait and see").Privately("Wait and see")
		s.Say("bob", "vote 1").Privately("new predator")
		s.Say("cyd", "vote 2").Privately()
		s.Say("dan", "step 5").Has("step 5")
		s.Say("dan", "gif 1").Has()
		before := s.World()
		s.Restart(time.Minute)
		for _, edit := range s.Edited() {
			if strings.Contains(edit.Text, "· 2") || strings.Contains(edit.Text, "· 1") {
				t.Errorf("the counts sway the class:\n%s", edit.Text)
			}
		}
		s.Pass(time.Minute).Lacks("`ann`", "`bob`").Has("`████████████` `new predator` · 2 (67%)", "`██████░░░░░░` `Wait and see` · 1 (33%)")
		if s.World() != before {
			t.Error("an answer was carried out")
		}
	})
}

func TestAQuestionNeedsNoWorldAndStaysText(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		question := s.Say("mal", "vote @everyone ``` ready? <!here> | `x`").Lacks("```").Has("`@everyone")
		s.Press("mal", question, "<!here>")
		s.Pass(time.Minute).Lacks("```").Has("`<!here>` · 1")
	})
}

func TestChoicesThatAreNoCommandsShowHowToAsk(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		s.Say(teacher, "vote Prey | Predators").Privately("vote Which peaks first? Prey | Predators")
	})
}
