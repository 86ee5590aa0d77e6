package check

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"

	"ecobot/sim"
	"ecobot/sim/predator/internal/student"
	"ecobot/sim/predator/internal/transcript"
)

var measure = flag.Int("measure", 0, "try this many right programs, and a tenth as many of each wrong one")

// tries returns how many right programs to try.
func tries() int {
	switch {
	case *measure > 0:
		return *measure
	case testing.Short():
		return 25
	}
	return 100
}

// play runs a program with a random reading of the assignment, and those mistakes.
func play(seed int, m student.Mistakes) (student.Reading, []student.Board) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	p := student.Program{Reading: student.RandomReading(random), Mistakes: m}
	return p.Reading, p.Run(random, Steps)
}

func markText(t testing.TB, text string) sim.Verdict {
	t.Helper()
	read, err := transcript.Read(text)
	if err != nil {
		t.Fatalf("reading: %v", err)
	}
	v, err := Transcript(t.Context(), read, 0)
	if err != nil || utf8.RuneCountInString(v.Text) > 1800 {
		t.Fatalf("got %q, %v", v.Text, err)
	}
	return v
}

func markBoards(t testing.TB, boards []student.Board) sim.Verdict {
	t.Helper()
	return markText(t, student.Styles()[0].Print(boards))
}

func TestRightProgramsAreNeverAccused(t *testing.T) {
	styles := student.Styles()
	for seed := range tries() {
		reading, boards := play(seed, student.Mistakes{})
		style := styles[seed%len(styles)]
		if v := markText(t, style.Print(boards)); v.Result != sim.Right {
			t.Errorf("seed %d, %s, %+v:\n%s", seed, style.Name, reading, v.Text)
		}
	}
}

// hasOldSwoopie reports whether a Swoopie lives to step 9. Without one, a mistake in their breeding cannot show.
func hasOldSwoopie(reading student.Reading, boards []student.Board) bool {
	step9 := boards[9]
	if reading.SkipsStart {
		step9 = boards[8]
	}
	return slices.ContainsFunc(step9[:], func(row [side]student.Species) bool { return slices.Contains(row[:], student.Swoopies) })
}

func TestMistakesAreCaughtAndNeverMisnamed(t *testing.T) {
	type wrong = student.Mistakes
	const both, zoomies, swoopies = student.Both, student.Zoomies, student.Swoopies
	named := []*mistake{movesTwice, usesDiagonal, wrapsRound}
	for _, s := range suspects {
		named = append(named, s.mistake)
	}
	for _, c := range []struct {
		name     string
		mistakes wrong
		want     *mistake // nil for one that has no name
		needsOld bool     // The bound holds only for runs in which a Swoopie grows old.
	}{
		{"moves twice", wrong{MovesTwice: both}, movesTwice, false},
		{"moves and ages twice", wrong{MovesTwice: both, AgesPerMove: true}, movesTwice, false},
		{"Zoomies move twice", wrong{MovesTwice: zoomies}, movesTwice, false},
		{"Swoopies move twice", wrong{MovesTwice: swoopies}, movesTwice, false},
		{"diagonal", wrong{Diagonal: both}, usesDiagonal, false},
		{"Swoopies go diagonally", wrong{Diagonal: swoopies}, usesDiagonal, false},
		{"wraps", wrong{Wraps: both}, wrapsRound, false},
		{"Zoomies wrap", wrong{Wraps: zoomies}, wrapsRound, false},
		{"Zoomies first", wrong{ZoomiesFirst: true}, zoomiesFirst, false},
		{"eats only by luck", wrong{Blind: true}, doesNotHunt, false},
		{"never eats", wrong{NeverEats: true}, doesNotHunt, false},
		{"never starves", wrong{Starve: 1000}, neverStarves, false},
		{"starves late", wrong{Starve: 1}, starvesLate, false},
		{"starves early", wrong{Starve: -1}, starvesEarly, false},
		{"both breed early", wrong{ZoomieWait: -1, SwoopieWait: -1}, breedsEarly, false},
		{"both breed late", wrong{ZoomieWait: 1, SwoopieWait: 1}, breedsLate, false},
		{"Zoomies breed early", wrong{ZoomieWait: -1}, breedsEarly, false},
		{"Zoomies breed late", wrong{ZoomieWait: 1}, breedsLate, false},
		{"Swoopies breed early", wrong{SwoopieWait: -1}, breedsEarly, true},
		{"Swoopies breed late", wrong{SwoopieWait: 1}, breedsLate, true},
		{"Swoopies never breed", wrong{SwoopieWait: 1000}, neverBreeds, true},
		{"Zoomies never breed", wrong{ZoomieWait: 1000}, nil, false},
		{"Zoomies never move", wrong{Still: zoomies}, nil, false},
		{"Zoomies trample each other", wrong{Tramples: true}, nil, false},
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
					continue
				}
				if caught++; shows {
					caughtOfThose++
				}
				if c.want != nil && v.Mistake == c.want.name {
					rightName++
				} else if slices.ContainsFunc(named, func(m *mistake) bool { return m.name == v.Mistake }) {
					t.Errorf("seed %d, %+v, is misnamed %q", seed, reading, v.Mistake)
				}
			}
			rates := fmt.Sprintf("of %d, %d caught and %d named; it could show in %d, and %d of those were caught", runs, caught, rightName, canShow, caughtOfThose)
			if t.Log(rates); caughtOfThose < canShow*9/10 || c.want != nil && rightName < canShow/3 {
				t.Fail()
			}
		})
	}
}

func BenchmarkMark(b *testing.B) {
	for name, m := range map[string]student.Mistakes{"right": {}, "breeds late": {SwoopieWait: 1}, "moves twice": {MovesTwice: student.Both}} {
		var texts []string
		for seed, style := range student.Styles() {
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
