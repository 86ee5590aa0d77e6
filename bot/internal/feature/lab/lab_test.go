package lab_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
)

const smallField = "scenario=field size=30 grass-start=90 clover-start=30 snails-start=150"

func TestALabSaysWhyItCannotOpen(t *testing.T) {
	withClass(t, 0, 1, func(c class) {
		c.Say(teacher, "lab hunt").Privately("no world yet")
		c.Say(teacher, "new life")
		c.Say(teacher, "lab try rule").Privately("a world with chance")
		c.Say(teacher, "lab quadrats").Privately("scenario=field")
		c.open("size=9")
		before := c.World()
		for line, want := range map[string]string{
			"lab hunts grass":        "is a plant",
			"lab hunt rabbits":       "all of one shade",
			"lab quadrat":            "too small",
			"lab harvst":             "Did you mean `harvest`?",
			"lab harvest dragons":    "`grass`, `rabbits` or `foxes`",
			"lab harvest quota=11":   "from 1 to 10",
			"lab try":                "`/eco lab try sun`",
			"lab try size":           "not a number that a running world can change",
			"lab recapture rounds=3": "no option `rounds`",
		} {
			c.Say(teacher, line).Privately(want)
		}
		c.Say("ann", "lab harvest").Privately("Only a host")
		if c.World() != before || c.Channel().Round != nil {
			t.Error("a refusal changed the channel")
		}
		c.open("sun=0")
		c.Say(teacher, "lab quadrats").Privately("die out within 50 steps")
		c.open("size=200")
		c.Say(teacher, "lab try sun steps=301").Privately("`steps=300` or less")
	})
}

func TestNoTotalReachesAMemberWhileTheyEstimate(t *testing.T) {
	for _, lab := range []string{"lab quadrats snails", "lab recapture snails"} {
		withClass(t, 3, 1, func(c class) {
			c.open(smallField)
			board := c.must(teacher, "show")
			c.must(teacher, "play every=1h for=5h")
			c.must(teacher, lab)
			for c.Channel().Round != nil {
				for _, line := range []string{
					"show", "show picture", "stats", "species", "species snails", "species mine", "export csv", "export world", "export animals",
					"gif", "experiment board", "experiment ecosystem scenario=field", "step", "undo", "predict", "vote step 5",
				} {
					if m := c.Say("ann", line).Privately(" lab "); m.Files != nil || strings.Contains(m.Text, "Snails") {
						t.Errorf("during %q, %q gave:\n%s", lab, line, m.Text)
					}
				}
				c.Press("ann", board, "Step").Lacks("Snails").Privately()
				c.Say(teacher, "show").Privately("Snails")
				c.Send(teacher, chat.Request{Text: "show", PublicOnly: true}).Lacks("Snails").Has("hidden")
				c.Say(teacher, "pause").Lacks("Snails")
				c.doLab("ann", 0)
				if posted := c.closeRound(); c.Channel().Round != nil {
					posted.Lacks("Snails", "show").Has("Catch again")
				} else {
					posted.Has("The true number is " + sim.Commas(c.Status().Species[2].Count) + ".")
				}
			}
			if c.Say("ann", "show").Has("Snails").Step() < 50 || c.Channel().Play != nil {
				t.Error("the world did not move on, or was not paused")
			}
		})
	}
}

func TestALabSurvivesRestartsAndOneUndoTakesItBack(t *testing.T) {
	for lab, settings := range map[string]string{"quadrats": smallField, "recapture": smallField, "hunt rounds=2": "scenario=moths", "harvest rounds=3": smallField} {
		withClass(t, 2, 1, func(c class) {
			c.open(settings)
			before := c.World()
			c.must(teacher, "lab "+lab)
			c.play(func(student string, i int) {
				dealt := c.Say(student, "lab mine").Text()
				c.Restart(time.Second)
				c.Say(student, "lab mine").Has(dealt)
				if c.doLab(student, i); strings.HasPrefix(lab, "harvest") {
					c.must(student, "answer 5")
				}
			}).Has()
			if c.Say("student1", "lab result").Lacks("no result").Privately(); c.World() == before {
				t.Errorf("%s left the world as it was", lab)
			}
			if c.must(teacher, "undo"); c.World() != before {
				t.Errorf("undo did not take back all of %s", lab)
			}
		})
	}
	withClass(t, 0, 1, func(c class) {
		c.Press(teacher, c.open(smallField, "lab quadrats"), "Cancel")
		c.Pass(0).Has("`/eco undo` takes back what it has done")
	})
}

