package boltdb

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// damaged returns a copy of a store in which harm has been done to every place
// that holds a mark. harm gets the whole file and the mark's offset.
func damaged(t *testing.T, s *DB, mark []byte, harm func(file []byte, at int)) *DB {
	t.Helper()
	file := readFile(t, s.path)
	if !bytes.Contains(file, mark) {
		t.Fatalf("the store does not hold %q", mark)
	}
	for at := bytes.Index(file, mark); at >= 0; at = bytes.Index(file, mark) {
		harm(file, at)
	}
	path := tempPath(t)
	must(t, os.WriteFile(path, file, 0o600))
	return mustOpen(t, path)
}

func flipBit(file []byte, at int)  { file[at] ^= 1 }
func zeroPage(file []byte, at int) { clear(file[at&^4095:][:4096]) }

func TestDamageStaysWithItsRecord(t *testing.T) {
	for name, c := range map[string]struct {
		size int
		harm func([]byte, int)
	}{
		"a bit of a small value":  {0, flipBit},
		"a bit of a large value":  {9000, flipBit},
		"a page of a large value": {9000, zeroPage},
	} {
		t.Run(name, func(t *testing.T) {
			s, other, good := mustOpen(t, tempPath(t)), backend.Channel{Platform: "slack", ID: "C2"}, []byte("good")
			must(t, put(s, class, "a", append([]byte("victim"), make([]byte, c.size)...)))
			must(t, put(s, class, "b", good))
			must(t, put(s, other, "a", good))
			s = damaged(t, s, []byte("victim"), c.harm)

			for _, s := range []*DB{s, restored(t, s)} {
				if value, err := get(s, class, "a"); value != nil || !errors.Is(err, backend.ErrDamaged) {
					t.Errorf("Get gave %d bytes and %v", len(value), err)
				}
				var bad []bool
				scanned, err := s.Scan(class, "")
				must(t, err)
				for _, r := range scanned {
					bad = append(bad, errors.Is(r.Err, backend.ErrDamaged))
				}
				report, err := s.Check()
				must(t, err)
				if !slices.Equal(bad, []bool{true, false}) || !slices.Equal(report.Damaged, []backend.Channel{class}) || report.Channels != 2 || report.Records != 3 {
					t.Errorf("Scan found damage in %v, and Check %+v", bad, report)
				}
				wantRecord(t, s, other, "a", good)
				must(t, put(s, class, "a", good))
				wantRecord(t, s, class, "a", good)
			}
		})
	}
}

func TestChecksumCoversTheKey(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	must(t, put(s, class, "world", []byte("x")))
	if _, err := get(damaged(t, s, []byte("world"), flipBit), class, "vorld"); !errors.Is(err, backend.ErrDamaged) {
		t.Errorf("a value under another key gave %v", err)
	}
}

func TestAnAlarmIsRebuiltFromItsOtherCopy(t *testing.T) {
	a := backend.Alarm{Channel: class, At: time.Unix(1_800_000_000, 5)}
	s := mustOpen(t, tempPath(t))
	set, unset := backend.Commit{Channel: class, Alarm: &a.At}, backend.Commit{Channel: class, Alarm: &time.Time{}}
	must(t, commit(s, set))

	for _, mark := range [][]byte{timeKey(a)[7:], codec.AddChecksum(codec.ChannelKey(class), appendTime(nil, a.At))} {
		wantAlarms(t, damaged(t, s, mark, flipBit), "slack", []backend.Alarm{a})
		cleared := damaged(t, s, mark, flipBit)
		must(t, commit(cleared, unset))
		must(t, commit(cleared, set))
		wantAlarms(t, cleared, "slack", []backend.Alarm{a})
	}
}

func TestNoLostPageCrashesOrLies(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	value := func(i int) []byte { return bytes.Repeat([]byte{byte(i + 1)}, i*i*10) }
	for i := range 20 {
		must(t, put(s, nthChannel(i), "head", value(i)))
	}
	whole := readFile(t, restored(t, s).path)
	for at := 2 * 4096; at < len(whole); at += 4096 { // bbolt guards the first two itself
		file, path := bytes.Clone(whole), tempPath(t)
		zeroPage(file, at)
		must(t, os.WriteFile(path, file, 0o600))
		s, err := Open(path)
		if errors.Is(err, backend.ErrForeign) {
			continue
		}
		must(t, err)
		for i := range 20 {
			if got, err := get(s, nthChannel(i), "head"); !errors.Is(err, backend.ErrDamaged) && !bytes.Equal(got, value(i)) {
				t.Errorf("without the page at %d, record %d read wrongly: %v", at, i, err)
			}
			if err := put(s, nthChannel(i), "head", nil); err != nil && !errors.Is(err, backend.ErrDamaged) {
				t.Error(err)
			}
		}
		must(t, s.Close())
	}
}
