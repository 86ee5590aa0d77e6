package record

import (
	"reflect"
	"testing"

	"ecobot/sim"
)

func TestUndosAreLimitedByTheirSize(t *testing.T) {
	var h Head
	for i := range uint64(20) {
		h.Push(Entry{World: i, Size: MaxWorldBytes})
	}
	if undos := len(h.Past()) - 1; undos != 8 || h.Current().World != 19 {
		t.Errorf("it keeps %d undos of 2 MiB behind %+v", undos, h.Current())
	}
}

func FuzzSnapshot(f *testing.F) {
	want := &Snapshot{
		Kind:   "predator",
		World:  []byte("world"),
		Series: sim.Series{Steps: []int64{0, 1 << 62}, Counts: [][]int64{{100, 0}, {5, 1 << 60}}, Marks: []sim.Mark{{Step: 1, Label: "add"}}},
		Run:    &sim.Run{To: 5, Before: []int64{1, 2}},
	}
	data, err := want.MarshalBinary()
	if got := new(Snapshot); err != nil || got.UnmarshalBinary(data) != nil || !reflect.DeepEqual(got, want) {
		f.Fatalf("it reads back as %+v, %v", got, err)
	}
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if s := new(Snapshot); s.UnmarshalBinary(data) == nil && (len(s.Series.Steps) == 0 || len(s.Series.Steps)*len(s.Series.Counts) > len(data)) {
			t.Errorf("%d bytes gave %d steps of %d species", len(data), len(s.Series.Steps), len(s.Series.Counts))
		}
	})
}
