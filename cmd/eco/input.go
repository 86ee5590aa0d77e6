package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// standardStream is the file name that stands for standard input or output.
const standardStream = "-"

// openFile reads a file of any of our formats.
func openFile(name string, l sim.Limits) (sim.File, error) {
	data, err := readFile(name)
	if err != nil {
		return sim.File{}, about(name, err)
	}
	file, err := catalog.Read(context.Background(), data, catalog.Options{Limits: l})
	return file, about(name, err)
}

// readFile reads no more than it takes to see that a file is too large.
func readFile(name string) (data []byte, err error) {
	f := os.Stdin
	if name != standardStream {
		if f, err = os.Open(name); err != nil {
			return nil, err
		}
		defer f.Close()
	}
	return io.ReadAll(io.LimitReader(f, catalog.MaxFile+1))
}

// about puts a file's name, once, in front of an error, if there is one.
func about(name string, err error) error {
	if err == nil {
		return nil
	}
	if name == standardStream {
		name = "standard input"
	}
	if system, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one is about another file
		err = system.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// startWorld starts the kind of world that args name, or else the world in that file.
func startWorld(args []string, l sim.Limits) (sim.World, error) {
	kindOrFile, settings, err := splitArguments(args)
	if err != nil {
		return nil, err
	}
	kind, notAKind := catalog.Find(kindOrFile)
	var file sim.File
	switch _, ruleFile := cutRuleFile(args); {
	case ruleFile != "" && notAKind == nil:
		return nil, sim.Errorf("A rule file goes with a pattern's file. For a soup, name its folder in `ECO_RULES`, and write `rule=NAME`.")
	case ruleFile != "":
		if file, err = openWithRuleFile(kindOrFile, ruleFile, l); err != nil {
			return nil, err
		}
	case notAKind == nil:
		return kind.New(settings, l)
	default:
		file, err = openFile(kindOrFile, l)
	}
	if errors.Is(err, fs.ErrNotExist) {
		if kind, key := optionTaking(kindOrFile, l); kind != nil {
			return nil, fmt.Errorf("%w. For the %s, write `%s %[2]s=%[4]s`", err, key, kind.Name, kindOrFile)
		}
		return nil, fmt.Errorf("%w. %w", err, notAKind)
	} else if err != nil {
		return nil, err
	}

	var dataset string
	settings = slices.DeleteFunc(settings, func(s sim.Setting) bool {
		if s.Key == "dataset" {
			dataset = s.Value
		}
		return s.Key == "dataset"
	})
	w, err := worldIn(file, dataset)
	if err != nil {
		return nil, about(kindOrFile, err)
	}
	switch {
	case len(settings) == 0:
		return w, nil
	case isDescription(w):
		seed := sim.Setting{Key: "seed", Value: strconv.FormatUint(w.Status().Seed, 10)}
		return w.(sim.Designable).Restart(append([]sim.Setting{seed}, settings...), l)
	}
	return w, w.Set(settings)
}

// isDescription reports whether a world is just as its description starts it, so that
// options which shape the start, the seed among them, can still be given.
func isDescription(w sim.World) bool {
	_, described := w.(sim.Designable)
	return described && w.Status().Step == 0 && !w.Status().Edited
}

// optionTaking finds a kind's option that takes a word as its value, such as the
// name of a pattern or a scenario. The kind is nil if there is none.
func optionTaking(word string, l sim.Limits) (kind *sim.Kind, key string) {
	for _, kind := range catalog.Kinds() {
		for _, o := range kind.Options {
			if o.Type != sim.Word {
				continue
			}
			if _, err := kind.New([]sim.Setting{{Key: o.Name, Value: word}}, l); err == nil {
				return kind, o.Name
			}
		}
	}
	return nil, ""
}

// tellSeed names a seed that was drawn, where the results themselves do not.
func tellSeed(w sim.World, args []string) {
	_, settings, _ := splitArguments(args)
	if status := w.Status(); status.Seeded && status.Step == 0 && !slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "seed" }) {
		fmt.Fprintf(os.Stderr, "eco: This is `seed=%d`.\n", status.Seed)
	}
}

var errStudentOutput = sim.Errorf("This is a program's output, not a world. `eco check` checks it.")

// worldIn returns a file's world, or a homework's dataset, by default the first.
func worldIn(file sim.File, dataset string) (sim.World, error) {
	switch {
	case file.IsOutput:
		return nil, errStudentOutput
	case file.World != nil && dataset != "":
		return nil, sim.Errorf("Only a homework file has datasets. Leave out `dataset`.")
	case file.World != nil:
		return file.World, nil
	}
	datasets := file.Input.Datasets()
	if dataset == "" && datasets > 1 {
		fmt.Fprintf(os.Stderr, "eco: This is dataset 1 of %d. Add `dataset=2` for the next.\n", datasets)
	}
	k, err := sim.ParseWhole("`dataset`", cmp.Or(dataset, "1"), 1, int64(datasets))
	if err != nil {
		return nil, err
	}
	return file.Input.World(context.Background(), int(k))
}