func TestALabThatNobodyAnswersEnds(t *testing.T) {
	for lab, want := range map[string]string{"try sun": "Nobody picked", "quadrats": "Nobody counted", "recapture": "Nobody made", "hunt": "The hunt is over", "harvest": "In 3 rounds the class caught 0"} {
		withClass(t, 0, 1, func(c class) {
			c.open("scenario=moths", "lab "+lab)
			c.play(nil).Has(want)
		})
	}
}

func TestQuadratsPoolWhatPeopleSaid(t *testing.T) {
	withClass(t, 0, 1, func(c class) {
		opened := c.open(smallField, "lab quadrats clover")
		square := c.Press("ann", opened, "My square").Privately("have clover?")
		there := strings.Count(strings.Split(square.Text, "```")[1], "X")
		c.Say("ann", "answer 26").Privately("from 0 to 25")
		c.Send("ann", chat.Request{Text: "lab mine", PublicOnly: true}).Has("Everybody can see")
		form := c.Press("ann", square, "Answer").Form()
		if *form.Fields[0].Range != (chat.Range{Max: 25, Step: 1}) {
			t.Errorf("the form is %+v", form)
		}
		c.Submit("ann", form, "25 cells").Privately("your own estimate is 900 clover")
		c.Say("bob", "answer 23")
		result := c.closeRound().Has("estimate is 864 clover", "is 406 to 1,322", "2 miscounts") // 36 × (24 ± 12.706)
		c.Press("ann", result, "My result").Privately(fmt.Sprint("though it had ", there))
		c.Press("cyd", opened, "My square").Privately("has closed")
		csv := string(c.must(teacher, "export answers").Files[0].Data)
		if !regexp.MustCompile(fmt.Sprintf(`time,in_square,estimate,truth\nid-ann,ann,1,quadrats lab,".*",25,.*,%d,900,%d\n`, there, c.Status().Species[1].Count)).MatchString(csv) {
			t.Errorf("the answers are:\n%s", csv)
		}
	})
}

func TestSomebodyWhoMissedTheMarkingCanStillEstimate(t *testing.T) {
	withClass(t, 0, 1, func(c class) {
		opened := c.open(smallField, "lab recapture")
		c.Say("ann", "answer 300").Privately("next round")
		marked := c.Figures(c.Press("ann", opened, "Catch and mark").Text(), "marked # of")[0]
		c.Press("ann", opened, "Catch and mark").Has(fmt.Sprint("marked ", marked))
		c.closeRound().Has(fmt.Sprint("The class marked ", marked, " snails"))
		c.Say("bob", "answer 0").Privately("from 1 to 1,000,000")
		c.Say("bob", "answer 999,999").Privately("Check your working")
		result := c.closeRound().Has("95% interval")
		if n := c.Figures(result.Text, "estimate is #"); n[0] > 2000 || result.Files == nil {
			t.Errorf("a wild answer spoilt the result:\n%s", result.Text)
		}
	})
}

func TestTwoHuntersCannotTakeOneAnimal(t *testing.T) {
	withClass(t, 0, 1, func(c class) {
		c.open("scenario=moths size=10 moths-start=5 ground=100", "lab hunt moths")
		seen := func(student string) (squares []string) {
			for square, contrast := range c.Contrasts(c.must(student, "lab mine").Files[0]) {
				if contrast > 0 {
					squares = append(squares, square)
				}
			}
			return squares
		}
		moths := seen("ann")
		if len(moths) != 5 {
			t.Fatalf("the picture has things at %v", moths)
		}
		for _, silly := range []string{"K1", "A0", "A11", "moth"} {
			c.Say("ann", "answer "+silly).Privately("from A1 to J10")
		}
		c.Say("ann", "answer "+strings.ToLower(moths[0])).Privately("You caught")
		c.Say("ann", "answer "+moths[1]).Privately("Each person takes one")
		c.Say("bob", "answer "+moths[0]).Privately("Another predator")
		if slices.Contains(seen("bob"), moths[0]) {
			t.Error("a moth that was taken is still drawn")
		}
		c.Say("bob", "answer "+moths[1]).Privately("You caught")
		c.Say("cyd", "answer "+moths[2]).Privately("in hiding")
		c.closeRound().Has("The class caught 2.")
		c.Say(teacher, "species moths").Has("were removed")
	})
}

