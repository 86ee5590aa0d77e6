package persist

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"
)

func mustLeaseDue(t *testing.T, s *Store, limit int) (leases []Lease, channels []Channel) {
	t.Helper()
	leases, err := s.LeaseDue(t.Context(), "discord", limit)
	if err != nil {
		t.Error(err)
	}
	for _, l := range leases {
		channels = append(channels, l.Channel)
	}
	return leases, channels
}

func TestLeasesGoEarliestFirst(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		early, late, future := nthChannel(2), nthChannel(1), nthChannel(0)
		setAlarm(t, a, early, time.Now().Add(-time.Hour))
		setAlarm(t, a, late, time.Now().Add(-time.Minute))
		setAlarm(t, a, future, time.Now().Add(time.Hour))
		setAlarm(t, a, class, time.Now().Add(-time.Hour)) // This is another platform's.
		want := func(s *Store, limit int, channels ...Channel) []Lease {
			t.Helper()
			leases, got := mustLeaseDue(t, s, limit)
			if !slices.Equal(got, channels) {
				t.Fatalf("leased %v, want %v", got, channels)
			}
			return leases
		}
		first := want(a, 1, early)[0]
		setAlarm(t, b, early, time.Time{})
		setAlarm(t, b, early, time.Now().Add(-time.Second)) // The lease outlasts changes to the alarm.
		want(b, 9, late)
		want(a, 9)
		for _, s := range []*Store{a, b} {
			if _, err := s.Lease(t.Context(), early); !errors.Is(err, ErrLocked) {
				t.Errorf("a second lease gave %v", err)
			}
		}
		if first.Release(); first.Context.Err() == nil {
			t.Error("the context outlived its lease")
		}
		want(b, 9, early)
		_, err := a.Lease(t.Context(), future)
		must(t, err)
	})
}

func TestEachAlarmIsLeasedOnce(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		const alarms = 60
		inParallel(alarms, 16, func(i int) { setAlarm(t, a, nthChannel(i), time.Unix(int64(i), 0)) })
		var mu sync.Mutex
		times := map[Channel]int{}
		inParallel(alarms, 6, func(i int) {
			_, channels := mustLeaseDue(t, []*Store{a, b}[i%2], 3)
			mu.Lock()
			defer mu.Unlock()
			for _, ch := range channels {
				times[ch]++
			}
		})
		for i := range alarms {
			if n := times[nthChannel(i)]; n != 1 {
				t.Errorf("alarm %d was leased %d times", i, n)
			}
		}
	})
}
