package world_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/bottest"
)

func TestAScenariosNumbersFollowItsSize(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for options, want := range map[string]string{
			"outbreak size=150":              "[17500 4250]",
			"outbreak 15x60":                 "[700 170]",
			"outbreak size=15":               "[175 42]",
			"outbreak size=15 seed=1":        "[175 42]", // The usual numbers do not fit.
			"outbreak size=60 deer_start=10": "[2800 10]",
			"capacity size=60":               "[2400 4]",
			"fishery size=20":                "[400 75]",
		} {
			s.Say(bottest.Teacher, "new ecosystem "+options).Lacks("With a seed").Has("step 0")
			if all := s.Status().Species; fmt.Sprint([]int64{all[0].Count, all[1].Count}) != want {
				t.Errorf("%s: got %d and %d, want %s", options, all[0].Count, all[1].Count, want)
			}
		}
		s.Say(bottest.Teacher, "new ecosystem sickle size=20").Has("people-start=87", "malaria-start=15")
		if file := s.Say(bottest.Teacher, "export lesson").Has().Files[0].Data; !strings.Contains(string(file), "sickle people-start=87 malaria-start=15 seed=") {
			t.Errorf("a lesson would give another world:\n%s", file)
		}
		s.Say(bottest.Teacher, "vote new ecosystem outbreak size=60 | step").Has("Ballot")
		s.Say(bottest.Teacher, "vote 1")
		s.Pass(time.Minute).Has("Deer (d) 680")

		s.Say(bottest.Teacher, "new ecosystem outbreak size=150 seed=1").Has("Deer (d) 170", "add `grass-start=17500 deer-start=4250`")
		s.Say(bottest.Teacher, "new ecosystem outbreak size=150 seed=1 grass-start=17500 deer-start=4250").Lacks("With a seed")
		s.Say(bottest.Teacher, "step 60")
		if flu := s.Status().Habitat.Diseases[0]; flu.Ill < 30 {
			t.Errorf("the flu has not spread: %+v", flu)
		}
	})
}
