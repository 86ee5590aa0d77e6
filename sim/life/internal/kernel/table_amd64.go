package kernel

import "golang.org/x/sys/cpu"

var (
	hasTableVector = cpu.X86.HasAVX2
	hasTableWide   = hasWide && cpu.X86.HasAVX512VBMI
)

// stepTableVector is [table.stepRows] in AVX2. It takes at least one step, in
// from one to [tableBatch] squares. Changed is its scratch space.
//
//go:noescape
func stepTableVector(chained *[64]uint8, squares []Square, n int, changed *[tableBatch]uint32)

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
