package kernel

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/naive"
	"ecobot/sim/life/internal/pattern"
)

// rowOf returns n cells of a row, from a column on.
func rowOf(c naive.Cells, row, col, n int) (cells uint32) {
	for i := range n {
		if c[sim.Point{Row: int64(row), Col: int64(col + i)}] {
			cells |= 1 << i
		}
	}
	return cells
}

func leafOf(c naive.Cells, top, left int) *Leaf {
	var l Leaf
	for r := range 16 {
		l.Add(r, uint16(rowOf(c, top+r, left, 16)))
	}
	return &l
}

func tileOf(c naive.Cells, top, left int) (s Square) {
	for r := range Side {
		*s.Row(Halo + r) = rowOf(c, top+r, left, Side) << Halo
	}
	return s
}

// kernels returns every kernel that this CPU can run, by name.
func kernels(rule pattern.Rule) map[string]*Kernel {
	all := map[string]*Kernel{"portable": Portable(rule)}
	if k := New(rule); k.vector {
		k.wide = false
		all["vector"] = k
	} else if k.table != nil && k.table.vector {
		k.table.wide = false
		all["vector"] = k
	}
	if k := New(rule); k.wide || k.table != nil && k.table.wide {
		all["wide"] = k
	}
	return all
}

// anyTable draws a rule that goes by where a cell's neighbours are.
func anyTable(random *rand.Rand) pattern.Rule {
	table := automaton.NewTable(func(b *automaton.Block) bool { return *b != automaton.Block{} && random.IntN(3) == 0 })
	return pattern.Rule{Automaton: automaton.Generations("table", table, 2)}
}

// nearlyConway returns a table that differs from Conway's rule in a few crowded blocks.
func nearlyConway(random *rand.Rand) pattern.Rule {
	table := automaton.NewTable(func(b *automaton.Block) bool {
		live := bytes.Count(b[:], []byte{1})
		return live == 3 || live == 4 && b[automaton.Centre] == 1 && random.IntN(20) > 0
	})
	return pattern.Rule{Automaton: automaton.Generations("table", table, 2)}
}

func TestKernelsFollowTheNaiveModel(t *testing.T) {
	t.Log("kernels:", slices.Sorted(maps.Keys(kernels(pattern.Conway()))))
	for seed := range uint64(90) {
		random := rand.New(rand.NewPCG(seed, 1))
		rule := naive.Rule(random)
		cells := naive.Soup(random, sim.Rect{Row: -6, Col: -6, Rows: 36, Cols: 36})
		leap, stride := random.IntN(9), 1+random.IntN(Halo)
		switch seed % 6 {
		case 4:
			rule = anyTable(random)
		case 5: // A table skips rows that are empty or still, so it needs a soup that has thinned out.
			rule = nearlyConway(random)
			cells = cells.After(rule, 25)
		}
		leapt, strode := cells.After(rule, int64(leap)), cells.After(rule, int64(stride))

		var squares []Quarters
		var wantCentres []Leaf
		for range 1 + random.IntN(MaxCentres) {
			top, left := random.IntN(24)-16, random.IntN(24)-16
			squares = append(squares, Quarters{leafOf(cells, top, left), leafOf(cells, top, left+16), leafOf(cells, top+16, left), leafOf(cells, top+16, left+16)})
			wantCentres = append(wantCentres, *leafOf(leapt, top+8, left+8))
		}

		// After the empty tile come three rows of three, with the soup in the middle.
		tiles, want, links := make([]Square, 10), make([]Square, 10), make([]Links, 10)
		var queue []uint32
		for _, i := range random.Perm(9) {
			row, col := i/3, i%3
			queue = append(queue, uint32(1+i))
			tiles[1+i], want[1+i] = tileOf(cells, (row-1)*Side, (col-1)*Side), tileOf(strode, (row-1)*Side, (col-1)*Side)
			for d, direction := range Directions {
				if r, c := row+int(direction[0]), col+int(direction[1]); min(r, c) >= 0 && max(r, c) < 3 {
					links[1+i][d] = uint32(1 + 3*r + c)
				}
			}
		}
		for name, k := range kernels(rule) {
			centres := make([]Leaf, len(squares))
			if k.Centres(centres, squares, leap); !slices.Equal(centres, wantCentres) {
				t.Fatalf("seed %d, %v, %s: wrong centres after %d steps", seed, rule, name, leap)
			}
			got := make([]Square, len(tiles))
			if k.Update(got, tiles, links, queue, make([]Reach, len(queue)), stride); !slices.Equal(got, want) {
				t.Fatalf("seed %d, %v, %s: wrong tiles after %d steps", seed, rule, name, stride)
			}
			square := gather(tiles, 5, &links[5])
			k.Step(&square, stride)
			for r := Halo; r < Halo+Side; r++ {
				if *square.Row(r)&inside != *want[5].Row(r) {
					t.Fatalf("seed %d, %v, %s: wrong row %d of a square after %d steps", seed, rule, name, r, stride)
				}
			}
		}
	}
}

func TestAChangeReachesTheTilesThatCanSeeIt(t *testing.T) {
	sees := func(direction int64, n int) bool {
		return direction == 0 || direction < 0 && n < Halo || direction > 0 && n >= Side-Halo
	}
	for name, k := range kernels(pattern.Conway()) {
		for i := range Side * Side {
			row, col, want := i/Side, i%Side, Self
			for d, direction := range Directions {
				if sees(direction[0], row) && sees(direction[1], col) {
					want |= 1 << d
				}
			}
			// The wide kernel takes two tiles at once, so the change is in each by turns.
			for changed := range 2 {
				dst, got := make([]Square, 2), make([]Reach, 2)
				*dst[changed].Row(Halo + row) = 1 << (Halo + col)
				k.Update(dst, make([]Square, 2), make([]Links, 2), []uint32{0, 1}, got, 1)
				if got[changed] != want || got[1-changed] != 0 {
					t.Fatalf("%s, cell %d %d of tile %d: reaches %b, want %b there and 0 in the other", name, row, col, changed, got, want)
				}
			}
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	highLife := pattern.Rule{Birth: 1<<3 | 1<<6, Survive: 1<<2 | 1<<3}
	for _, rule := range []pattern.Rule{pattern.Conway(), highLife, anyTable(rand.New(rand.NewPCG(1, 1)))} {
		for name, k := range kernels(rule) {
			b.Run(rule.String()+"/"+name, func(b *testing.B) {
				const n = 100
				dst, src, links := make([]Square, n), make([]Square, n), make([]Links, n)
				queue, changes := make([]uint32, n), make([]Reach, n)
				for i := range queue {
					queue[i] = uint32(i)
					// A table skips empty rows, so empty tiles would flatter it.
					for r := Halo; r < Halo+Side; r++ {
						*src[i].Row(r) = rand.Uint32() & inside
					}
				}
				for b.Loop() {
					k.Update(dst, src, links, queue, changes, Halo)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/tile")
			})
		}
	}
}
