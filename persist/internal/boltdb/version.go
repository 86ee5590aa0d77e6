package boltdb

import (
	"maps"
	"sync"

	"ecobot/persist/internal/backend"
)

// versions counts each channel's commits since the file was opened. No other process can
// hold a version, so none is stored. On disk they would be a quarter of a commit's pages.
//
// A count rises only after its commit, and is read before the records. So a reader may
// get a version that is too old, and have to try again, but never one that is too new.
type versions struct {
	mu     sync.RWMutex // mu guards counts.
	counts map[backend.Channel]backend.Version
}

func (v *versions) of(ch backend.Channel) backend.Version {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.counts[ch]
}

func (v *versions) raise(to map[backend.Channel]backend.Version) {
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.Copy(v.counts, to)
}
