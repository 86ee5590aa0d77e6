package grid

import (
	"math/bits"
	"math/rand/v2"

	"ecobot/sim/option"
)

// Dice are a world's only source of chance. They take nothing from math/rand
// but PCG's raw output, which is fixed for good; its bounded draws and shuffles
// may change with the release or the word size, and a seed's history may not.
type Dice struct{ pcg rand.PCG }

// Seed spreads a seed over the whole state, so that seeds 1 and 2 are no more
// alike than any others.
func (d *Dice) Seed(seed uint64) {
	d.pcg.Seed(seed, seed)
	d.pcg.Seed(d.pcg.Uint64(), d.pcg.Uint64())
}

// Below returns a number from 0 to n-1, from exactly one draw. It is uneven by
// n parts in 2⁶⁴, which no experiment could show.
func (d *Dice) Below(n int) int {
	high, _ := bits.Mul64(d.pcg.Uint64(), uint64(n))
	return int(high)
}

// Happens reports whether something with that chance happens this time. It
// draws nothing for what never does.
func (d *Dice) Happens(c option.Chance) bool {
	return c > 0 && d.Below(int(option.Certain)) < int(c)
}

// Pick moves n places, chosen at random and in random order, to the front of
// the list, and returns them.
func (d *Dice) Pick(places []Place, n int) []Place {
	for i := range n {
		j := i + d.Below(len(places)-i)
		places[i], places[j] = places[j], places[i]
	}
	return places[:n]
}

// Shuffled puts the places in random order, and returns them.
func (d *Dice) Shuffled(places []Place) []Place { return d.Pick(places, len(places)) }

// MarshalBinary returns the generator's state.
func (d *Dice) MarshalBinary() ([]byte, error) { return d.pcg.MarshalBinary() }

// UnmarshalBinary restores the generator's state.
func (d *Dice) UnmarshalBinary(data []byte) error { return d.pcg.UnmarshalBinary(data) }
