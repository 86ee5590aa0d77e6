package work

import (
	"sync"
	"time"

	"ecobot/sim"
)

// keepFor is how long a large world stays decoded after somebody has looked at it.
const keepFor = 10 * time.Second

// A WorldKey names a stored world, which never changes.
type WorldKey struct {
	Platform, Channel string
	Snapshot          uint64
}

// A keptWorld is the large world that was last looked at. It counts as part of
// the large slot: only that slot's holder uses it, or else drops it for the room.
type keptWorld struct {
	mu     sync.Mutex // guards the rest
	key    WorldKey
	world  sim.World
	expiry *time.Timer
}

func (k *keptWorld) get(key WorldKey) sim.World {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.key != key {
		return nil
	}
	return k.world
}

func (k *keptWorld) put(key WorldKey, w sim.World) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.expiry != nil {
		k.expiry.Stop()
	}
	k.key, k.world, k.expiry = key, w, time.AfterFunc(keepFor, k.drop)
}

func (k *keptWorld) drop() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.key, k.world = WorldKey{}, nil
}

// Share returns a stored world that the job will only look at. A large one is
// decoded once for all those who look at it in a row.
func (j *Job) Share(key WorldKey, decode func() (sim.World, error)) (w sim.World, err error) {
	switch w = j.pool.kept.get(key); {
	case w != nil && j.tier < large:
		return nil, j.want(large)
	case w == nil:
		if w, err = decode(); err != nil || j.tier < large {
			return w, err
		}
	}
	j.pool.kept.put(key, w)
	j.shares = true
	return w, nil
}
