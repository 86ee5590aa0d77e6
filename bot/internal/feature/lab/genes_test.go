package lab_test

import (
	"fmt"
	"testing"

	"ecobot/sim"
)

func TestHuntersRaiseTheAlleleThatHides(t *testing.T) {
	withClass(t, 10, 1, func(c class) {
		c.open("scenario=peppered size=30 birds-start=0 colour-start=30%", "lab hunt moths rounds=3 steps=5")
		before := sim.GenesOf(c.Status())[0].Pool.P()
		c.play(c.doLab).Has("nearer to the ground's 95")
		if after := sim.GenesOf(c.Status())[0].Pool.P(); after < before+0.15 {
			t.Errorf("p went from %.2f to %.2f, though the class took the pale moths", before, after)
		}
	})
}

func TestTryVariesAGenesOptionAndMeasuresP(t *testing.T) {
	withClass(t, 10, 1, func(c class) {
		c.open("scenario=peppered size=30 birds-start=0", "lab try colour-mutation colour steps=40")
		result := c.play(func(student string, i int) { c.must(student, fmt.Sprint("answer ", 3*i, "%")) })
		result.Has("higher with more `colour-mutation`")
	})
}
