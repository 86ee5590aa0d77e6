package ecosystem

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecobot/sim"
)

const (
	// maxTotal bounds steps and totals, so that none can overflow in a lifetime.
	maxTotal = math.MaxInt64 / 16
	// maxEnergy is far more than any animal can hold, and far less than would overflow.
	maxEnergy = 1 << 22
	maxID     = math.MaxInt32 / 2
)

var errDamaged = errors.New("the world's data is damaged")

// decode reads the format that encode.go describes.
func decode(data []byte, l sim.Limits) (sim.World, error) {
	in := reader{data: data}
	if stored := in.number(0, math.MaxUint8); stored > geneVersion {
		return nil, sim.Errorf("This world was saved by a newer eco. Upgrade eco to open it.")
	} else if stored < plainVersion {
		return nil, errDamaged
	}
	length := in.number(0, len(in.data))
	var h header
	if length > len(in.data) || json.Unmarshal(in.data[:length], &h) != nil || !h.totalsInRange() {
		return nil, errDamaged
	}
	in.data = in.data[length:]
	d, err := h.description()
	if err != nil {
		// The cause is not wrapped, since it is not the fault of whoever reads it.
		return nil, fmt.Errorf("%w: %s", errDamaged, err.Error())
	}
	if 2*d.rows*d.cols > len(in.data) { // A few bytes must not claim a vast grid.
		return nil, errDamaged
	}
	if err := d.checkSize(l); err != nil {
		return nil, err
	}
	if h.HasMap {
		d.drawing = drawing{d.rows, d.cols, make([]int32, d.rows*d.cols)}
	}
	w := emptyWorld(d)
	w.restoreHistory(&h)
	if w.readCells(&in); in.failed || len(in.data) > 0 || !w.readLifespans(h.Lifespans) || w.dice.UnmarshalBinary(h.Dice) != nil {
		return nil, errDamaged
	}
	return w, nil
}

func (h *header) totalsInRange() bool {
	events := h.Events.counts()
	totals := append(events[:], h.Step, h.Ledger.Sun, h.Ledger.Released, h.Ledger.Spent, h.Ledger.Wasted)
	for _, s := range h.Species {
		fates := s.Fates.counts()
		totals = append(append(totals, fates[:]...), s.Since, h.Step-s.Since, s.Intake, s.Meat, s.DiedOut, h.Step-s.DiedOut)
		for _, n := range s.EatenBy {
			totals = append(totals, n)
		}
	}
	for _, x := range h.Diseases {
		totals = append(totals, x.Killed)
	}
	return slices.Min(totals) >= 0 && slices.Max(totals) <= maxTotal
}

func loadOptions(text string) []sim.Setting {
	var settings []sim.Setting
	for word := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(word, "=")
		settings = append(settings, sim.Setting{Key: key, Value: value})
	}
	return settings
}

// description builds the stored description by the same path as a file's, so that
// it passes the same checks.
func (h *header) description() (*description, error) {
	d := &description{habitat: defaults(worldOptions)}
	if err := setAll(worldOptions, &d.habitat, loadOptions(h.Options)); err != nil {
		return nil, err
	}
	if d.seed = h.Seed; slices.Contains(scenarioNames, h.Scenario) {
		d.scenario = h.Scenario
	}
	var ids []int
	for _, stored := range h.Species {
		s, err := d.defineSpecies(stored.Name, loadOptions(stored.Options))
		if err != nil {
			return nil, err
		}
		s.id, s.since, s.owner = stored.ID, stored.Since, sim.Owner{ID: stored.OwnerID, Name: stored.OwnerName}
		if s.glyph, err = parseGlyph(stored.Glyph); err != nil {
			return nil, err
		}
		if s.color, err = parseColor(stored.Color); err != nil {
			return nil, err
		}
		if slices.Contains(sim.Shapes(), stored.Shape) {
			s.shape, s.shapedAs = stored.Shape, s.key
		}
		if max(len(s.owner.ID), len(s.owner.Name)) > maxOwnerBytes {
			return nil, errors.New("an owner is too long")
		}
		ids = append(ids, s.id)
	}
	for _, stored := range h.Diseases {
		x, err := d.defineDisease(stored.Name, loadOptions(stored.Options))
		if err != nil {
			return nil, err
		}
		x.id = stored.ID
		ids = append(ids, x.id)
	}
	for _, stored := range h.Genes {
		g, err := d.defineGene(stored.Name, loadOptions(stored.Options))
		if err != nil {
			return nil, err
		}
		g.id = stored.ID
		ids = append(ids, g.id)
	}
	slices.Sort(ids)
	d.lastID = h.LastID
	if len(d.species) == 0 || ids[0] < 1 || ids[len(ids)-1] > d.lastID || d.lastID > maxID || len(slices.Compact(ids)) != len(ids) || len(ids) != len(d.keys()) {
		return nil, errors.New("names or IDs are missing or repeated")
	}
	if err := d.resolve(); err != nil {
		return nil, err
	}
	if !slices.EqualFunc(d.species, h.Species, func(s species, stored storedSpecies) bool { return s.id == stored.ID }) {
		return nil, errors.New("the species are out of order")
	}
	return d, nil
}

