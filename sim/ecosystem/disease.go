package ecosystem

import (
	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

// spreadDiseases gives everything that is ill a turn, in random order, to infect its
// neighbours and to get worse or better. A disease does not pass between the layers.
func (w *world) spreadDiseases() {
	var hosts sim.SpeciesSet
	for i := range w.diseases {
		hosts |= w.diseases[i].hosts
	}
	var hasPlants, hasAnimals bool
	for i := range members(hosts) {
		hasPlants, hasAnimals = hasPlants || w.species[i].level == 0, hasAnimals || w.species[i].level > 0
	}
	if hasPlants {
		w.spreadIn(&w.plants)
	}
	if hasAnimals {
		w.spreadIn(&w.animals)
	}
}

func (w *world) spreadIn(l *layer) {
	places, ill := w.living(l, w.scratch), 0
	for _, at := range places {
		places[ill] = at
		ill += grid.One(l.organisms[at].illness != 0)
	}
	for _, at := range w.dice.Shuffled(places[:ill]) {
		o := &l.organisms[at]
		index := int(o.illness - 1)
		x := &w.diseases[index]
		for _, way := range w.compass {
			if w.canCatch(l, at+way, index) && w.dice.Happens(x.spread) {
				w.infect(&l.organisms[at+way], index)
			}
		}
		switch o.illFor--; {
		case o.illFor > 0:
		case w.dice.Happens(x.kills):
			w.kill(l, at, diseased)
			w.killed[index]++
		default:
			o.illness = 0
			o.immune |= 1 << index
		}
	}
}

func (w *world) isHost(l *layer, at place, disease int) bool {
	c := l.contents[at]
	return c >= sim.FirstSpecies && w.diseases[disease].hosts.Has(indexOf(c))
}

// canCatch reports whether what lives in a cell could fall ill. Nothing has two
// diseases at once.
func (w *world) canCatch(l *layer, at place, disease int) bool {
	o := &l.organisms[at]
	return w.isHost(l, at, disease) && o.illness == 0 && !o.isImmune(disease)
}

func (o *organism) isImmune(disease int) bool { return (o.immune|o.resists)>>disease&1 == 1 }
func (o *organism) has(disease int) bool      { return int(o.illness) == disease+1 }

func (w *world) infect(o *organism, disease int) {
	o.illness, o.illFor = uint8(disease+1), uint16(w.diseases[disease].lasts)
}

// A spot is a cell of one layer.
type spot struct {
	*layer
	at place
}

func (s spot) organism() *organism { return &s.organisms[s.at] }

// spots lists the cells of both layers that pass a test.
func (w *world) spots(wanted func(l *layer, at place) bool) []spot {
	var found []spot
	for _, l := range w.layers() {
		for at := range w.places() {
			if wanted(l, at) {
				found = append(found, spot{l, at})
			}
		}
	}
	return found
}

func (w *world) susceptible(disease int) []spot {
	return w.spots(func(l *layer, at place) bool { return w.canCatch(l, at, disease) })
}

// vaccinate makes hosts that are well immune, until the disease's share of all its
// hosts is, or none is left.
func (w *world) vaccinate(disease int) {
	hosts := w.spots(func(l *layer, at place) bool { return w.isHost(l, at, disease) })
	wanted := int((int64(len(hosts))*int64(w.diseases[disease].immune) + int64(option.Certain)/2) / int64(option.Certain))
	for _, s := range hosts {
		wanted -= grid.One(s.organism().isImmune(disease))
	}
	for _, s := range w.choose(w.susceptible(disease), max(wanted, 0), nil) {
		s.organism().immune |= 1 << disease
	}
}

// introduce starts a disease. The first cases come first, so that there are some
// however many are immune.
func (w *world) introduce(disease int) (cases int) {
	first := w.choose(w.susceptible(disease), w.diseases[disease].start, nil)
	for _, s := range first {
		w.infect(s.organism(), disease)
	}
	w.vaccinate(disease)
	return len(first)
}
