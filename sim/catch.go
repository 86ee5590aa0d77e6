package sim

// A Catchable world lets a class sample, mark and catch what lives in it. Species are
// indexes of [Status.Species].
type Catchable interface {
	World
	// Sample lists, row by row, those of a species that are inside a rectangle.
	Sample(species int, in Rect) []Individual
	// Mark paints those of a species that are at some points. A mark stays with its bearer,
	// whose young have none. It changes nothing that happens, and is not marshalled.
	Mark(species int, at []Point)
	// Catch takes those of a species that are at some points out of the world.
	Catch(species int, at []Point)
}

// An Individual is one plant or animal.
type Individual struct {
	At     Point
	Shade  int // of an animal, on the scale of [Habitat.Ground]
	Marked bool
}
