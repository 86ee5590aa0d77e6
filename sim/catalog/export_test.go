package catalog

import (
	"testing"

	"ecobot/sim"
)

// List adds a kind to the catalog until a test ends, which must not run in parallel.
func List(t *testing.T, kind *sim.Kind) {
	before := kinds
	kinds = append(Kinds(), kind)
	t.Cleanup(func() { kinds = before })
}
