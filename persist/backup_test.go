package persist

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"ecobot/persist/internal/persisttest"
)

func TestBackupIsOfOneMoment(t *testing.T) { withPeers(t, testBackupIsOfOneMoment) }

func testBackupIsOfOneMoment(t *testing.T, s, peer *Store) {
	write := func(i int64) error {
		var b Batch
		b.Put("a", fmt.Append(nil, i))
		b.Put("z", fmt.Append(nil, i))
		b.SetAlarm(time.Unix(i, 0))
		return s.Commit(class, &b)
	}
	must(t, put(s, class, "m", make([]byte, 3<<20))) // so a and z are copied apart
	must(t, write(0))
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for i := range int64(60) {
			if err := write(i); err != nil {
				t.Error(err)
			}
		}
	})
	for range 3 {
		again := mustOpen(t, backUp(t, peer))
		a, err := again.Get(class, "a")
		must(t, err)
		wantRecord(t, again, class, "z", a)
		var i int64
		_, err = fmt.Sscan(string(a), &i)
		must(t, err)
		wantAlarms(t, again, "slack", []Alarm{{Channel: class, At: time.Unix(i, 0)}})
	}
}

func TestRestoreFillsOnlyAnEmptyStore(t *testing.T) {
	t.Parallel()
	from := mustOpen(t, tempPath(t))
	world, due := bytes.Repeat([]byte("world"), 1<<20), time.Unix(1_800_000_000, 5)
	for i := range 3 { // These fill more than one piece of a copy.
		must(t, put(from, nthChannel(i), "world", world))
	}
	must(t, put(from, class, "empty", nil))
	must(t, put(from, class, "victim", []byte("to be damaged")))
	setAlarm(t, from, class, due)
	file := backUp(t, from)
	saved := bytes.ReplaceAll(readFile(t, file), []byte("to be damaged"), []byte("TO be damaged"))
	must(t, os.WriteFile(file, saved, 0o600))

	persisttest.Each(t, func(t *testing.T, address string) {
		must(t, Restore(address, file))
		if err := Restore(address, file); !errors.Is(err, ErrNotEmpty) {
			t.Errorf("a second restore gave %v", err)
		}
		s := mustOpen(t, address)
		for _, s := range []*Store{s, mustOpen(t, backUp(t, s))} {
			wantRecord(t, s, nthChannel(2), "world", world)
			wantAlarms(t, s, "slack", []Alarm{{Channel: class, At: due}})
			_, found, err := s.Read(class, "empty", "victim", "none")
			must(t, err)
			if found[0].Value == nil || !errors.Is(found[1].Err, ErrDamaged) || found[2].Value != nil || found[2].Err != nil {
				t.Errorf("got %+v", found)
			}
			if r, err := s.Check(); err != nil || r.Channels != 4 || r.Records != 5 || !slices.Equal(r.Damaged, []Channel{class}) {
				t.Errorf("Check gave %+v and %v", r, err)
			}
		}
		if !bytes.Equal(readFile(t, file), saved) {
			t.Error("the backup was changed")
		}
	})
}

func TestAFailedRestoreLeavesTheStoreEmpty(t *testing.T) {
	t.Parallel()
	from := mustOpen(t, tempPath(t))
	for i := range 200 {
		must(t, put(from, nthChannel(i), "head", fmt.Appendf(nil, "%500d", i)))
	}
	whole := readFile(t, backUp(t, from))
	holed := bytes.Clone(whole)
	clear(holed[bytes.Index(holed, []byte("  150"))&^4095:][:4096])

	persisttest.Each(t, func(t *testing.T, address string) {
		for name, c := range map[string]struct {
			data []byte
			want error
		}{
			"empty":       {nil, ErrForeign},
			"text":        {[]byte("my essay\n"), ErrForeign},
			"cut short":   {whole[:len(whole)-1], ErrForeign},
			"a lost page": {holed, ErrDamaged},
		} {
			file := tempPath(t)
			must(t, os.WriteFile(file, c.data, 0o600))
			if err := Restore(address, file); !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
		if err := Restore(address, from.String()); !errors.Is(err, ErrLocked) {
			t.Errorf("a store in use gave %v", err)
		}
		must(t, Restore(address, backUp(t, from)))
	})
}
