package bot_test

import (
	"flag"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim/ecosystem"
)

const teacher = bottest.Teacher

var wholeLessons = flag.Bool("lessons", false, "run the experiments of the teachers' guide in full, and check their figures")

var (
	typed   = regexp.MustCompile("`/eco ([^`]+)`")
	bold    = regexp.MustCompile(`\*\*(.+?)\*\*`)
	minutes = regexp.MustCompile(`(?m)^\| (\d+) \|`)
)

func teachersGuide(t *testing.T) string {
	page, err := os.ReadFile("../docs/teachers.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// TestTheTeachersGuide types every command on that page, in order, and lets students
// take part in each round. In a lesson, the reply must have what the row has in bold.
func TestTheTeachersGuide(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("the lessons take seconds")
	}
	commands := 0
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		s.Say("mal", "step") // for `undo host` to take back
		for row := range strings.Lines(teachersGuide(t)) {
			for _, match := range typed.FindAllStringSubmatch(row, -1) {
				line, checked := strings.ReplaceAll(match[1], `\|`, "|"), minutes.MatchString(row)
				if strings.HasPrefix(line, "experiment") && !*wholeLessons {
					line, checked = line+" runs=1 steps=5", false
				}
				got := obey(t, s, line)
				for _, want := range bold.FindAllStringSubmatch(row, -1) {
					if checked && !strings.Contains(got, want[1]) {
						t.Errorf("%s: want %q, got:\n%s", line, want[1], got)
					}
				}
				commands++
			}
		}
	})
	if commands < 100 {
		t.Errorf("found only %d commands", commands)
	}
}

// obey has the teacher type a line, and plays out any round that it opens.
func obey(t *testing.T, s *bottest.School, line string) (reply string) {
	got := s.Say(teacher, line)
	if line == "room forget" {
		got = s.Press(teacher, got.Has(), "Forget everything")
	}
	if s.Outcome() != chat.OK {
		t.Errorf("%s: %s", line, got.Text())
	}
	if r := s.Channel().Round; r != nil {
		answer := "vote 1"
		switch r.Kind {
		case "prediction":
			answer = "guess 100"
		case "contest":
			answer = "species Fluffles eats=plants"
		}
		if said := s.Say("ann", answer); s.Outcome() != chat.OK {
			t.Errorf("%s: %s", line, said.Text())
		}
		s.Pass(time.Until(r.Deadline)).Has()
	}
	return got.Text()
}

func TestEveryScenarioHasALessonOfTwentyMinutes(t *testing.T) {
	t.Parallel()
	page := teachersGuide(t)
	for _, scenario := range ecosystem.Kind().Options[0].Choices[1:] { // The first needs no naming.
		if !strings.Contains(page, "`/eco new ecosystem scenario="+scenario) {
			t.Errorf("%s has no lesson", scenario)
		}
	}
	for section := range strings.SplitSeq(page, "\n## ") {
		total := 0
		for _, m := range minutes.FindAllStringSubmatch(section, -1) {
			n, _ := strconv.Atoi(m[1])
			total += n
		}
		if title, _, _ := strings.Cut(section, "\n"); total != 0 && total != 20 {
			t.Errorf("%s takes %d minutes", title, total)
		}
	}
}
