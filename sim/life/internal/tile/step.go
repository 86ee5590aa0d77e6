package tile

import (
	"math/bits"
	"slices"

	"ecobot/sim/life/internal/kernel"
)

// Advance takes up to n steps, and returns how many. It stops after the round
// in which it has computed budget tiles, or when the field is full.
func (f *Field) Advance(n, budget int64) (done int64) {
	for last := f.Work + budget; done < n; {
		if stride := f.strideFor(n - done); stride != f.stride {
			f.stride, f.unsure = stride, 2
		}
		if f.unsure > 0 {
			f.unsure--
			f.wakeAll()
		}
		if f.full {
			break
		}
		rounds := int64(1)
		if len(f.queue) == 0 { // nothing new will ever happen
			rounds = (n - done) / int64(f.stride)
		} else {
			f.round()
		}
		if rounds%2 == 1 {
			f.now, f.before = f.before, f.now
		}
		if done += rounds * int64(f.stride); f.Work >= last {
			break
		}
	}
	return done
}

// strideFor chooses the steps of the next round, with n to go. A change wakes
// every tile, so a short run is cut into equal rounds.
func (f *Field) strideFor(n int64) int {
	if f.surface.bounded {
		return 1
	}
	if n > 4*halo || f.stride == halo && n >= halo {
		return halo
	}
	if f.stride > 1 && n%int64(f.stride) == 0 || f.stride == 1 && n <= 7 {
		return f.stride
	}
	stride := halo
	for n%int64(stride) != 0 {
		stride--
	}
	return stride
}

// round computes the queued tiles into before, and queues those that can see
// a change.
func (f *Field) round() {
	queue := f.queue
	f.queue, f.spare = f.spare[:0], queue
	f.Work += int64(len(queue)) + 1
	if len(queue) > max(len(f.queued)/8, 512) {
		f.inOrder(queue)
	}
	f.changes = slices.Grow(f.changes[:0], len(queue))[:len(queue)]
	inner := len(queue)
	if f.surface.bounded {
		inner = f.updateEdges(queue)
	}
	f.kernel.Update(f.before, f.now, f.links, queue[:inner], f.changes, f.stride)
	for _, t := range queue {
		f.queued[t] = 0
	}
	f.wake(queue, f.changes)
	if len(f.index) > f.sweepAt {
		f.sweep()
	}
}

// inOrder rewrites the queue in the order of memory, which is worth a pass over
// all the tiles when many are awake.
func (f *Field) inOrder(queue []uint32) {
	for t, n := uint32(0), 0; n < len(queue); t++ {
		queue[n] = t
		n += int(f.queued[t])
	}
}

// wakeAll queues every tile that is not empty in both copies, and every tile
// that can see a live cell.
func (f *Field) wakeAll() {
	tiles, reaches := f.spare[:0], f.changes[:0]
	for t := range f.now {
		if !empty(&f.now[t]) || !empty(&f.before[t]) {
			tiles = append(tiles, uint32(t))
			reaches = append(reaches, f.reach(uint32(t), &f.now[t], &f.now[0])|kernel.Self)
		}
	}
	f.wake(tiles, reaches)
	f.spare, f.changes = tiles, reaches
}

// wake queues whatever is within each tile's reach. Whether a tile is queued
// already is as good as random, so it is added without a branch.
func (f *Field) wake(tiles []uint32, reaches []kernel.Reach) {
	queue, n := f.queue[:cap(f.queue)], len(f.queue)
	queued := f.queued
	for i, t := range tiles {
		reach := reaches[i]
		if reach == 0 {
			continue
		}
		if len(queue) < n+9 {
			queue = slices.Grow(queue[:n], n+9)
			queue = queue[:cap(queue)]
		}
		queue[n] = t
		n += int(1 - queued[t])
		queued[t] = 1
		links := &f.links[t]
		for around := uint8(reach); around != 0; around &= around - 1 {
			d := bits.TrailingZeros8(around) & 7
			beside := links[d]
			if beside == 0 {
				place, ok := f.surface.beside(f.places[t], d)
				if !ok {
					continue
				}
				if beside = f.tile(place); beside == 0 {
					continue
				}
				queued, links = f.queued, &f.links[t]
			}
			queue[n] = beside
			n += int(1 - queued[beside])
			queued[beside] = 1
		}
	}
	f.queue = queue[:n]
}
