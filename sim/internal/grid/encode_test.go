package grid_test

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
	"ecobot/sim/predator"
)

// checkSound checks that a world can step, and then be stored and read back.
func checkSound(t *testing.T, w sim.World) {
	t.Helper()
	data := marshal(t, gridtest.Step(t, w, 3))
	again := decode(t, w.Status().Kind, data)
	if !bytes.Equal(data, marshal(t, again)) || !reflect.DeepEqual(w.Status(), again.Status()) {
		t.Errorf("%+v was read back as %+v", w.Status(), again.Status())
	}
}

func small(t testing.TB, kind *sim.Kind) []byte {
	board := "p#a./.C^P"
	if kind == predator.Kind() {
		board = "oo../.oxo"
	}
	return marshal(t, gridtest.Step(t, gridtest.Map(t, kind, board, "seed=1"), 2))
}

// stored returns the small world as a version of the format wrote it.
func stored(t testing.TB, kind *sim.Kind, version int) []byte {
	data, err := os.ReadFile(fmt.Sprintf("testdata/%s.v%d", kind.Name, version))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Stores and exported files hold these bytes, so they must open for good.
func TestEveryVersionStillOpens(t *testing.T) {
	eachKind(t, func(t *testing.T, kind *sim.Kind) {
		for _, version := range []int{1, 2} {
			if !bytes.Equal(marshal(t, decode(t, kind, stored(t, kind, version))), small(t, kind)) {
				t.Errorf("version %d opened as another world", version)
			}
		}
	})
}

func TestDecodeRefuses(t *testing.T) {
	eachKind(t, func(t *testing.T, kind *sim.Kind) {
		data := small(t, kind)
		empty := marshal(t, gridtest.Map(t, kind, ".", ""))
		lastCell := func(cell ...byte) []byte { return slices.Concat(empty[:len(empty)-1], cell) }
		damaged := map[string][]byte{
			"a byte too many":     append(slices.Clone(data), 0),
			"an unknown species":  bytes.Replace(data, []byte(kind.Things[0]+string(rune(len(kind.Things[1])))+kind.Things[1]), []byte(kind.Things[0]+"\x03elk"), 1),
			"an empty with state": lastCell(byte(len(kind.Things) + 1)),
			"an impossible state": lastCell(0xfa, 0xff, 0xff, 0x7f),
			"a vast grid":         bytes.Replace(data, []byte("\x012\x014"), []byte("\x0530000\x0530000"), 1),
			"the other kind":      small(t, kinds[1-slices.Index(kinds, kind)]),
		}
		for n := range data {
			damaged[fmt.Sprint("the first ", n)] = data[:n]
		}
		for name, data := range damaged {
			if _, err := kind.Decode(data, sim.ChatLimits()); err == nil {
				t.Errorf("%s was accepted", name)
			}
		}

		_, err := kind.Decode(data, sim.Limits{Side: 3})
		wantRefusal(t, err, "This world is 2×4, and the limit here is 3 cells a side.")
		_, err = kind.Decode(append([]byte{3}, data[1:]...), sim.ChatLimits())
		wantRefusal(t, err, "newer eco")
	})
}

func FuzzDecode(f *testing.F) {
	for _, kind := range kinds {
		f.Add(small(f, kind))
		f.Add(stored(f, kind, 1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, kind := range kinds {
			if w, err := kind.Decode(data, sim.ChatLimits()); err == nil {
				checkSound(t, w)
			}
		}
	})
}
