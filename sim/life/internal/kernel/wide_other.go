//go:build !amd64

package kernel

const hasWide = false

func updateWide(_ *Kernel, _, _ *Square, _ *Links, _ []uint32, _ *Reach, _ int) {
	panic("no wide kernel")
}
