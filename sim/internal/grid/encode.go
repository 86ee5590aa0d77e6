package grid

import (
	"encoding/binary"

	"ecobot/sim"
)

// A marshalled world is, in unsigned varints and strings that follow their length:
//
//	version
//	seed, step, edited
//	the generator's state, as a string
//	the layout: three lists of names, each after its length
//	the value of each of the layout's options, as a string
//	the total of each of its events
//	every cell, row by row, as state × (2 + the number of species) + content
//
// Defaults are stored too, so that changing one cannot change a stored world.
//
// Version 1 has no layout, which [Rules.Version1] supplies, and its cells are
// state × 8 + content.
const version = 2

// A Layout names the values of a stored world, in their order there. It lets a
// kind gain and reorder options, events and species, and still read its old worlds.
type Layout struct{ Options, Events, Species []string }

// layout returns the layout in which worlds are now stored.
func (r *Rules[C]) layout() Layout {
	l := Layout{Events: r.Events}
	for _, row := range r.Options {
		if row.Get != nil {
			l.Options = append(l.Options, row.Name)
		}
	}
	for _, species := range r.Species {
		l.Species = append(l.Species, species.key())
	}
	return l
}

func (w *world[C]) MarshalBinary() ([]byte, error) {
	dice, err := w.Dice.MarshalBinary()
	if err != nil {
		return nil, err
	}
	data := make([]byte, 0, 128+32*len(w.rules.Options)+2*w.rows*w.cols)
	for _, n := range []uint64{version, w.seed(), uint64(w.step), uint64(One(w.edited))} {
		data = binary.AppendUvarint(data, n)
	}
	data = appendString(data, string(dice))
	layout := w.rules.layout()
	for _, names := range [][]string{layout.Options, layout.Events, layout.Species} {
		data = binary.AppendUvarint(data, uint64(len(names)))
		for _, name := range names {
			data = appendString(data, name)
		}
	}
	for _, row := range w.rules.Options {
		if row.Get != nil {
			data = appendString(data, row.Get(&w.config))
		}
	}
	for _, total := range w.Events {
		data = binary.AppendUvarint(data, uint64(total))
	}
	radix := uint64(sim.FirstSpecies) + uint64(len(layout.Species))
	for at := range w.Places() {
		data = binary.AppendUvarint(data, uint64(w.Cells[at].State())*radix+uint64(w.Cells[at].Content()))
	}
	return data, nil
}

func appendString(data []byte, s string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}
