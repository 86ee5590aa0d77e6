package port_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/bottest"
	"ecobot/bot/internal/chat"
)

const teacher = bottest.Teacher

// TestTheTeachersGuide types every command on that page, in order, and lets a
// student take part in each round.
func TestTheTeachersGuide(t *testing.T) {
	page, err := os.ReadFile("../../../docs/teachers.md")
	if err != nil {
		t.Fatal(err)
	}
	lines := regexp.MustCompile("`/eco ([^`]+)`").FindAllStringSubmatch(string(page), -1)
	if len(lines) < 30 {
		t.Fatalf("found only %d commands", len(lines))
	}
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		s.Say("mal", "step") // for `undo host` to take back
		for _, match := range lines {
			line := strings.ReplaceAll(match[1], `\|`, "|")
			if r := s.Channel().Round; r != nil && !strings.HasPrefix(line, "guess") {
				s.Say("ann", "vote 1")
				s.Say("ann", "guess 100")
				s.Pass(time.Until(r.Deadline)).Has("world · step")
			}
			got := s.Say(teacher, line)
			if line == "room forget" {
				got = s.Press(teacher, got.Has(), "Forget everything")
			}
			if s.Outcome() != chat.OK {
				t.Errorf("%s: %s", line, got.Text())
			}
		}
	})
}