func TestAClassVotesForAQuota(t *testing.T) {
	withClass(t, 0, 1, func(c class) {
		c.open("scenario=fishery size=30 plankton-start=900 fish-start=200", "lab harvest rounds=4 quota=8")
		c.Say("ann", "answer 9").Privately("from 0 to 8")
		for _, student := range []string{"ann", "bob", "cyd"} {
			c.Say(student, "answer 5 nets").Privately("You will cast 5 nets")
		}
		second := c.closeRound().Lacks("ann").Has("caught 90 fish, with 15 nets", "That left 110")
		c.Say("ann", "answer quota 9").Privately("from 0 to 8")
		c.Press("ann", second, "Quota 2").Privately("0 nets, and your vote is for quota 2")
		c.Say("bob", "vote quota=4").Privately("quota 4")
		c.Say("cyd", "answer 8")
		c.closeRound().Has("2 of the 3 voted", "up to 4 nets", "from 0 to 4?")
		c.Say("ann", "answer no quota").Privately("quota 8")
		c.Say("bob", "answer 0")
		c.closeRound().Has("No change had a majority")
		stock := c.Status().Species[1].Count
		c.Say("bob", "answer 4") // A net takes no more when the others are away.
		c.closeRound().Has(fmt.Sprintf("caught %.0f fish, with 4 nets", 0.12*float64(stock)), "3) `ann` · caught 30")
		if csv := string(c.must(teacher, "export answers").Files[0].Data); strings.Contains(csv, "uota") || !strings.Contains(csv, ",30,200\n") {
			t.Errorf("the answers are:\n%s", csv)
		}
		asked := c.Say(teacher, "room forget @ann").Has()
		c.Press(teacher, asked, asked.Labels()[0])
		c.Say("ann", "lab result").Privately("no result")
	})
}

func TestTryLeavesTheWorldAloneWhateverItsKind(t *testing.T) {
	withClass(t, 0, 1, func(c class) {
		for _, try := range [][]string{
			{"new predator seed=1", "lab try starve swoopies steps=20", "starve=2", "5", "With `starve=2`, after 20 steps, Swoopies came to"},
			{"new vitality seed=1", "lab try plant-loss-chance steps=20", "0,25", "90 %", "With `plant-loss-chance=0.25`"},
			{"new ecosystem scenario=moths seed=1", "lab try ground moths shade steps=20", "90%", "0", "Moths, mean shade came to"},
		} {
			c.must(teacher, try[0])
			before := c.World()
			c.must(teacher, try[1])
			c.Say("ann", "answer -1").Privately("must be a")
			c.must("ann", "answer "+try[2])
			c.must("bob", "answer "+try[3])
			c.Press("ann", c.closeRound().Has("In 10 runs with nothing changed"), "My result").Privately(try[4])
			if c.World() != before {
				t.Errorf("%s changed the world", try[1])
			}
		}
	})
}

// BenchmarkTryBy100 times a lab from its close to its result.
func BenchmarkTryBy100(b *testing.B) {
	s := bottest.New(b)
	s.Say(teacher, "new ecosystem scenario=capacity seed=1")
	for b.Loop() {
		b.StopTimer()
		opened := s.Say(teacher, "lab try sun").Has()
		for i := range 100 {
			s.Say(bottest.Student(i), fmt.Sprint("answer ", 4*i))
		}
		b.StartTimer()
		for s.Press(teacher, opened, "Close"); !strings.Contains(s.Posted().Text(), "higher with more"); {
			time.Sleep(10 * time.Millisecond)
		}
	}
}
