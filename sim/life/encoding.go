package life

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
	"ecobot/sim/life/internal/rulefile"
	"ecobot/sim/option"
)

// A world is stored in the first version that can hold it, so that an earlier eco still
// opens what it can run.
const (
	countingVersion = 1 // for a rule that only counts eight neighbours, on a simple grid
	version         = 2
)

// A stored world is a header, its three texts, and its tree. From version 2 the texts
// are followed by the length of the rule's file, in four bytes, and that file.
type header struct {
	Version        uint8
	Seeded, Edited bool
	Step           int64
	Seed           uint64
	Size           int32
	Density        option.Chance
	Declared       sim.Rect
	Lengths        [3]uint32 // of the rule, the name and the option "pattern"
}

var errDamaged = errors.New("life: damaged world")

func (w *world) MarshalBinary() ([]byte, error) {
	c := w.config
	h := header{
		Version: version, Seeded: w.seeded, Edited: w.edited, Step: w.step,
		Seed: c.seed, Size: int32(c.size), Density: c.density, Declared: w.origin.declared,
	}
	if c.rule.Automaton == nil {
		h.Version = countingVersion
	}
	var texts []byte
	for i, text := range [...]string{c.rule.String(), w.origin.name, c.pattern} {
		h.Lengths[i], texts = uint32(len(text)), append(texts, text...)
	}
	if source := c.rule.Source(); h.Version > countingVersion {
		texts = append(binary.LittleEndian.AppendUint32(texts, uint32(len(source))), source...)
	}
	data, err := binary.Append(nil, binary.LittleEndian, h)
	if err != nil {
		return nil, err
	}
	return w.cells.Append(append(data, texts...))
}

func decode(data []byte, l sim.Limits) (sim.World, error) {
	if len(data) > 0 && data[0] > version {
		return nil, sim.Errorf("That world was saved by a newer version of eco. Update eco to open it.")
	}
	var h header
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || !h.valid() {
		return nil, errDamaged
	}
	rest := data[size:]
	var texts [3]string
	for i, n := range h.Lengths {
		if int64(n) > int64(len(rest)) {
			return nil, errDamaged
		}
		texts[i], rest = string(rest[:n]), rest[n:]
	}

	var library rule.Library
	if h.Version > countingVersion {
		if library.Own, rest, err = decodeRuleFile(rest, l.Memory); err != nil {
			return nil, err
		}
	}
	var settings []sim.Setting
	if texts[2] != "" {
		settings = append(settings, sim.Setting{Key: "pattern", Value: texts[2]})
	}
	c, err := options.New(settings, sim.ChatLimits())
	if err != nil {
		return nil, errDamaged
	}
	if c.rule, err = library.Parse(texts[0]); err != nil {
		return nil, errDamaged
	}
	c.seed, c.size, c.density = h.Seed, int(h.Size), h.Density
	cells, err := decodeUniverse(rest, c.rule, l.Memory)
	if err != nil {
		return nil, fmt.Errorf("life: %w", err)
	}
	w := &world{cells: cells, limits: l, origin: origin{texts[1], h.Declared}, config: c, seeded: h.Seeded, edited: h.Edited, step: h.Step}

	// A world has one encoding, so whatever else is wrong shows here.
	if again, err := w.MarshalBinary(); err != nil || !bytes.Equal(again, data) {
		return nil, errDamaged
	}
	return w, nil
}

// decodeRuleFile reads the rule file at the start of data, which may be empty.
func decodeRuleFile(data []byte, memory int64) (a *automaton.Automaton, rest []byte, err error) {
	if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return nil, nil, errDamaged
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	if end > 4 {
		a, err = rulefile.Read(string(data[4:end]), 1, memory)
	}
	if limit, ok := errors.AsType[*sim.UserError](err); ok && !limit.Memory {
		err = errDamaged
	}
	return a, data[end:], err
}

func (h header) valid() bool {
	d := h.Declared
	declared := d == sim.Rect{} || d.Rows > 0 && d.Cols > 0 && pattern.Holds(pattern.Conway().Grid(), d)
	return declared && h.Step >= 0 && h.Step <= lastStep && h.Size > 0 && h.Density >= 0 && h.Density <= option.Certain
}
