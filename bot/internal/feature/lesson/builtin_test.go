package lesson_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
)

var plays = flag.Int("plays", 0, "teach each built-in lesson this many times on fresh seeds, and once with its experiments in full")

// A moment is what one step of a lesson left behind, once any round of it had closed.
type moment struct {
	command string
	text    string // all that the class was told
	status  sim.Status
}

// A telling is a lesson as it went.
type telling []moment

// after returns the moment of the nth step, from 1, whose command starts with some words.
func (tl telling) after(words string, nth int) moment {
	for _, m := range tl {
		if strings.HasPrefix(m.command, words) {
			if nth--; nth == 0 {
				return m
			}
		}
	}
	panic("the lesson has too few steps of " + words)
}

func (m moment) count(species string) int64 {
	i := slices.IndexFunc(m.status.Species, func(s sim.Species) bool { return s.Key == species })
	return m.status.Species[i].Count
}

// figure returns the number that stands for the # in a phrase of the moment's text, or NaN.
func (m moment) figure(phrase string) float64 {
	pattern := strings.NewReplacer("#", `([\d,]*\.?\d+)`, "…", ".*?").Replace(regexp.QuoteMeta(phrase))
	match := regexp.MustCompile(pattern).FindStringSubmatch(m.text)
	if match == nil {
		return math.NaN()
	}
	n, _ := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
	return n
}

// takePart gives what the ith student answers to the open round.
func takePart(r *record.Round, i int) string {
	switch r.Kind {
	case "prediction":
		return "1"
	case "contest":
		return []string{"Plodders eats=plants speed=1", "Dashers eats=plants speed=3", "Biters eats=animals"}[i]
	case "try lab":
		return strconv.Itoa(50 * i)
	case "harvest lab": // They take the most that the question allows.
		return strings.TrimSuffix(r.View.Title[strings.LastIndex(r.View.Title, " ")+1:], "?")
	case "written question":
		return "Because of the food"
	}
	return strconv.Itoa(1 + rand.IntN(len(r.View.Choices)))
}

// teach starts a lesson and presses Next until it is over, with three students in each round.
func teach(t *testing.T, s *bottest.School, start bottest.Replies) (tl telling) {
	t.Helper()
	for prompt := start.Has("Next is step 1"); slices.Contains(prompt.Labels(), "Next"); {
		before, _ := record.Lessons.Get(s.Channel(), "")
		got := s.Press(teacher, prompt, "Next")
		if prompt = got.Has(); s.Outcome() != chat.OK {
			t.Fatal(got.Text())
		}
		if after, _ := record.Lessons.Get(s.Channel(), ""); after.Done > before.Done {
			tl = append(tl, moment{command: before.Steps[before.Done].Command})
		}
		m := &tl[len(tl)-1]
		for _, sent := range append(got.All, s.Pass(0).All...) {
			if !sent.Private {
				m.text += sent.Text + "\n"
			}
		}
		m.status = s.Status()
		for i, r := 0, s.Channel().Round; r != nil && i < 3; i++ {
			if slices.Contains([]record.RoundKind{"quadrats lab", "recapture lab", "hunt lab"}, r.Kind) {
				s.DoLab(bottest.Student(i), rand.New(rand.NewPCG(r.ID, uint64(i))))
			} else if said := s.Say(bottest.Student(i), "answer "+takePart(r, i)); s.Outcome() != chat.OK {
				t.Fatal(said.Text())
			}
		}
	}
	return tl
}

func builtinFiles(t testing.TB) map[string]string {
	paths, err := filepath.Glob("builtin/*.md")
	files := map[string]string{}
	for _, path := range paths {
		data, failed := os.ReadFile(path)
		files[strings.TrimSuffix(filepath.Base(path), ".md")], err = string(data), errors.Join(err, failed)
	}
	if err != nil || len(files) == 0 {
		t.Fatal("cannot read the lessons:", err)
	}
	return files
}

var (
	bold       = regexp.MustCompile(`\*\*(.+?)\*\*`)
	seed       = regexp.MustCompile(`seed=\d+`)
	experiment = regexp.MustCompile(`(?m)^/eco experiment.*`)
)

// briefly cuts a lesson's experiments down to one short run. Of two settings, the later counts.
func briefly(file string) chat.Upload {
	return bottest.File("lesson.md", experiment.ReplaceAllString(file, "$0 runs=1 steps=5"))
}

// TestEachLessonAsItIsWritten holds each step's replies to what its notes have in bold.
func TestEachLessonAsItIsWritten(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("the lessons take seconds")
	}
	for name, file := range builtinFiles(t) {
		t.Run(name, func(t *testing.T) {
			bottest.Run(t, func(t *testing.T, s *bottest.School) {
				start := s.Say(teacher, "lesson "+name)
				if start.Has("Next is step 1"); *plays == 0 {
					start = s.Say(teacher, "lesson", briefly(file))
				}
				tl := teach(t, s, start)
				for i, written := range strings.Split(file, "\n/eco ")[1:] {
					for _, want := range bold.FindAllStringSubmatch(written, -1) {
						if !strings.Contains(tl[i].text, want[1]) && (*plays > 0 || !strings.HasPrefix(written, "experiment")) {
							t.Errorf("%s: want %q, got:\n%s", tl[i].command, want[1], tl[i].text)
						}
					}
				}
				if csv := s.Say(teacher, "export answers").Has().Files[0].Data; bytes.Count(csv, []byte("Because of the food")) < 3 {
					t.Errorf("the students' written answers are not in:\n%s", csv)
				}
				// Once a round has drawn a fresh seed, a point holds only as often as the next test finds.
				if holds := points[name]; holds == nil {
					t.Error("the lesson has no point to test")
				} else if held := holds(tl); !held && !strings.Contains(file, "/eco predict") && !strings.Contains(file, "/eco lab") {
					t.Error("the lesson misses its point")
				}
			})
		})
	}
}

func TestEachLessonMakesItsPointOnFreshSeeds(t *testing.T) {
	if *plays == 0 {
		t.Skip("it needs -plays")
	}
	for name, file := range builtinFiles(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			held := 0
			for i := range *plays {
				bottest.Run(t, func(t *testing.T, s *bottest.School) {
					reseeded := seed.ReplaceAllString(file, fmt.Sprint("seed=", *firstSeed+i))
					if points[name](teach(t, s, s.Say(teacher, "lesson", briefly(reseeded)))) {
						held++
					}
				})
			}
			if t.Logf("%s makes its point in %d plays of %d", name, held, *plays); 20*held < 19**plays {
				t.Error("that is under 19 in 20")
			}
		})
	}
}

var firstSeed = flag.Int("first-seed", 20_000, "of those that -plays gives the lessons' worlds")

func TestTheGuideLinksToEveryLesson(t *testing.T) {
	t.Parallel()
	guide, err := os.ReadFile("../../../../docs/teachers.md")
	if err != nil {
		t.Fatal(err)
	}
	for name := range builtinFiles(t) {
		if !bytes.Contains(guide, []byte("/lesson/builtin/"+name+".md)")) {
			t.Errorf("the guide leaves out %s", name)
		}
	}
}

func TestEveryScenarioHasALesson(t *testing.T) {
	t.Parallel()
	all := strings.Join(slices.Collect(maps.Values(builtinFiles(t))), "")
	for _, scenario := range ecosystem.Kind().Options[0].Choices[1:] { // The first needs no naming.
		if !strings.Contains(all, "\n/eco new ecosystem scenario="+scenario) {
			t.Errorf("%s has no lesson", scenario)
		}
	}
}
