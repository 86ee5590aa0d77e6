// Package sim says what every world is: how it starts ([Kind], [Option]), how
// it changes ([World]), what can be seen of it ([Status], [View]) and what it
// has been ([Series]). The rules themselves are in the packages below it.
//
// It imports nothing else of this module, and does no I/O.
package sim

import (
	"context"
	"io/fs"
)

// A World is one running simulation. It is deterministic: its future depends
// on its marshalled state alone, however the steps are split between calls.
// It is not safe for concurrent use.
type World interface {
	// Status describes the world as it now is.
	Status() Status

	// Populations counts each of Status().Species. It does not allocate, so
	// the slice is good only until the world next changes.
	Populations() []int64

	// View shows a window of the world. Cells outside a grid are empty.
	View(Window) View

	// Advance takes n steps and returns how many it took. If that is fewer,
	// the error is the context's, or a [UserError] that names a limit, and the
	// world stands whole at the last step that it finished. The context is
	// looked at every millisecond or so, never before any work has been done.
	Advance(ctx context.Context, n int64) (int64, error)

	// Edit adds or removes things, and says in a sentence what it did, which
	// may be less than was asked. After an error, which may be the context's,
	// the world is as it was.
	Edit(context.Context, Edit) (string, error)

	// Set changes rules or the seed. After an error the world is as it was.
	Set([]Setting) error

	// Clone returns a copy that goes on independently.
	Clone() World

	// MarshalBinary returns the whole state, for [Kind.Decode].
	MarshalBinary() ([]byte, error)
}

// An Edit is a what-if done by hand: a release, a cull, a wall, a glider.
type Edit struct {
	Remove bool
	What   string // as typed, in lower case but for a [Genotype]
	Text   string // pasted RLE, for which the first word of What stands; usually empty
	Count  int64  // 0 leaves it to the world
	At     *Point // nil leaves it to the world
	To     *Point // if set, the edit is of the straight line from At to here, and has no Count
}

// A Kind is one kind of world.
type Kind struct {
	Name    string // as typed: "predator"
	Title   string // as shown: "Predator"
	Help    string // one line
	Options []Option
	Things  []string // what [World.Edit] can add

	// Random is set if steps draw on chance, so that a new seed changes the future.
	Random bool
	// Leaps is set if one long Advance is far cheaper than many short ones.
	Leaps bool
	// Designable is set if its worlds are [Designable], which a caller can then know
	// without decoding one.
	Designable bool
	// Screen is how many steps every species must last before a seed is good
	// enough for a lesson, or 0 if any seed will do.
	Screen int64

	// New starts a world. Without a seed among the settings it draws one.
	New func([]Setting, Limits) (World, error)
	// Decode restores a marshalled world. It trusts nothing in the data.
	Decode func([]byte, Limits) (World, error)
	// FromMap starts a world from rows of glyphs, the first of which is that
	// line of its file. It is nil for a kind that has no maps.
	FromMap func(settings []Setting, rows []string, firstLine int, l Limits) (World, error)
	// Ideas returns one or two commands ("add swoopies 5") that suit a world
	// as it now is. After an extinction the first is the remedy.
	Ideas func(Status) []string

	// The remaining fields are optional.

	// Aliases are what else people call it, with hyphens for spaces.
	Aliases []string
	// Examples are commands for help to show, such as "set starve=4". Each must work in
	// the world of the latest `new` before it, or else in the kind's default world.
	Examples []string
	// Rescale returns the further settings that keep a ready-made start as crowded, if the
	// given ones change its size. [Kind.New] does not apply them, since a seed's history must stay.
	Rescale func([]Setting, Limits) []Setting
	// Read reads the kind's own formats, from text whose lines end in "\n". The
	// error is [ErrUnknownFormat], the context's, or a [UserError] with the line.
	Read func(ctx context.Context, text string, o ReadOptions) (File, error)
	// Exports are the kind's own formats for writing a world.
	Exports []Export
	// Identify says in a few sentences what becomes of a world, which it leaves as
	// it is. If ctx ends first, it says how far it looked.
	Identify func(context.Context, World) (string, error)
	// Assignment is the programming homework that is set on the kind.
	Assignment *Assignment
}

// Rescaling is [Kind.Rescale] for any kind.
func (k *Kind) Rescaling(settings []Setting, l Limits) []Setting {
	if k.Rescale == nil {
		return nil
	}
	return k.Rescale(settings, l)
}

// Limits bound what a world may ask of the machine.
type Limits struct {
	Side   int   // of a predator or vitality grid
	Memory int64 // in bytes, as Life's engines count them
	// Rules is the folder in which a Life world may look for a rule's file, or nil.
	Rules fs.FS
}

// ChatLimits returns the limits of a world in a channel.
func ChatLimits() Limits { return Limits{Side: 200, Memory: 256 << 20} }

// CommandLineLimits returns the limits of a world that has the machine to itself.
func CommandLineLimits() Limits { return Limits{Side: 2000, Memory: 1 << 30} }
