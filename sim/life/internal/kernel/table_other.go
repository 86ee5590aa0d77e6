//go:build !amd64

package kernel

const hasTableVector = false

func stepTableVector(*[64]uint8, []uint32) { panic("no vector kernel") }
