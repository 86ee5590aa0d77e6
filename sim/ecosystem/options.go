package ecosystem

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecobot/sim"
	"ecobot/sim/option"
)

var worldOptions = option.Table[habitat]{
	{
		Option: sim.Option{Name: "scenario", Help: "a ready-made world", Type: sim.Word, Default: defaultScenario, Choices: scenarioNames, Fixed: true},
		// The scenario is chosen before any option is set, since the others overlay it.
		Set: func(*habitat, string, sim.Limits) error { return nil },
	},
	option.Whole(side("size", "rows and columns at once"), habitatRows, habitatCols),
	option.Whole(side("rows", "the grid's height", "height"), habitatRows),
	option.Whole(side("cols", "the grid's width", "columns", "width"), habitatCols),
	option.Seed(func(h *habitat) *uint64 { return &h.seed }),
	percentage(sim.Option{Name: "sun", Aliases: []string{"light"}, Help: "light, as a percentage of the usual", Max: 400, Default: "100"},
		func(h *habitat) *int { return &h.sun }),
	option.Whole(sim.Option{Name: "season", Aliases: []string{"seasons", "year"}, Help: "steps in a year of waxing and waning sun; 0 for none", Max: 10_000, Default: "0"},
		func(h *habitat) *int { return &h.season }),
	percentage(sim.Option{Name: "ground", Help: "the ground's shade: 0 is white and 100 black", Max: 100, Default: "50"},
		func(h *habitat) *int { return &h.ground }),
	option.Probability(sim.Option{Name: "mutation", Help: "how far an evolving trait may stray at birth, as a share of its range", Default: "0.05"},
		func(h *habitat) *option.Chance { return &h.mutation }),
	option.Whole(sim.Option{Name: "patches", Help: "walls cut the grid into this many patches each way", Min: 1, Max: 20, Default: "1", Fixed: true},
		func(h *habitat) *int { return &h.patches }),
	option.Whole(sim.Option{Name: "corridors", Aliases: []string{"corridor"}, Help: "the width of the gap between two patches", Max: 100, Default: "0", Fixed: true},
		func(h *habitat) *int { return &h.corridors }),
}

func habitatRows(h *habitat) *int { return &h.rows }
func habitatCols(h *habitat) *int { return &h.cols }

func side(name, help string, aliases ...string) sim.Option {
	return sim.Option{Name: name, Aliases: aliases, Help: help, Type: sim.Side, Min: 1, Default: "30", Fixed: true}
}

// percentage is a whole number that may be typed with a percent sign.
func percentage[C any](o sim.Option, field func(*C) *int) option.Row[C] {
	o.Percent = true
	row := option.Whole(o, field)
	set := row.Set
	row.Set = func(c *C, value string, l sim.Limits) error { return set(c, strings.TrimSuffix(value, "%"), l) }
	return row
}

const maxStart = 4_000_000 // the cells of the largest grid

