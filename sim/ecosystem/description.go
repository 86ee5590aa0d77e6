package ecosystem

import (
	"cmp"
	"image/color"
	"slices"

	"ecobot/sim"
	"ecobot/sim/option"
)

const (
	maxSpecies  = 64 // the bits of a sim.SpeciesSet
	maxDiseases = 8  // the bits of organism.immune
)

// A description is all that a file says of a world. A world and its clones share
// one, so every change is made to a copy and ends with [description.resolve].
type description struct {
	habitat
	species  []species // up the food chain, once resolved
	diseases []disease
	genes    []gene
	drawing  drawing // has no cells unless the file has a map
	lastID   int
}

// A habitat has the options that belong to no species, disease or gene.
type habitat struct {
	scenario            string // "" for a world from a file that names none
	rows, cols          int
	seed                uint64
	sun, season, ground int
	mutation            option.Chance
	patches, corridors  int
}

// An identity is what a species, a disease and a gene have in common.
type identity struct {
	id   int
	name string // as it was typed
	key  string // the name in lower case
	line int    // where it stands in the file that is being read, or else 0
}

// automatic is the start of a species whose numbers are left to the world.
const automatic = -1

type species struct {
	identity
	owner sim.Owner
	since int64

	eats    []string // keys of species, or the words in names.go
	start   int
	traits  [traitCount]int
	evolves traitSet
	variety option.Chance
	roots   option.Chance

	matesNear bool

	glyph                                 byte
	color                                 color.RGBA
	shape                                 sim.Shape
	glyphChosen, colorChosen, shapeChosen bool
	// shapedAs is the key that was last searched for the name of a shape.
	shapedAs string

	// retyped has the traits that were set since a world last adopted the description.
	retyped traitSet

	niche
	heritage
}

func (s *species) isPlant() bool { return slices.Contains(s.eats, sunName) }

type disease struct {
	identity
	infects               []string
	start, lasts          int
	spread, kills, immune option.Chance

	// vaccinate says that immune was set since a world last adopted the description.
	vaccinate bool

	hosts sim.SpeciesSet
}

func (d *description) clone() *description {
	c := *d
	c.species, c.diseases, c.genes = slices.Clone(d.species), slices.Clone(d.diseases), slices.Clone(d.genes)
	return &c
}

// speciesIndex returns the index of the species with that key, or -1.
func (d *description) speciesIndex(key string) int {
	for i := range d.species {
		if d.species[i].key == key {
			return i
		}
	}
	return -1
}

// indexOfID returns the index of the species with that ID, or -1.
func (d *description) indexOfID(id int) int {
	for i := range d.species {
		if d.species[i].id == id {
			return i
		}
	}
	return -1
}

// diseaseIndex returns the index of the disease with that key, or -1.
func (d *description) diseaseIndex(key string) int {
	return slices.IndexFunc(d.diseases, func(x disease) bool { return x.key == key })
}

// identityOf returns the species, disease or gene with that key, or nil.
func (d *description) identityOf(key string) *identity {
	if i := d.speciesIndex(key); i >= 0 {
		return &d.species[i].identity
	}
	if i := d.diseaseIndex(key); i >= 0 {
		return &d.diseases[i].identity
	}
	if i := d.geneIndex(key); i >= 0 {
		return &d.genes[i].identity
	}
	return nil
}

// keys lists the species, then the diseases, and then the genes.
func (d *description) keys() []string {
	var keys []string
	for i := range d.species {
		keys = append(keys, d.species[i].key)
	}
	for _, x := range d.diseases {
		keys = append(keys, x.key)
	}
	for _, g := range d.genes {
		keys = append(keys, g.key)
	}
	return keys
}

func (d *description) newIdentity(name string) (identity, error) {
	if err := checkName(name); err != nil {
		return identity{}, err
	}
	if taken := d.identityOf(keyOf(name)); taken != nil {
		return identity{}, nameTaken(taken)
	}
	d.lastID++
	return identity{id: d.lastID, name: name, key: keyOf(name)}, nil
}

// defineSpecies adds a species, or changes the one of that name.
func (d *description) defineSpecies(name string, settings []sim.Setting) (*species, error) {
	i := d.speciesIndex(keyOf(name))
	if i < 0 {
		if len(d.species) == maxSpecies {
			return nil, sim.Errorf("A world has room for %d species, and %s would be one more.", maxSpecies, sim.Quote(name))
		}
		id, err := d.newIdentity(name)
		if err != nil {
			return nil, err
		}
		s := defaultSpecies()
		s.identity, i = id, len(d.species)
		d.species = append(d.species, s)
	} else if err := d.checkNotInherited(&d.species[i], settings); err != nil {
		return nil, err
	}
	s := &d.species[i]
	return s, s.set(settings)
}

// defineDisease adds a disease, or changes the one of that name.
func (d *description) defineDisease(name string, settings []sim.Setting) (*disease, error) {
	i := d.diseaseIndex(keyOf(name))
	if i < 0 {
		if len(d.diseases) == maxDiseases {
			return nil, sim.Errorf("A world has room for %d diseases, and %s would be one more.", maxDiseases, sim.Quote(name))
		}
		id, err := d.newIdentity(name)
		if err != nil {
			return nil, err
		}
		x := defaultDisease()
		x.identity, i = id, len(d.diseases)
		d.diseases = append(d.diseases, x)
	}
	x := &d.diseases[i]
	if err := setAll(diseaseOptions, x, settings); err != nil {
		return nil, err
	}
	if x.infects == nil {
		return nil, sim.Errorf("Say which species can catch %s, as in `infects=rabbits`.", x.name)
	}
	return x, nil
}

// replaceName rewrites every list that names a species. An empty new key takes the
// species off the lists.
func (d *description) replaceName(old, key string) {
	replace := func(list []string) []string {
		i := slices.Index(list, old)
		if i < 0 {
			return list
		}
		if list = slices.Clone(list); key != "" && !slices.Contains(list, key) {
			list[i] = key
			return list
		}
		if len(list) == 1 {
			return []string{nothingName}
		}
		return slices.Delete(list, i, i+1)
	}
	for i := range d.species {
		d.species[i].eats = replace(d.species[i].eats)
	}
	for i := range d.diseases {
		d.diseases[i].infects = replace(d.diseases[i].infects)
	}
}

// resolve checks that the parts of a description agree, puts the species in order,
// and works out all that follows from their options.
func (d *description) resolve() error {
	if err := d.linkWeb(); err != nil {
		return err
	}
	d.findLevels()
	slices.SortFunc(d.species, func(a, b species) int { return cmp.Or(a.level-b.level, a.id-b.id) })
	// The links are sets of indexes, which the sort has changed.
	if err := d.linkWeb(); err != nil {
		return err
	}
	d.findRelations()
	if err := d.linkGenes(); err != nil {
		return err
	}
	if err := d.assignLooks(); err != nil {
		return err
	}
	d.assignShapes()
	return nil
}

// blame adds the line of the file, if there is one, to an error about its subject.
func (id identity) blame(err error) error {
	if id.line == 0 {
		return err
	}
	return atLine(id.line, err)
}

// forgetLines keeps later errors from naming the lines of a file that has been read.
func (d *description) forgetLines() {
	for _, key := range d.keys() {
		d.identityOf(key).line = 0
	}
}
