package ecosystem

import (
	"context"
	"slices"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
)

// A world is a description being played out.
type world struct {
	*description
	board
	dice   grid.Dice
	step   int64
	edited bool

	counts  []int64  // of each species
	records []record // of each species
	killed  []int64  // by each disease
	events  [fateCount]int64
	ledger  ledger

	// These follow from the description, and are shared between clones.
	changed  []sim.Setting
	measures []sim.Measure

	// These mean nothing between calls, and are here so that a step allocates nothing.
	scratch  []place
	readings []int64
}

var (
	_ sim.Designable = (*world)(nil)
	_ sim.Measured   = (*world)(nil)
)

// A fate is something that befalls an organism once.
type fate int

const (
	born fate = iota
	eaten
	starved
	diseased
	aged
	removed
	fateCount
)

var fateNames = [fateCount]string{born: "born", eaten: "eaten", starved: "starved", diseased: "died of disease", aged: "died of age", removed: "removed"}

// A record is the history of one species.
type record struct {
	fates   [fateCount]int64
	eatenBy [maxSpecies]int64
	intake  int64 // all the energy that it has had from its food or the sun
	meat    int64 // the part of the intake that came from animals
	diedOut int64 // the step at which its number last fell to 0
	latest  deaths
}

// deaths are the fates of the latest organisms to die, with the newest in the lowest
// bits. Where fewer have died, the rest are 0, which is no cause of death.
type deaths uint64

const (
	deathsKept = 20
	fateBits   = 3
)

func (d deaths) with(f fate) deaths {
	return (d<<fateBits | deaths(f)) % (1 << (fateBits * deathsKept))
}

func (d deaths) count(f fate) (n int) {
	for ; d != 0; d >>= fateBits {
		n += grid.One(fate(d%(1<<fateBits)) == f)
	}
	return n
}

// A ledger accounts for all energy: what came in, less what went out, is what the
// living hold.
type ledger struct {
	Sun      int64 `json:"sun"`      // in: absorbed by plants
	Released int64 `json:"released"` // in: brought by founders, and by hand
	Spent    int64 `json:"spent"`    // out: upkeep
	Wasted   int64 `json:"wasted"`   // out: undigested, or left in the dead
}

// emptyWorld returns a world of a resolved description, without walls or life.
func emptyWorld(d *description) *world {
	w := &world{
		board:   newBoard(d.rows, d.cols),
		counts:  make([]int64, len(d.species)),
		records: make([]record, len(d.species)),
		killed:  make([]int64, len(d.diseases)),
		scratch: make([]place, d.rows*d.cols+1),
	}
	w.describeAs(d)
	w.dice.Seed(d.seed)
	return w
}

// describeAs makes d the description, which must not be changed from then on.
func (w *world) describeAs(d *description) {
	for i := range d.species {
		d.species[i].retyped = 0
	}
	for i := range d.diseases {
		d.diseases[i].vaccinate = false
	}
	w.description, w.changed, w.measures = d, d.changes(), d.listMeasures()
	w.readings = make([]int64, len(w.measures))
}

func (w *world) Clone() sim.World { return w.copy() }

func (w *world) copy() *world {
	c := *w
	c.plants, c.animals = w.plants.clone(), w.animals.clone()
	c.counts, c.records, c.killed = slices.Clone(w.counts), slices.Clone(w.records), slices.Clone(w.killed)
	c.scratch, c.readings = make([]place, len(w.scratch)), make([]int64, len(w.readings))
	return &c
}

func (w *world) Populations() []int64 { return w.counts }

func (w *world) Advance(ctx context.Context, n int64) (int64, error) {
	const cellsAMillisecond = 30_000
	work := 0
	for done := range n {
		if work >= cellsAMillisecond {
			if err := ctx.Err(); err != nil {
				return done, err
			}
			work = 0
		}
		// The order of the draws in these is part of every seed's history.
		w.step++
		w.growPlants()
		w.moveAnimals()
		w.spreadDiseases()
		work += len(w.plants.contents)
	}
	return max(n, 0), nil
}

// put brings an organism into an empty cell of its layer.
func (w *world) put(l *layer, at place, species int, o organism) {
	l.contents[at], l.organisms[at] = contentOf(species), o
	w.counts[species]++
}

// note counts a fate. The world's own totals leave out plants, which would swamp them.
func (w *world) note(l *layer, species int, f fate) {
	w.records[species].fates[f]++
	if l == &w.animals {
		w.events[f]++
	}
}

// kill takes an organism off the board. Whatever energy it still has is wasted.
func (w *world) kill(l *layer, at place, cause fate) {
	species := indexOf(l.contents[at])
	w.ledger.Wasted += int64(l.organisms[at].energy)
	l.contents[at], l.organisms[at] = sim.Nothing, organism{}
	w.note(l, species, cause)
	w.records[species].latest = w.records[species].latest.with(cause)
	if w.counts[species]--; w.counts[species] == 0 {
		w.records[species].diedOut = w.step
	}
}
