package check

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/sim"
	"ecobot/sim/predator/internal/student"
	"ecobot/sim/predator/internal/transcript"
)

var measure = flag.Int("measure", 0, "try this many right programs, and a tenth as many of each wrong one")

var usual = taskOf(student.Usual(0, 0))

func taskOf(s student.Setup) Task {
	return Task{transcript.Size{Rows: s.Rows, Cols: s.Cols}, Steps, s.Prey, s.Predators, s.PreyBreed, s.PredatorBreed, s.StarveAfter}
}

// tries returns how many right programs to try.
func tries() int {
	switch {
	case *measure > 0:
		return *measure
	case testing.Short():
		return 30
	}
	return 60
}

// play runs a program with a random reading of the assignment, and those mistakes.
func play(seed int, m student.Mistakes) (student.Reading, []student.Board) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	p := student.Program{Reading: student.RandomReading(random), Mistakes: m}
	return p.Reading, p.Run(random, Steps)
}

func markText(t testing.TB, text string) sim.Verdict {
	t.Helper()
	read, err := transcript.Read(text, transcript.Size{})
	if err != nil {
		t.Fatalf("reading: %v", err)
	}
	v, err := Transcript(t.Context(), read, usual)
	if err != nil || utf8.RuneCountInString(v.Text) > 1800 {
		t.Fatalf("got %q, %v", v.Text, err)
	}
	return v
}

func markBoards(t testing.TB, boards []student.Board) sim.Verdict {
	t.Helper()
	return markText(t, student.Styles(30)[0].Print(boards))
}

func TestRightProgramsAreNeverAccused(t *testing.T) {
	styles := student.Styles(30)
	for seed := range tries() {
		reading, boards := play(seed, student.Mistakes{})
		style := styles[seed%len(styles)]
		if v := markText(t, style.Print(boards)); v.Result != sim.Right {
			t.Errorf("seed %d, %s, %+v:\n%s", seed, style.Name, reading, v.Text)
		}
	}
}

func TestAnyOptionsAreFollowed(t *testing.T) {
	t.Parallel()
	withheld := 0
	for seed := range tries() {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		from := func(least, most int) int { return least + random.IntN(most-least+1) }
		s := student.Setup{Rows: from(10, 36), Cols: from(10, 36), Predators: from(1, 20), PreyBreed: from(1, 6), PredatorBreed: from(1, 12), StarveAfter: from(1, 7)}
		s.Prey = s.Rows * s.Cols * from(10, 55) / 100
		task, styles := taskOf(s), student.Styles(s.Cols)
		if task.Steps = 15; seed%2 == 0 {
			task.Size = transcript.Size{}
		}
		style := styles[random.IntN(len(styles))]
		for _, m := range []student.Mistakes{{}, {Diagonal: student.Both}} {
			p := student.Program{Setup: s, Reading: student.RandomReading(random), Mistakes: m}
			read, err := transcript.Read(style.Print(p.Run(random, task.Steps)), task.Size)
			if err != nil {
				withheld++
				continue
			}
			// On a crowded board a diagonal move can pass for two straight ones.
			isRight, shows := m == student.Mistakes{}, s.Prey*5 < s.Rows*s.Cols && s.PreyBreed > 2 && s.Prey > 40
			if v, _ := Transcript(t.Context(), read, task); isRight && v.Result != sim.Right || !isRight && shows && v.Result == sim.Right {
				t.Errorf("seed %d, %s, %v, read as %s: %q", seed, style.Name, p.Setup, read.Size, v.Text)
			}
		}
	}
	if t.Logf("%d of %d are unreadable", withheld, 2*tries()); withheld > tries()/10 {
		t.Fail()
	}
}

// hasOldSwoopie reports whether a Swoopie lives to step 9. Without one, a mistake in their breeding cannot show.
func hasOldSwoopie(reading student.Reading, boards []student.Board) bool {
	step9 := boards[9]
	if reading.SkipsStart {
		step9 = boards[8]
	}
	return slices.ContainsFunc(step9, func(row []student.Species) bool { return slices.Contains(row, student.Swoopies) })
}

