package render

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
)

// Spread draws how some guesses, of which there is at least one, fall on either
// side of the truth. Its bands are shares of the truth, so that one wild guess
// cannot squeeze the rest into a single bar.
func Spread(guesses []int64, truth int64, inHundredths bool) string {
	const widest = 12
	write := sim.Commas
	if inHundredths {
		write = sim.Hundredths
	}
	near, far := max(truth/10, 1), FarBeyond(truth)
	bands := []struct {
		label string
		upTo  int64 // the most by which a guess in it exceeds the truth
		n     int
	}{{"far too low", -far - 1, 0}, {"too low", -near - 1, 0}, {"close", near, 0}, {"too high", far, 0}, {"far too high", 1<<63 - 1, 0}}
	most := 0
	for _, guess := range guesses {
		i := 0
		for guess-truth > bands[i].upTo {
			i++
		}
		bands[i].n++
		most = max(most, bands[i].n)
	}
	var b strings.Builder
	b.WriteString("```\n")
	for _, band := range bands {
		bar := (band.n*min(most, widest) + most - 1) / most
		fmt.Fprintf(&b, "%-12s %3d %s", band.label, band.n, strings.Repeat("#", bar))
		b.WriteByte('\n')
	}
	fmt.Fprintf(&b, "```\nGuesses ran from %s to %s. Close is within %s of %s.",
		write(slices.Min(guesses)), write(slices.Max(guesses)), write(near), write(truth))
	return strings.ReplaceAll(b.String(), " \n", "\n")
}

// FarBeyond returns the most by which a guess can miss the truth without being called far off.
func FarBeyond(truth int64) int64 { return max(truth/3, 3) }
