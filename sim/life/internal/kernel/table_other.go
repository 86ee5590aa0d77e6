//go:build !amd64

package kernel

const (
	hasTableVector = false
	hasTableWide   = false

	noTableVector = "no vector kernel for a table"
)

func stepTableVector(*table, []Square, int)         { panic(noTableVector) }
func stepTableWide(_ *[64]uint8, _ *Square, _ int)  { panic(noTableVector) }
func gatherVector(_, _ *Square, _ uint32, _ *Links) { panic(noTableVector) }
func storeVector(_, _ *Square) Reach                { panic(noTableVector) }
func joinVector(_ *Square, _, _, _, _ *Leaf)        { panic(noTableVector) }
func middleVector(_ *Leaf, _ *Square)               { panic(noTableVector) }
