package grid

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecobot/sim"
	"ecobot/sim/option"
)

// maxCount bounds steps and totals, so that none can overflow in a lifetime.
const maxCount = math.MaxInt64 / 2

var (
	errDamaged = errors.New("the world's data is damaged")
	errNewer   = sim.Errorf("This world was saved by a newer eco. Upgrade eco to open it.")
)

// decode reads any version of the format that encode.go describes.
func (r *Rules[C]) decode(data []byte, l sim.Limits) (sim.World, error) {
	in := reader{data: data}
	stored := in.number(math.MaxUint8)
	if stored > version {
		return nil, errNewer
	}
	seed, step, edited, dice := in.number(math.MaxUint64), in.number(maxCount), in.number(1), in.bytes()
	layout, radix := r.Version1, uint32(8)
	if stored == version {
		layout = Layout{Options: in.names(), Events: in.names(), Species: in.names()}
		radix = uint32(sim.FirstSpecies) + uint32(len(layout.Species))
	}
	if in.failed || stored == 0 || len(layout.Species) == 0 {
		return nil, errDamaged
	}

	config, err := r.readOptions(&in, layout.Options)
	if err != nil {
		return nil, err
	}
	shape := r.Shape(&config)
	shape.Seed = seed
	switch {
	case shape.Rows*shape.Cols > len(in.data): // A few bytes must not claim a vast grid.
		return nil, errDamaged
	case max(shape.Rows, shape.Cols) > l.Side:
		return nil, sim.Errorf("This world is %d×%d, and the limit here is %s cells a side.",
			shape.Rows, shape.Cols, sim.Commas(int64(l.Side)))
	}

	w := r.empty(config)
	w.step, w.edited = int64(step), edited == 1
	for _, name := range layout.Events {
		i := slices.Index(r.Events, name)
		if i < 0 {
			return nil, errNewer
		}
		w.Events[i] = int64(in.number(maxCount))
	}
	if err := w.readCells(&in, layout.Species, radix); err != nil {
		return nil, err
	}
	if in.failed || len(in.data) > 0 || w.Dice.UnmarshalBinary(dice) != nil {
		return nil, errDamaged
	}
	return w, nil
}

// readOptions returns the defaults, overlaid with a stored value for each name.
func (r *Rules[C]) readOptions(in *reader, names []string) (C, error) {
	// The caller checks the sides, since too large is not the same as damaged.
	anySize := sim.Limits{Side: math.MaxInt16}
	config, err := r.Options.New(nil, anySize)
	if err != nil {
		return config, err
	}
	for _, name := range names {
		i := slices.IndexFunc(r.Options, func(row option.Row[C]) bool { return row.Name == name })
		if i < 0 {
			return config, errNewer
		}
		if err := r.Options[i].Set(&config, string(in.bytes()), anySize); err != nil {
			return config, fmt.Errorf("%w: option %s", errDamaged, name)
		}
	}
	return config, nil
}

func (w *world[C]) readCells(in *reader, species []string, radix uint32) error {
	const maxState = math.MaxUint32 >> contentBits
	current := []sim.Content{sim.Nothing, sim.Wall} // by stored content
	for _, key := range species {
		i := slices.IndexFunc(w.rules.Species, func(t Thing) bool { return t.key() == key })
		if i < 0 {
			return errNewer
		}
		current = append(current, sim.FirstSpecies+sim.Content(i))
	}
	for at := range w.Places() {
		n := uint32(in.number(math.MaxUint32))
		if n == uint32(Empty) {
			continue
		}
		content, state := int(n%radix), n/radix
		if content >= len(current) || state > maxState {
			return errDamaged
		}
		c := NewCell(current[content], int(state))
		if c != Empty && c != Wall && (c.Content() < sim.FirstSpecies || !w.rules.Possible(c)) {
			return errDamaged
		}
		w.Put(at, c)
	}
	return nil
}

// A reader gives zero for whatever it cannot read, and remembers that it failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) number(most uint64) uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n > most {
		r.failed = true
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) bytes() []byte {
	n := r.number(math.MaxUint8)
	if n > uint64(len(r.data)) {
		r.failed = true
		return nil
	}
	b := r.data[:n]
	r.data = r.data[n:]
	return b
}

func (r *reader) names() []string {
	const maxNames = 4096
	names := make([]string, r.number(maxNames))
	for i := range names {
		names[i] = string(r.bytes())
	}
	return names
}