// In these tables, Get returns "" for an option that is left to the world.
var (
	eatsOption = option.Row[species]{
		Option: sim.Option{Name: "eats", Aliases: []string{"eat", "food"}, Help: "`sun` for a plant, or a list of species", Type: sim.Word, Choices: []string{plantsName, animalsName, "plants,animals"}},
		Get:    func(s *species) string { return strings.Join(s.eats, ",") },
		Set: func(s *species, value string, _ sim.Limits) (err error) {
			if s.eats, err = parseList("eats", value); len(s.eats) > 1 && s.isPlant() {
				return sim.Errorf("A plant lives on the sun alone. Give `eats=sun`, or a list of species without `sun`.")
			}
			return err
		},
	}
	startOption = option.Row[species]{
		Option: sim.Option{Name: "start", Help: "how many there are at first", Max: maxStart, PerCell: true, Fixed: true},
		Get:    func(s *species) string { return ifSet(s.start != automatic, strconv.Itoa(s.start)) },
		Set: func(s *species, value string, _ sim.Limits) error {
			n, err := sim.ParseWhole("`start`", value, 0, maxStart)
			s.start = int(n)
			return err
		},
	}
	evolvesOption = option.Row[species]{
		Option: sim.Option{Name: "evolves", Aliases: []string{"evolve"}, Help: "traits that offspring inherit with variation", Type: sim.Word, Default: nothingName, Choices: []string{"shade", "speed,sight", nothingName}},
		Get:    func(s *species) string { return s.evolves.String() },
		Set: func(s *species, value string, _ sim.Limits) (err error) {
			s.evolves, err = parseTraits(value)
			return err
		},
	}
	varietyOption = option.Probability(sim.Option{Name: "variety", Help: "how far the first animals' evolving traits stray, as a share of the range", Default: "0.2", Fixed: true},
		func(s *species) *option.Chance { return &s.variety })
	rootsOption = option.Probability(sim.Option{Name: "roots", Help: "chance that a grazed plant grows back; roots slow its growth", Default: "0.5"},
		func(s *species) *option.Chance { return &s.roots })
	lookOptions = option.Table[species]{{
		Option: sim.Option{Name: "glyph", Help: "its character on the board", Type: sim.Word, Choices: []string{"x", "W", "*"}},
		Get:    func(s *species) string { return ifSet(s.glyphChosen, formatGlyph(s.glyph)) },
		Set: func(s *species, value string, _ sim.Limits) (err error) {
			s.glyph, err = parseGlyph(value)
			s.glyphChosen = true
			return err
		},
	}, {
		Option: sim.Option{Name: "color", Aliases: []string{"colour"}, Help: "its colour in pictures", Type: sim.Word, Choices: []string{"orange", "purple", "f28e1c"}},
		Get:    func(s *species) string { return ifSet(s.colorChosen, formatColor(s.color)) },
		Set: func(s *species, value string, _ sim.Limits) (err error) {
			s.color, err = parseColor(value)
			s.colorChosen = true
			return err
		},
	}}

	shapeOption = option.Row[species]{
		Option: sim.Option{Name: "shape", Help: "the animal that it looks like in pictures", Type: sim.Word, Choices: shapeNames()},
		Get:    func(s *species) string { return ifSet(s.shapeChosen, string(s.shape)) },
		Set: func(s *species, value string, _ sim.Limits) (err error) {
			s.shape, err = parseShape(value)
			s.shapeChosen = true
			return err
		},
	}

	// designOptions are those of a member's design. None of them is free, but for its shape.
	designOptions  = option.Table[species]{eatsOption, traitOption(speed), traitOption(sight), traitOption(size), traitOption(shade), evolvesOption, shapeOption}
	animalOptions  = slices.Concat(designOptions, option.Table[species]{varietyOption, matesOption, startOption}, lookOptions)
	plantOptions   = slices.Concat(option.Table[species]{eatsOption, rootsOption, startOption}, lookOptions)
	speciesOptions = slices.Concat(animalOptions, option.Table[species]{rootsOption})
)

func ifSet(set bool, value string) string {
	if set {
		return value
	}
	return ""
}

func traitOption(t trait) option.Row[species] {
	about := traitTable[t]
	o := sim.Option{Name: about.name, Help: about.help, Min: int64(about.least), Max: int64(about.most), Default: strconv.Itoa(about.usual)}
	return noting(option.Whole(o, func(s *species) *int { return &s.traits[t] }), func(s *species) { s.retyped |= 1 << t })
}

// noting makes an option call note whenever it is set, even to the value that it had.
func noting[C any](row option.Row[C], note func(*C)) option.Row[C] {
	set := row.Set
	row.Set = func(c *C, value string, l sim.Limits) error {
		note(c)
		return set(c, value, l)
	}
	return row
}

const maxIllness = 1000 // steps

