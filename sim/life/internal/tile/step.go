package tile

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"ecobot/sim/life/internal/kernel"
)

// Advance takes up to n steps, and returns how many. It stops when the field is full, or
// once it has computed budget tiles and is past the rounds that wake them all.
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
		if done += rounds * int64(f.stride); f.Work >= last && f.unsure == 0 {
			break
		}
	}
	return done
}

// Pace returns how many tiles the next round will compute, for each of its steps. The first rounds
// compute every tile, so an average would make a pattern that is mostly still look costly.
func (f *Field) Pace() float64 { return float64(len(f.queue)+1) / float64(max(f.stride, 1)) }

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
	f.changes = slices.Grow(f.changes[:0], len(queue))[:len(queue)]
	inner := len(queue)
	if f.surface.bounded {
		inner = f.updateEdges(queue)
	}
	f.kernel.Update(f.before, f.now, f.links, queue[:inner], f.changes, f.stride)
	if len(queue) > len(f.queued)/32 {
		clear(f.queued)
		f.wakeMany(queue, f.changes)
	} else {
		for _, t := range queue {
			f.queued[t] = 0
		}
		f.wake(queue, f.changes)
	}
	if f.index.tiles > f.sweepAt {
		f.sweep()
	}
}

// wakeMany is [Field.wake] for an empty queue, when enough tiles are awake to be worth a
// pass over them all. It has no branch that cannot be foreseen, and leaves the queue in
// the order of memory.
func (f *Field) wakeMany(tiles []uint32, reaches []kernel.Reach) {
	for i, t := range tiles {
		for missing := uint8(reaches[i]) &^ f.linked[t]; missing != 0; missing &= missing - 1 {
			if place, ok := f.surface.beside(f.places[t], bits.TrailingZeros8(missing)&7); ok {
				f.tile(place)
			}
		}
	}
	queued, links := f.queued, f.links
	for i, t := range tiles {
		// What is out of reach is masked to tile 0.
		l, m := &links[t], &reachMasks[uint8(reaches[i])]
		queued[t&-uint32(reaches[i]/kernel.Self)] = 1
		queued[l[0]&m[0]], queued[l[1]&m[1]], queued[l[2]&m[2]], queued[l[3]&m[3]] = 1, 1, 1, 1
		queued[l[4]&m[4]], queued[l[5]&m[5]], queued[l[6]&m[6]], queued[l[7]&m[7]] = 1, 1, 1, 1
	}
	queued[0] = 0

	queue, n, t := slices.Grow(f.queue, len(queued))[:len(queued)], 0, 0
	for ; t+64 <= len(queued); t += 64 {
		var set uint64
		for i := 0; i < 64; i += 8 { // The product gathers the low bit of each byte.
			set |= binary.LittleEndian.Uint64(queued[t+i:]) * 0x0102040810204080 >> 56 << i
		}
		for ; set != 0; set &= set - 1 {
			queue[n] = uint32(t + bits.TrailingZeros64(set))
			n++
		}
	}
	for ; t < len(queued); t++ {
		queue[n] = uint32(t)
		n += int(queued[t])
	}
	f.queue = queue[:n]
}

// reachMasks has all ones in each direction that is within a reach.
var reachMasks = func() (masks [256]kernel.Links) {
	for reach := range masks {
		for d := range masks[reach] {
			masks[reach][d] = -uint32(reach >> d & 1)
		}
	}
	return masks
}()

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
