package persist

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/persist/internal/persisttest"
)

// A model is what a store should hold for one channel.
type model struct {
	records map[string][]byte
	alarm   time.Time
	version Version
}

// randomName draws from few enough names that they often meet.
func randomName(r *rand.Rand) string {
	name := make([]byte, r.IntN(4))
	for i := range name {
		name[i] = "\x00ab\xff"[r.IntN(4)]
	}
	return string(name)
}

// change makes one random change to both a model and a batch.
func (m *model) change(r *rand.Rand, b *Batch) {
	name := randomName(r)
	switch r.IntN(16) {
	default:
		value := bytes.Repeat([]byte{byte(r.Uint32())}, []int{0, 9, 500, 9000}[r.IntN(4)])
		b.Put(name, value)
		m.records[name] = value
	case 0, 1:
		b.Delete(name)
		delete(m.records, name)
	case 2:
		to := randomName(r)
		b.DeleteRange(name, to)
		maps.DeleteFunc(m.records, func(n string, _ []byte) bool { return name <= n && n < to })
	case 3:
		b.DeletePrefix(name)
		maps.DeleteFunc(m.records, func(n string, _ []byte) bool { return strings.HasPrefix(n, name) })
		if name == "" {
			m.alarm = time.Time{}
		}
	case 4, 5:
		m.alarm = time.Unix(r.Int64N(7)-3, r.Int64N(3))
		b.SetAlarm(m.alarm)
	case 6:
		m.alarm = time.Time{}
		b.SetAlarm(m.alarm)
	}
}

// commit sends a random batch, which may expect the right version or a wrong one.
func (m *model) commit(t *testing.T, r *rand.Rand, s *Store, ch Channel) {
	t.Helper()
	var b Batch
	next := model{maps.Clone(m.records), m.alarm, m.version + 1}
	for range r.IntN(20) {
		next.change(r, &b)
	}
	var want error
	switch r.IntN(8) {
	case 0:
		b.Expect(m.version ^ 1)
		want = ErrConflict
	case 1, 2, 3:
		b.Expect(m.version)
	}
	if err := s.Commit(ch, &b); !errors.Is(err, want) {
		t.Fatalf("a commit to %q gave %v, want %v", ch, err, want)
	}
	if want == nil && !b.empty() {
		*m = next
	}
}

func (m *model) compare(t *testing.T, s *Store, ch Channel, prefix string) {
	t.Helper()
	want := slices.DeleteFunc(slices.Sorted(maps.Keys(m.records)), func(n string) bool { return !strings.HasPrefix(n, prefix) })
	if v, err := s.Version(ch); v != m.version || err != nil {
		t.Fatalf("%q is at version %d (%v), want %d", ch, v, err, m.version)
	}
	names, err := s.Names(ch, prefix)
	must(t, err)
	var scanned []string
	must(t, s.Scan(ch, prefix, func(name string, value []byte, err error) error {
		if !bytes.Equal(value, m.records[name]) {
			t.Errorf("Scan gave the wrong value for %q of %q", name, ch)
		}
		scanned = append(scanned, name)
		return err
	}))
	if !slices.Equal(names, want) || !slices.Equal(scanned, want) {
		t.Fatalf("under %q of %q: Names %q, Scan %q, want %q", prefix, ch, names, scanned, want)
	}
	got, err := s.Get(ch, prefix)
	must(t, err)
	if value, ok := m.records[prefix]; !bytes.Equal(got, value) || ok != (got != nil) {
		t.Fatalf("Get(%q, %q) gave %d bytes (nil: %t), want %d (nil: %t)", ch, prefix, len(got), got == nil, len(value), !ok)
	}
}

func TestAgainstModel(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			persisttest.Each(t, func(t *testing.T, address string) { testAgainstModel(t, rand.New(rand.NewPCG(seed, 0)), address) })
		})
	}
}

func testAgainstModel(t *testing.T, r *rand.Rand, address string) {
	// Joined end to end, these platforms, ids and names would run together.
	channels := []Channel{{Platform: "a", ID: ""}, {Platform: "a", ID: "a"}, {Platform: "a", ID: "ab"}, {Platform: "a", ID: "b"}, {Platform: "aa", ID: "b"}, {Platform: "", ID: "a"}}
	s := mustOpen(t, address)
	models := make([]model, len(channels))
	for i := range models {
		models[i].records = map[string][]byte{}
	}
	for range 150 {
		changed := r.IntN(len(channels))
		models[changed].commit(t, r, s, channels[changed])
		if r.IntN(20) == 0 {
			must(t, s.Close())
			s = mustOpen(t, address)
			for i := range models {
				if !s.Shared() {
					models[i].version = 0
				}
			}
		}
		var alarms []Alarm
		var listed []Channel
		for i, m := range models {
			m.compare(t, s, channels[i], randomName(r))
			if channels[i].Platform == "a" && strings.HasPrefix(channels[i].ID, "a") && len(m.records) > 0 {
				listed = append(listed, channels[i])
			}
			if channels[i].Platform == "a" && !m.alarm.IsZero() {
				alarms = append(alarms, Alarm{Channel: channels[i], At: m.alarm})
			}
		}
		slices.SortStableFunc(alarms, func(a, b Alarm) int { return a.At.Compare(b.At) })
		wantAlarms(t, s, "a", alarms)
		if got, err := s.Channels("a", "a"); err != nil || !slices.Equal(got, listed) {
			t.Fatalf("Channels gave %q (%v), want %q", got, err, listed)
		}
	}
	checkPages(t, address)
	if _, err := s.Check(); err != nil {
		t.Error(err)
	}
	moved := mustOpen(t, backUp(t, s))
	for i, m := range models {
		m.version = 0
		m.compare(t, moved, channels[i], "")
	}
}