var diseaseOptions = option.Table[disease]{
	{
		Option: sim.Option{Name: "infects", Aliases: []string{"infect"}, Help: "the species that can catch it", Type: sim.Word, Choices: []string{animalsName, plantsName}},
		Get:    func(x *disease) string { return strings.Join(x.infects, ",") },
		Set: func(x *disease, value string, _ sim.Limits) (err error) {
			x.infects, err = parseList("infects", value)
			return err
		},
	},
	option.Probability(sim.Option{Name: "spread", Help: "chance, each step, of passing to each neighbour", Default: "0.3"},
		func(x *disease) *option.Chance { return &x.spread }),
	option.Whole(sim.Option{Name: "lasts", Help: "steps that the illness lasts", Min: 1, Max: maxIllness, Default: "20"},
		func(x *disease) *int { return &x.lasts }),
	option.Probability(sim.Option{Name: "kills", Help: "share of the ill that die of it", Default: "0.1"},
		func(x *disease) *option.Chance { return &x.kills }),
	noting(option.Probability(sim.Option{Name: "immune", Help: "share that is immune at first; `set` vaccinates up to it", Default: "0"},
		func(x *disease) *option.Chance { return &x.immune }), func(x *disease) { x.vaccinate = true }),
	option.Whole(sim.Option{Name: "start", Help: "how many are ill at first", Max: maxStart, Default: "3", Fixed: true},
		func(x *disease) *int { return &x.start }),
}

var (
	defaultSpecies = sync.OnceValue(func() species {
		s := defaults(speciesOptions)
		s.start = automatic
		return s
	})
	defaultDisease = sync.OnceValue(func() disease { return defaults(diseaseOptions) })
)

func defaults[C any](table option.Table[C]) C {
	c, err := table.New(nil, anySize)
	if err != nil {
		panic(err) // The tables' own defaults are in range.
	}
	return c
}

// anySize stands in where no side is being set, or the caller checks the sides itself.
var anySize = sim.Limits{Side: math.MaxInt16}

func setAll[C any](table option.Table[C], c *C, settings []sim.Setting) error {
	options := table.Options()
	for _, s := range settings {
		i, err := sim.FindOption(options, s.Key)
		if err != nil {
			return err
		}
		if err := table[i].Set(c, s.Value, anySize); err != nil {
			return err
		}
	}
	return nil
}

func (s *species) options() option.Table[species] {
	if s.isPlant() {
		return plantOptions
	}
	return animalOptions
}

// set applies settings, and refuses those that mean nothing for this kind of species.
func (s *species) set(settings []sim.Setting) error {
	if err := setAll(speciesOptions, s, settings); err != nil {
		return err
	}
	if s.eats == nil {
		return sim.Errorf("%s needs a food. After the name, write `eats=sun` for a plant, or a list such as `eats=grass,clover`.", sim.Quote(s.name))
	}
	own := s.options().Options()
	for _, setting := range settings {
		switch _, err := sim.FindOption(own, setting.Key); {
		case err != nil && s.isPlant():
			return sim.Errorf("%s is for animals, and %s is a plant.", sim.Quote(setting.Key), sim.Quote(s.name))
		case err != nil:
			return sim.Errorf("%s is for plants, and %s is an animal.", sim.Quote(setting.Key), sim.Quote(s.name))
		}
	}
	return nil
}

// parseList reads names with commas between them, and drops any that is repeated.
func parseList(option, value string) ([]string, error) {
	var keys []string
	for key := range strings.SplitSeq(keyOf(value), ",") {
		if key == "none" {
			key = nothingName
		}
		if key != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		if len(keys) > maxSpecies+2 {
			return nil, sim.Errorf("`%s` lists more species than a world can have.", option)
		}
	}
	if keys == nil {
		return nil, sim.Errorf("`%s` needs a name after it, or several with commas between them.", option)
	}
	return keys, nil
}

func parseTraits(value string) (traitSet, error) {
	keys, err := parseList("evolves", value)
	names := traitNames()
	var set traitSet
	for _, key := range keys {
		if t := slices.Index(names, key); t >= 0 {
			set |= 1 << t
		} else if key != nothingName {
			return 0, sim.Errorf("There is no trait %s to evolve.%s", sim.Quote(key), advise(key, names))
		}
	}
	return set, err
}

func (s traitSet) String() string {
	var names []string
	for t := range traitCount {
		if s.has(t) {
			names = append(names, traitTable[t].name)
		}
	}
	if names == nil {
		return nothingName
	}
	return strings.Join(names, ",")
}
