//go:build !amd64 && !arm64

package kernel

const hasVector = false

func stepVector(*Kernel, *Square, int) { panic("no vector kernel") }

func centreVector(_ *Kernel, _, _, _, _, _ *Leaf, _ int) { panic("no vector kernel") }

func updateVector(_ *Kernel, _, _ *Square, _ *Links, _ []uint32, _ *Reach, _ int) {
	panic("no vector kernel")
}
