package channel_test

import (
	"bytes"
	"os"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/persist"
)

// damage flips a bit in a record of the class's, behind the store's back.
func damage(t *testing.T, s *bottest.School, name string) {
	t.Helper()
	value, err := s.Store.Get(persist.Channel{Platform: "test", ID: string(bottest.Class)}, name)
	if err != nil || value == nil {
		t.Fatalf("no record %s: %v", name, err)
	}
	s.Stop()
	data, err := os.ReadFile(s.Path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := bytes.Clone(value)
	flipped[len(flipped)/2] ^= 1
	if err := os.WriteFile(s.Path, bytes.ReplaceAll(data, value, flipped), 0o600); err != nil {
		t.Fatal(err)
	}
	s.Start()
}

func TestADamagedWorldIsSteppedOffByUndo(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Send("bob", chat.Request{Channel: "another", Text: "new predator seed=2"})
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "step 1")
		good := s.World()
		s.Say(teacher, "step 2")
		s.Say(teacher, "step 3")
		for _, name := range s.Records("world/")[2:] {
			damage(t, s, name)
		}
		s.Send("bob", chat.Request{Channel: "another", Text: "step"}).Has("step 1")
		for _, line := range []string{"show", "step", "vote"} {
			s.Say("ann", line).Privately("damaged", "/eco undo")
		}
		s.Say("ann", "undo").Has("step 1")
		s.Say(teacher, "redo").Privately("damaged")
		if s.World() != good {
			t.Error("undo did not find the newest good world")
		}
	})
}

func TestADamagedHeadIsRebuilt(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		first := s.Say(teacher, "new predator seed=1").Has()
		s.Say(teacher, "step 5")
		good := s.World()
		s.Say(teacher, "vote")
		damage(t, s, "head")
		s.Say("ann", "show").Privately("damaged", "/eco undo")
		s.Pass(time.Hour).None()
		s.Say("ann", "undo").Has("step 5")
		if s.World() != good {
			t.Error("undo did not find the newest good world")
		}
		s.Press("ann", first, "Step").Has("got there first")
		s.Say("ann", "room log").Has("`undo`", "`new predator seed=1`")
	})
}

func TestADamagedRoomFailsClosed(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		s.Say(teacher, "room mode vote")
		damage(t, s, "room")
		s.Say("ann", "new life").Privately("/eco room mode open")
		s.Say(teacher, "room mode open")
		s.Say("ann", "step").Has("step 1")
	})
}
