package kernel

import "golang.org/x/sys/cpu"

var hasTableVector = cpu.X86.HasAVX2

// stepTableVector is [table.stepRows] in AVX2. There must be at least three rows.
//
//go:noescape
func stepTableVector(columns *[64]uint8, rows []uint32)
