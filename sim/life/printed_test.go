package life_test

import (
	"fmt"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/life"
)

func TestEmptyCellsMayBePrintedAsNothingOrAsAWord(t *testing.T) {
	glider := []string{".x... ..x.. xxx.. ..... .....", "..... x.x.. .xx.. .x... .....", "..... ..x.. x.x.. .xx.. .....", "..... .x... ..xx. .xx.. .....", "..... ..x.. ...x. .xxx. ....."}
	for _, s := range []struct{ alive, dead, between, row string }{
		{"x", "", ",", "%s"}, {"1", "", ";", "%s"}, {"#", "", "|", "|%s|"}, {"'x'", "''", ", ", "[%s]"}, {"'x'", "None", ", ", "[%s]"}, {"1", "None", " ", "%s"}, {"x", ",", "", "%s"},
	} {
		for last, want := range map[string]sim.Result{glider[4]: sim.Right, "..... ..x.. ...x. .xx.. .....": sim.Wrong} {
			var text strings.Builder
			for n, picture := range append(glider[:4:4], last) {
				fmt.Fprintf(&text, "Generation %d:\n", n)
				for row := range strings.FieldsSeq(picture) {
					cells := strings.Join(strings.Split(row, ""), s.between)
					fmt.Fprintf(&text, s.row+"\n", strings.NewReplacer("x", s.alive, ".", s.dead).Replace(cells))
				}
			}
			if v, err := catalog.Check(t.Context(), []byte(text.String()), sim.Task{Limits: sim.ChatLimits()}); err != nil || v.Result != want || v.Kind != life.Kind() {
				t.Errorf("%q: want %s, and got %v, %s: %s", s, want, err, v.Result, v.Text)
			}
		}
	}
}
