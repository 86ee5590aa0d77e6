package catalog

import (
	"context"
	"errors"
	"strings"

	"ecobot/sim"
	"ecobot/sim/ecosystem"
)

// MaxFile is the size in bytes of the largest file that [Read] takes.
const MaxFile = 8 << 20

// Formats lists what [Read] reads, for a sentence.
const Formats = "Life homework, RLE, plaintext, Life 1.05 and 1.06, macrocell, apgcodes, typed maps, ecosystem files and exported worlds"

// ErrNotOurs means that a dropped file is not meant for eco, and needs no answer.
var ErrNotOurs = errors.New("not one of eco's files")

// Options say how to open a file.
type Options struct {
	Limits sim.Limits
	// Dropped is set for a file that nobody asked us to read.
	Dropped bool
}

// Read reads a file or pasted text, and tells its format from its content.
// The error is [ErrNotOurs] for a dropped file that is not plainly ours, the
// context's, or a [sim.UserError] with the cause and, where there is one, the line.
func Read(ctx context.Context, data []byte, o Options) (sim.File, error) {
	text, fault := decode(ctx, data, o.Limits.Memory)
	switch {
	case ctx.Err() != nil:
		return sim.File{}, ctx.Err()
	case fault == nil:
		return read(ctx, text, o)
	case o.Dropped && !errors.Is(fault, errTextMemory):
		// What came before the fault shows whether anyone wants to hear of it.
		if _, err := read(ctx, text, o); errors.Is(err, ErrNotOurs) {
			return sim.File{}, err
		}
	}
	return sim.File{}, fault
}

func read(ctx context.Context, text string, o Options) (sim.File, error) {
	if isWorldFile(text, o.Dropped) {
		return readWorld(text, o.Limits)
	}
	m, isMap := findMap(text)
	var mapFault error
	if isMap {
		var w sim.World
		if w, mapFault = m.world(o.Limits); mapFault == nil {
			return sim.File{Kind: m.kind, World: w}, nil
		}
	}
	// A text that is no sound map may be another format with an unlucky title, but
	// only if it is no picture: that would be a faulty map run as something else.
	// The boards that a program for the same kind printed may well have its name on top.
	f, err := readByKind(ctx, text, o)
	switch {
	case isMap && ctx.Err() == nil && (m.drawn() && f.Input == nil && f.Kind != m.kind || err != nil && !o.Dropped):
		return sim.File{}, mapFault
	case !errors.Is(err, sim.ErrUnknownFormat):
		return f, err
	case o.Dropped:
		return sim.File{}, ErrNotOurs
	}
	return sim.File{}, unknown(text)
}

// readByKind offers a text to each kind's reader, until one knows its format.
func readByKind(ctx context.Context, text string, o Options) (sim.File, error) {
	// Other readers skip any title, and would take an ecosystem's map for a grid of theirs.
	unmistakable := sim.ReadOptions{Limits: o.Limits, Dropped: true}
	if f, err := ecosystem.Kind().Read(ctx, text, unmistakable); !errors.Is(err, sim.ErrUnknownFormat) {
		return f, err
	}
	for _, kind := range Kinds() {
		if kind.Read == nil {
			continue
		}
		if f, err := kind.Read(ctx, text, sim.ReadOptions(o)); !errors.Is(err, sim.ErrUnknownFormat) {
			return f, err
		}
	}
	return sim.File{}, sim.ErrUnknownFormat
}

// unknown says what a text in none of our formats starts with.
func unknown(text string) error {
	number, first, _ := firstLine(text)
	if first == "" {
		return sim.Errorf("The file is empty.")
	}
	return sim.Errorf("Line %d: I know no format that starts with %s. I read a Life homework (`4 5`, a row and a column a line, then `-1`), "+
		"RLE, plaintext, Life 1.05 and 1.06, macrocell, an apgcode, a map that starts with its kind (`predator`), an ecosystem (`ecosystem`, then `species` lines), and what `export world` writes.",
		number, sim.Quote(first[:min(len(first), piece)]))
}

// firstLine returns the first line that is not blank, its number, and what follows it.
func firstLine(text string) (number int, line, rest string) {
	rest = strings.TrimLeft(text, " \t\n")
	number = 1 + strings.Count(text[:len(text)-len(rest)], "\n")
	line, rest, _ = strings.Cut(rest, "\n")
	return number, line, rest
}
