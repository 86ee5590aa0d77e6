package persist

import (
	"fmt"
	"sync"
	"testing"
	"time"
)

func TestBackupIsOfOneMoment(t *testing.T) {
	s := mustOpen(t, tempPath(t))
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
		again := restored(t, s)
		a, err := again.Get(class, "a")
		must(t, err)
		wantRecord(t, again, class, "z", a)
		var i int64
		_, err = fmt.Sscan(string(a), &i)
		must(t, err)
		if v, err := again.Version(class); v < Version(i)+2 || err != nil {
			t.Errorf("the copy of write %d is at version %d (%v)", i, v, err)
		}
		wantAlarms(t, again, "slack", []Alarm{{Channel: class, At: time.Unix(i, 0)}})
	}
}
