//go:build amd64 || arm64

package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 processor that Go runs on has NEON.
var hasVector = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2

//go:noescape
func stepVector(k *Kernel, s *Square, n int)

//go:noescape
func centreVector(k *Kernel, centre, nw, ne, sw, se *Leaf, n int)

//go:noescape
func updateVector(k *Kernel, dst, src *Square, links *Links, queue []uint32, changes *Reach, n int)