func (w *world) restoreHistory(h *header) {
	w.step, w.edited, w.events, w.ledger = h.Step, h.Edited, h.Events.counts(), h.Ledger
	for i, s := range h.Species {
		w.records[i] = record{fates: s.Fates.counts(), intake: s.Intake, meat: s.Meat, diedOut: s.DiedOut, latest: s.Latest}
		for eater := range w.species {
			w.records[i].eatenBy[eater] = s.EatenBy[w.species[eater].id]
		}
	}
	for i, x := range h.Diseases {
		w.killed[i] = x.Killed
	}
}

func (w *world) readCells(in *reader) {
	cell := 0
	for at := range w.places() {
		if w.drawing.cells != nil {
			w.drawing.cells[cell] = int32(in.number(0, w.lastID+1) - 1)
			cell++
		}
		walls := 0
		for _, l := range w.layers() {
			switch c := sim.Content(in.number(0, int(contentOf(len(w.species)-1)))); {
			case c == sim.Wall:
				walls++
			case c != sim.Nothing:
				in.require(w.layerOf(&w.species[indexOf(c)]) == l)
				w.put(l, at, indexOf(c), w.readOrganism(in, indexOf(c)))
			}
		}
		if in.require(walls != 1); in.failed {
			return
		}
		if walls > 0 {
			w.buildWall(at)
		}
	}
}

func (w *world) readOrganism(in *reader, species int) (o organism) {
	if s := &w.species[species]; s.level == 0 {
		o.energy = int32(in.number(1, plantFull))
	} else {
		o.energy, o.life, o.rest = int32(in.number(1, maxEnergy)), uint16(in.number(1, longestLife)), uint8(in.number(0, digestion))
		for t := range traitCount {
			if o.traits[t] = uint16(s.traits[t] * hundredths); s.evolves.has(t) {
				o.traits[t] = uint16(in.number(t.bounds()))
			}
		}
		if len(s.genes) > 0 {
			o.genome = sim.Genome(in.number(0, 1<<(2*len(s.genes))-1))
			for locus := range s.genes {
				if in.require(o.genome.At(locus) <= sim.NoA); in.failed {
					return o
				}
			}
			w.express(s, &o)
		}
	}
	if n := len(w.diseases); n > 0 {
		o.immune, o.illness, o.illFor = uint8(in.number(0, 1<<n-1)), uint8(in.number(0, n)), uint16(in.number(0, maxIllness))
		in.require((o.illness == 0) == (o.illFor == 0) && (o.illness == 0 || w.diseases[o.illness-1].hosts.Has(species)))
	}
	return o
}

// readLifespans reports whether the data suits the animals. None suits any.
func (w *world) readLifespans(data []byte) bool {
	if len(data) == 0 {
		return true
	}
	in := reader{data: data}
	for _, at := range w.living(&w.animals, w.scratch) {
		o := &w.animals.organisms[at]
		o.lifespan = uint16(in.number(0, longestLife))
		in.require(o.lifespan == 0 || o.lifespan >= o.life)
	}
	return !in.failed && len(in.data) == 0
}

// A reader gives the least value for whatever it cannot read, and remembers that it failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) require(ok bool) { r.failed = r.failed || !ok }

func (r *reader) number(least, most int) int {
	n, width := binary.Uvarint(r.data)
	if width <= 0 || n < uint64(least) || n > uint64(most) {
		r.failed = true
		return least
	}
	r.data = r.data[width:]
	return int(n)
}
