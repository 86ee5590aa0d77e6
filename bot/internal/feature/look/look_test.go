package look_test

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"ecobot/bot/chat"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/rig/bottest"
)

func TestLookingSendsFilesAndLeavesTheWorld(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new predator seed=2")
		s.Say("ann", "step 500")
		before := s.Channel().Revision
		for _, tc := range []struct {
			line, text string
			files      []string
		}{
			{"show", "step 500", nil},
			{"show picture", "step 500", []string{"world.png"}},
			{"show at 3, 4 zoom=2", "zoom", []string{"world.png"}},
			{"stats", "Swoopies", []string{"populations.png"}},
			{"stats phase", "cycle", []string{"phase.png"}},
			{"gif 3", "steps 500 to 503", []string{"world.gif"}},
			{"experiment starve=2,3 runs=4 steps=10", "starve", []string{"experiment.png", "experiment.csv"}},
			{"experiment life runs=2 steps=2", "2 runs", []string{"experiment.png", "experiment.csv"}},
			{"export CSV", "500", []string{"populations.csv"}},
			{"identify xq4_153", "spaceship", nil},
		} {
			m := s.Say("ann", tc.line).Has(tc.text)
			for _, f := range m.Files {
				if _, _, err := image.Decode(bytes.NewReader(f.Data)); !strings.HasSuffix(f.Name, ".csv") && (err != nil || f.Alt == "") {
					t.Errorf("%s: %s has alt text %q, and decodes with %v", tc.line, f.Name, f.Alt, err)
				}
			}
			if names := fileNames(m); !slices.Equal(names, tc.files) {
				t.Errorf("%s sent %v, want %v", tc.line, names, tc.files)
			}
		}
		if s.Channel().Revision != before {
			t.Error("looking changed the world")
		}
		if m := s.Say("ann", "new predator size=200").Has(); len(m.Files) != 1 {
			t.Errorf("a zoomed board came with %d pictures", len(m.Files))
		}
	})
}

func TestWhatIsTooLargeToSendIsSaidSo(t *testing.T) {
	t.Parallel()
	small := func(s *bottest.School) { s.Limits.File = 1 << 20 }
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "load x = 1500, y = 1500\n2o$2o1497$1498b2o$1498b2o!")
		s.Say("ann", "export generations").Privately("more than 1 MiB")

		long := "First line.\n" + reply.Fenced(strings.Repeat("x\n", 2000))
		m := reply.Fit(chat.Message{Text: long, Files: []chat.File{{Name: "big.csv", Data: make([]byte, 2<<20)}}}, s.Limits)
		if !strings.HasPrefix(m.Text, "First line.\n") || !strings.Contains(m.Text, "`big.csv` is past the limit") || len(m.Files) != 1 || string(m.Files[0].Data) != long+"\n" {
			t.Errorf("got %q with %d files", m.Text, len(m.Files))
		}
	}, small)
}
