package look_test

import (
	"bytes"
	"image/gif"
	"slices"
	"testing"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
)

func TestGIFTakesAPatternAndOptions(t *testing.T) {
	t.Parallel()
	const glider = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "gif pulsar").Has("It repeats every 3 steps") // with no world yet
		s.Say("ann", "new life pattern=pentadecathlon")
		before := s.Channel().Revision
		for _, c := range []struct {
			line, says string
			frames     int
			loops      bool
			files      []chat.Upload
		}{
			{line: "gif", says: "It repeats every 15 steps", frames: 15, loops: true},
			{line: "gif 4", says: "steps 0 to 4", frames: 5},
			{line: "gif 30 every=10", says: "one step in 10", frames: 4},
			{line: "gif " + glider, says: "follows it", frames: 4, loops: true},
			{line: "gif 8 zoom 1 " + glider, says: "steps 0 to 8", frames: 9},
			{line: "gif ```\n" + glider + "\n``` 6 at 0 0", says: "steps 0 to 6", frames: 7},
			{line: "gif acorn 3", says: "steps 0 to 3", frames: 4},
			{line: "gif 2", says: "steps 0 to 2", frames: 3, files: []chat.Upload{bottest.File("glider.rle", glider)}},
		} {
			film, err := gif.DecodeAll(bytes.NewReader(s.Say("ann", c.line, c.files...).Has(c.says).Files[0].Data))
			if err != nil {
				t.Fatal(err)
			}
			if even := slices.Min(film.Delay) == slices.Max(film.Delay); len(film.Image) != c.frames || even != c.loops {
				t.Errorf("%s: frames with the delays %v", c.line, film.Delay)
			}
		}
		if s.Channel().Revision != before {
			t.Error("an animation changed the world")
		}
		s.Say("ann", "gif 5000 every 2").Privately("`every 25`")
		s.Say("ann", "gif ten").Privately("`ten` is neither")
		s.Say("ann", "gif 5 6").Privately("a whole number")
	})
}
