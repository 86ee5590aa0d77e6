package kernel

import "golang.org/x/sys/cpu"

var (
	hasTableVector = cpu.X86.HasAVX2
	hasTableWide   = hasWide && cpu.X86.HasAVX512VBMI
)

// The assembly's frame is sized by hand, and this fails to compile if a batch outgrows it.
const _ uint = 16 - tableBatch

// A spoilage is what remains of a square after some steps.
type spoilage struct {
	sound Square // the cells that are still right
	// pairs has a bit for each upper pair of rows, and then each lower, with a row that is
	// sound after one more step.
	pairs [2]uint8
	_     [30]byte // which keeps every entry's vectors aligned alike
}

// spoilages has an entry for each number of steps.
var spoilages = func() (all [9]spoilage) {
	for n := range all {
		for r := n; r < 32-n; r++ {
			*all[n].sound.Row(r) = ^uint32(0) >> (2 * n) << n
			if n > 0 {
				all[n-1].pairs[r/2%2] |= 1 << (r / 4)
			}
		}
	}
	return all
}()

// For each set of lanes, packings has the permutation that brings them to the front of a
// vector. Unpackings has the inverse, with the top bit set in the lanes of the set.
var packings, unpackings = func() (pack, unpack [256][8]uint8) {
	for set := range pack {
		var packed uint8
		for lane := range uint8(8) {
			if set>>lane&1 != 0 {
				pack[set][packed], unpack[set][lane] = lane, packed|0x80
				packed++
			}
		}
	}
	return pack, unpack
}()

// stepTableVector is [table.step] in AVX2. It takes 1 to 8 steps, in one to [tableBatch] squares.
func stepTableVector(t *table, squares []Square, n int) {
	stepPairs(t, squares, n, &spoilages, &packings, &unpackings)
}

//go:noescape
func stepPairs(t *table, squares []Square, n int, spoilages *[9]spoilage, packings, unpackings *[256][8]uint8)

// stepTableWide is [table.step] in AVX-512, for at least one step.
//
//go:noescape
func stepTableWide(upperRows *[64]uint8, s *Square, n int)

// The rest are what the AVX2 kernel does before and after its steps.

//go:noescape
func gatherVector(s, src *Square, t uint32, l *Links)

//go:noescape
func storeVector(dst, s *Square) Reach

//go:noescape
func joinVector(s *Square, nw, ne, sw, se *Leaf)

//go:noescape
func middleVector(centre *Leaf, s *Square)
