package kernel

import "golang.org/x/sys/cpu"

var hasWide = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW

// updateWide is updateVector in AVX-512, for an even number of different tiles.
//
//go:noescape
func updateWide(k *Kernel, dst, src *Square, links *Links, queue []uint32, changes *Reach, n int)
