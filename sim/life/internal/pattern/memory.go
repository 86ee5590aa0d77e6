package pattern

import "ecobot/sim"

// The sizes in memory of a [Block] and a [Node].
const BlockBytes, nodeBytes = 24, 32

// Bytes returns the memory that the pattern's lists take.
func (p *Pattern) Bytes() int64 {
	return int64(cap(p.Blocks))*BlockBytes + int64(cap(p.Nodes))*nodeBytes
}

// OutOfMemory returns the error for work that does not fit in a limit of so many bytes.
func OutOfMemory(limit int64) error {
	return &sim.UserError{Message: "The pattern needs more memory than the limit of " + sim.Commas(limit>>20) + " MiB.", Memory: true}
}
