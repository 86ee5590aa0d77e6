package ecosystem

import (
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/option"
)

// This file has the options of a whole description, as `new`, `set` and `experiment`
// see them: the world's own, and NAME-KEY for each species, disease and gene.

// options lists them all, with their present values as defaults. The species'
// starts are left empty where they are automatic.
func (d *description) options() []sim.Option {
	options := worldOptions.Options()
	for i := range d.species {
		options = append(options, prefixed(d.species[i].key, d.species[i].options(), &d.species[i])...)
	}
	for i := range d.diseases {
		options = append(options, prefixed(d.diseases[i].key, diseaseOptions, &d.diseases[i])...)
	}
	for i := range d.genes {
		options = append(options, prefixed(d.genes[i].key, geneOptions, &d.genes[i])...)
	}
	return options
}

func prefixed[C any](key string, table option.Table[C], c *C) []sim.Option {
	options := table.Options()
	for i := range options {
		o := &options[i]
		o.Name, o.Of, o.Default = key+"-"+o.Name, key, table[i].Get(c)
		o.Aliases = slices.Clone(o.Aliases)
		for j, alias := range o.Aliases {
			o.Aliases[j] = key + "-" + alias
		}
	}
	return options
}

// overlay applies settings. In a running world it refuses those that shape the start.
func (d *description) overlay(settings []sim.Setting, l sim.Limits, running bool) error {
	if len(settings) == 0 {
		return nil
	}
	options := d.options()
	for _, s := range settings {
		i, err := sim.FindOption(options, s.Key)
		if err != nil {
			return err
		}
		o := options[i]
		own := []sim.Setting{{Key: strings.TrimPrefix(o.Name, o.Of+"-"), Value: s.Value}}
		switch {
		case running && o.Fixed:
			err = sim.Errorf("`%s` only shapes how a world starts. Give it to `new`, or use `add` and `remove`.", o.Name)
		case o.Of == "":
			err = worldOptions[i].Set(&d.habitat, s.Value, l)
		case d.diseaseIndex(o.Of) >= 0:
			_, err = d.defineDisease(o.Of, own)
		case d.geneIndex(o.Of) >= 0:
			_, err = d.defineGene(o.Of, own)
		default:
			_, err = d.defineSpecies(o.Of, own)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// changes lists the settings that `new ecosystem` needs to come as near to this
// description as settings can.
func (d *description) changes() []sim.Setting {
	if d.scenario == "" {
		return worldOptions.Changed(d.habitat)
	}
	var changed []sim.Setting
	if d.scenario != defaultScenario {
		changed = append(changed, sim.Setting{Key: "scenario", Value: d.scenario})
	}
	base := scenarios()[d.scenario].description
	changed = appendChanges(changed, "", worldOptions, &base.habitat, &d.habitat)
	for i := range base.species {
		was := &base.species[i]
		if j := d.speciesIndex(was.key); j >= 0 {
			changed = appendChanges(changed, was.key+"-", d.species[j].options(), was, &d.species[j])
		}
	}
	for i := range base.diseases {
		was := &base.diseases[i]
		if j := d.diseaseIndex(was.key); j >= 0 {
			changed = appendChanges(changed, was.key+"-", diseaseOptions, was, &d.diseases[j])
		}
	}
	for i := range base.genes {
		was := &base.genes[i]
		if j := d.geneIndex(was.key); j >= 0 {
			changed = appendChanges(changed, was.key+"-", geneOptions, was, &d.genes[j])
		}
	}
	return changed
}

func appendChanges[C any](changed []sim.Setting, prefix string, table option.Table[C], was, now *C) []sim.Setting {
	for _, row := range table {
		if row.Get != nil && row.Get(now) != row.Get(was) && row.Get(now) != "" {
			changed = append(changed, sim.Setting{Key: prefix + row.Name, Value: row.Get(now)})
		}
	}
	return changed
}

// typed writes the options that differ from their defaults, as they would be typed.
func typed[C any](table option.Table[C], c C) string {
	var words []string
	for _, s := range table.Changed(c) {
		words = append(words, s.String())
	}
	return strings.Join(words, " ")
}

func (w *world) Options() []sim.Option {
	options := w.options()
	starts := w.automaticStarts(w.rows*w.cols - w.walls)
	for i, o := range options {
		if j := w.speciesIndex(o.Of); j >= 0 && o.Name == o.Of+"-start" && o.Default == "" {
			options[i].Default = strconv.Itoa(starts[j])
		}
	}
	return options
}

func (w *world) Set(settings []sim.Setting) error {
	d := w.clone()
	if err := d.overlay(settings, anySize, true); err != nil {
		return err
	}
	if err := w.adopt(d); err != nil {
		return err
	}
	if slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "seed" }) {
		w.dice.Seed(w.seed)
	}
	return nil
}

func (w *world) Restart(settings []sim.Setting, l sim.Limits) (sim.World, error) {
	if name, ok := scenarioIn(settings); ok && name != w.scenario {
		return newWorld(settings, l)
	}
	return w.fresh().start(settings, l)
}

// fresh returns a copy of a description for a new world, with a seed of its own.
func (d *description) fresh() *description {
	d = d.clone()
	d.seed = defaults(worldOptions).seed
	for i := range d.species {
		d.species[i].since = 0
	}
	return d
}