func TestMistakesAreCaughtAndNeverMisnamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs every wrong program many times")
	}
	type wrong = student.Mistakes
	const both, zoomies, swoopies = student.Both, student.Zoomies, student.Swoopies
	t.Parallel()
	named := []string{movesTwice.name, usesDiagonal.name, wrapsRound.name}
	for _, s := range slices.Concat(usual.timingSuspects(), usual.huntingSuspects()) {
		named = append(named, s.name)
	}
	for _, c := range []struct {
		name     string
		mistakes wrong
		want     string // "" for one that has no name
		needsOld bool   // The bound holds only for runs in which a Swoopie grows old.
	}{
		{"moves twice", wrong{MovesTwice: both}, movesTwice.name, false},
		{"moves and ages twice", wrong{MovesTwice: both, AgesPerMove: true}, movesTwice.name, false},
		{"Zoomies move twice", wrong{MovesTwice: zoomies}, movesTwice.name, false},
		{"Swoopies move twice", wrong{MovesTwice: swoopies}, movesTwice.name, false},
		{"diagonal", wrong{Diagonal: both}, usesDiagonal.name, false},
		{"Swoopies go diagonally", wrong{Diagonal: swoopies}, usesDiagonal.name, false},
		{"wraps", wrong{Wraps: both}, wrapsRound.name, false},
		{"Zoomies wrap", wrong{Wraps: zoomies}, wrapsRound.name, false},
		{"Zoomies first", wrong{ZoomiesFirst: true}, zoomiesFirst.name, false},
		{"eats only by luck", wrong{Blind: true}, doesNotHunt.name, false},
		{"never eats", wrong{NeverEats: true}, doesNotHunt.name, false},
		{"never starves", wrong{Starve: 1000}, neverStarves, false},
		{"starves late", wrong{Starve: 1}, starvesLate, false},
		{"starves early", wrong{Starve: -1}, starvesEarly, false},
		{"both breed early", wrong{ZoomieWait: -1, SwoopieWait: -1}, breedsEarly, false},
		{"both breed late", wrong{ZoomieWait: 1, SwoopieWait: 1}, breedsLate, false},
		{"Zoomies breed early", wrong{ZoomieWait: -1}, breedsEarly, false},
		{"Zoomies breed late", wrong{ZoomieWait: 1}, breedsLate, false},
		{"Swoopies breed early", wrong{SwoopieWait: -1}, swoopiesEarly, true},
		{"Swoopies breed late", wrong{SwoopieWait: 1}, swoopiesLate, true},
		{"Swoopies never breed", wrong{SwoopieWait: 1000}, neverBreeds, true},
		{"starves early after a meal", wrong{HungryMeal: true}, starvesEarly, false},
		{"starves two steps late", wrong{Starve: 2}, "", false},
		{"Swoopies breed three steps early", wrong{SwoopieWait: -3}, "", true},
		{"Swoopies breed two steps late", wrong{SwoopieWait: 2}, "", true},
		{"Zoomies never breed", wrong{ZoomieWait: 1000}, "", false},
		{"Zoomies never move", wrong{Still: zoomies}, "", false},
		{"Zoomies trample each other", wrong{Tramples: true}, "", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			runs := tries() / 10
			var caught, rightName, canShow, caughtOfThose int
			for seed := range runs {
				reading, boards := play(seed, c.mistakes)
				v := markBoards(t, boards)
				shows := !c.needsOld || hasOldSwoopie(reading, boards)
				if shows {
					canShow++
				}
				if v.Result != sim.Wrong {
					if c.needsOld && !strings.Contains(v.Text, "does not show whether your Swoopies breed") {
						t.Errorf("seed %d passes with no word of its breeding: %s", seed, v.Text)
					}
					continue
				}
				if caught++; shows {
					caughtOfThose++
				}
				if c.want != "" && v.Mistake == c.want {
					rightName++
				} else if slices.Contains(named, v.Mistake) {
					t.Errorf("seed %d, %+v, is misnamed %q", seed, reading, v.Mistake)
				}
			}
			rates := fmt.Sprintf("of %d, %d caught and %d named; it could show in %d, and %d of those were caught", runs, caught, rightName, canShow, caughtOfThose)
			if t.Log(rates); caughtOfThose < canShow*9/10 || c.want != "" && rightName < canShow/3 {
				t.Fail()
			}
		})
	}
}

func BenchmarkMark(b *testing.B) {
	for name, m := range map[string]student.Mistakes{"right": {}, "breeds late": {SwoopieWait: 1}, "moves twice": {MovesTwice: student.Both}} {
		var texts []string
		for seed, style := range student.Styles(30) {
			_, boards := play(seed, m)
			texts = append(texts, style.Print(boards))
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				markText(b, texts[i%len(texts)])
			}
		})
	}
}
