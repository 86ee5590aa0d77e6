package ecosystem

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"ecobot/sim"
	"ecobot/sim/option"
)

// A marshalled world is a version byte, the length of a [header] as a varint, that
// header in JSON, and then unsigned varints. For each cell, row by row, they are:
//
//	1 plus what the map has there, if there is a map
//	the content of the plant layer, and the organism if it is a plant
//	the same for the animal layer
//
// An organism is its energy; for an animal its life, its rest, its evolving traits and,
// if its species has genes, its genome; and if the world has diseases its immunities,
// its illness and the steps left of that.
//
// A world that says nothing of genes or mates is written as the plain version, so that
// an older process that shares the store during an upgrade can still open it.
const (
	plainVersion = 1
	geneVersion  = 2
)

// A header has all but the cells. Options are stored by name, and defaults too, so
// that changing one cannot change a stored world.
type header struct {
	Scenario string          `json:"scenario,omitempty"`
	Seed     uint64          `json:"seed"`
	Options  string          `json:"options"`
	Species  []storedSpecies `json:"species"`
	Diseases []storedDisease `json:"diseases,omitempty"`
	Genes    []storedGene    `json:"genes,omitempty"`
	LastID   int             `json:"lastID"`
	HasMap   bool            `json:"hasMap,omitempty"`
	Step     int64           `json:"step"`
	Edited   bool            `json:"edited,omitempty"`
	Dice     []byte          `json:"dice"`
	Events   storedFates     `json:"events"`
	Ledger   ledger          `json:"ledger"`
	// Lifespans has a varint for each animal, row by row. Older processes leave it out.
	Lifespans []byte `json:"lifespans,omitempty"`
}

type storedSpecies struct {
	ID        int           `json:"id"`
	Name      string        `json:"name"`
	Options   string        `json:"options"`
	Glyph     string        `json:"glyph"`
	Color     string        `json:"color"`
	Shape     sim.Shape     `json:"shape,omitempty"`
	OwnerID   string        `json:"ownerID,omitempty"`
	OwnerName string        `json:"ownerName,omitempty"`
	Since     int64         `json:"since,omitempty"`
	Fates     storedFates   `json:"fates"`
	EatenBy   map[int]int64 `json:"eatenBy,omitempty"` // by the eater's ID
	Intake    int64         `json:"intake,omitempty"`
	Meat      int64         `json:"meat,omitempty"`
	DiedOut   int64         `json:"diedOut,omitempty"`
	Latest    deaths        `json:"latest,omitempty"`
}

type storedDisease struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Options string `json:"options"`
	Killed  int64  `json:"killed,omitempty"`
}

type storedGene struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Options string `json:"options"`
}

type storedFates struct {
	Born     int64 `json:"born,omitempty"`
	Eaten    int64 `json:"eaten,omitempty"`
	Starved  int64 `json:"starved,omitempty"`
	Diseased int64 `json:"diseased,omitempty"`
	Aged     int64 `json:"aged,omitempty"`
	Removed  int64 `json:"removed,omitempty"`
}

func storeFates(f [fateCount]int64) storedFates {
	return storedFates{f[born], f[eaten], f[starved], f[diseased], f[aged], f[removed]}
}

func (f storedFates) counts() [fateCount]int64 {
	return [fateCount]int64{born: f.Born, eaten: f.Eaten, starved: f.Starved, diseased: f.Diseased, aged: f.Aged, removed: f.Removed}
}

// storeOptions writes every option that has a value, as "key=value" with spaces between.
func storeOptions[C any](table option.Table[C], c *C) string {
	var text []byte
	for _, row := range table {
		if row.Get != nil && row.Get(c) != "" {
			text = append(text, " "+row.Name+"="+row.Get(c)...)
		}
	}
	return string(text[1:])
}

func (d *description) version() byte {
	if len(d.genes) > 0 || slices.ContainsFunc(d.species, func(s species) bool { return s.matesNear }) {
		return geneVersion
	}
	return plainVersion
}

// storedOptions returns the options of a species that the world's version has.
func (d *description) storedOptions(s *species) option.Table[species] {
	if d.version() == geneVersion {
		return s.options()
	}
	return slices.DeleteFunc(slices.Clone(s.options()), func(row option.Row[species]) bool { return row.Name == matesOption.Name })
}

func (w *world) header() (header, error) {
	dice, err := w.dice.MarshalBinary()
	h := header{
		Scenario: w.scenario, Seed: w.seed, Options: storeOptions(worldOptions, &w.habitat), LastID: w.lastID, HasMap: w.drawing.cells != nil,
		Step: w.step, Edited: w.edited, Dice: dice, Events: storeFates(w.events), Ledger: w.ledger,
	}
	for i := range w.species {
		s, r := &w.species[i], &w.records[i]
		eatenBy := map[int]int64{}
		for eater := range w.species {
			if n := r.eatenBy[eater]; n > 0 {
				eatenBy[w.species[eater].id] = n
			}
		}
		h.Species = append(h.Species, storedSpecies{
			ID: s.id, Name: s.name, Options: storeOptions(w.storedOptions(s), s), Glyph: formatGlyph(s.glyph), Color: formatColor(s.color), Shape: s.shape,
			OwnerID: s.owner.ID, OwnerName: s.owner.Name, Since: s.since,
			Fates: storeFates(r.fates), EatenBy: eatenBy, Intake: r.intake, Meat: r.meat, DiedOut: r.diedOut, Latest: r.latest,
		})
	}
	for i := range w.diseases {
		x := &w.diseases[i]
		h.Diseases = append(h.Diseases, storedDisease{ID: x.id, Name: x.name, Options: storeOptions(diseaseOptions, x), Killed: w.killed[i]})
	}
	for i := range w.genes {
		g := &w.genes[i]
		h.Genes = append(h.Genes, storedGene{ID: g.id, Name: g.name, Options: storeOptions(geneOptions, g)})
	}
	for _, at := range w.living(&w.animals, w.scratch) {
		h.Lifespans = binary.AppendUvarint(h.Lifespans, uint64(w.animals.organisms[at].lifespan))
	}
	return h, err
}

func (w *world) MarshalBinary() ([]byte, error) {
	h, err := w.header()
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	data := append(make([]byte, 0, len(text)+6*w.rows*w.cols), w.version())
	data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
	cell := 0
	for at := range w.places() {
		if h.HasMap {
			data = binary.AppendUvarint(data, uint64(w.drawing.cells[cell]+1))
			cell++
		}
		for _, l := range w.layers() {
			if data = append(data, byte(l.contents[at])); l.contents[at] >= sim.FirstSpecies {
				data = w.appendOrganism(data, &w.species[indexOf(l.contents[at])], &l.organisms[at])
			}
		}
	}
	return data, nil
}

func (w *world) appendOrganism(data []byte, s *species, o *organism) []byte {
	number := func(n uint64) { data = binary.AppendUvarint(data, n) }
	number(uint64(o.energy))
	if s.level > 0 {
		number(uint64(o.life))
		number(uint64(o.rest))
		for t := range traitCount {
			if s.evolves.has(t) {
				number(uint64(o.traits[t]))
			}
		}
		if len(s.genes) > 0 {
			number(uint64(o.genome))
		}
	}
	if len(w.diseases) > 0 {
		number(uint64(o.immune))
		number(uint64(o.illness))
		number(uint64(o.illFor))
	}
	return data
}
