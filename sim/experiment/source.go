package experiment

import (
	"slices"
	"sync"

	"ecobot/sim"
)

// A source starts the worlds of an experiment. It is called from many goroutines.
type source func([]sim.Setting, sim.Limits) (sim.World, error)

// fresh starts new worlds of a kind.
func fresh(kind *sim.Kind) source {
	return func(settings []sim.Setting, l sim.Limits) (sim.World, error) { return kind.New(settings, l) }
}

// restarts starts new worlds of one description.
func restarts(w sim.Designable) source {
	var mu sync.Mutex // A world is not safe for concurrent use.
	return func(settings []sim.Setting, l sim.Limits) (sim.World, error) {
		mu.Lock()
		defer mu.Unlock()
		return w.Restart(settings, l)
	}
}

// futures starts copies of a world as it stands, each with its own settings and seed.
func futures(w sim.World) source {
	var mu sync.Mutex // A world is not safe for concurrent use.
	return func(settings []sim.Setting, _ sim.Limits) (sim.World, error) {
		mu.Lock()
		future := w.Clone()
		mu.Unlock()
		return future, future.Set(settings)
	}
}

// optionsOf returns the options of a kind's worlds. Where users describe the species,
// those depend on the description that a setting names, such as a scenario.
func optionsOf(kind *sim.Kind, settings []sim.Setting, l sim.Limits) ([]sim.Option, error) {
	known := slices.Concat(designTable.Options(), kind.Options)
	var words []sim.Setting
	allKnown := true
	for _, s := range settings {
		if i, err := sim.FindOption(known, s.Key); err != nil {
			allKnown = false
		} else if known[i].Type == sim.Word {
			words = append(words, s)
		}
	}
	if allKnown {
		return kind.Options, nil
	}
	w, err := kind.New(words, l)
	if err != nil {
		return nil, err
	}
	return sim.OptionsOf(w), nil
}

// needChance refuses a world whose futures are all the same.
func needChance(w sim.World) error {
	if kind := w.Status().Kind; !kind.Random {
		return sim.Errorf("A %s world has no chance in its steps, so every future of it is the same. One run shows what happens.", kind.Title)
	}
	return nil
}
