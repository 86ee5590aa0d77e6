package discord

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"ecobot/bot/internal/backoff"
	"ecobot/persist"
)

// The processes that share a store share out the shards, and agree through the store
// alone. A record holds the number of shards, and whoever holds a shard's lock runs it.
//
// To even out the load, each process also holds a lock that is named after how many
// shards it runs. Nobody takes a free shard while a peer runs fewer, and a process that
// runs two more than a peer lets one go.

const (
	reviewEvery = time.Second
	// shedAfter is how many reviews running must find a peer with less to do before a
	// shard is let go. That outlasts the pause between identifies, so that the peer can
	// connect at once, and a process that only looks at a lock is not taken for its holder.
	shedAfter = 6
)

// appRecords holds what is the application's, and no channel's.
var appRecords = persist.Channel{Platform: "discord-app", ID: "app"}

const countRecord = "shards"

// A shardSet is the shards that this process runs. Only runShards's goroutine uses it.
type shardSet struct {
	*adapter
	count   int // of all the bot's shards
	running map[int]*runningShard
	load    heldLock // named after len(running)
	uneven  int      // how many reviews running have found a peer with less to do
	giveUp  context.CancelCauseFunc
}

type runningShard struct {
	lock heldLock
	stop func() // returns once the connection is closed
}

// A heldLock is one of the store's locks. The zero value is not held.
type heldLock struct {
	name   string
	held   context.Context
	unlock func()
}

// hold makes sure that l is the lock with a name, and takes it again if it was lost.
func (l *heldLock) hold(store *persist.Store, name string) error {
	if l.held != nil && l.name == name && l.held.Err() == nil {
		return nil
	}
	l.release()
	held, unlock, err := store.TryLock(context.Background(), name)
	if err == nil {
		*l = heldLock{name, held, unlock}
	}
	return err
}

func (l *heldLock) release() {
	if l.held != nil {
		l.unlock()
	}
	*l = heldLock{}
}

func shardLock(id int) string    { return fmt.Sprint("discord/shard/", id) }
func loadLock(shards int) string { return fmt.Sprint("discord/load/", shards) }

// runShards returns nil when ctx ends, or the reason to give up.
func (a *adapter) runShards(parent context.Context) error {
	ctx, giveUp := context.WithCancelCause(parent)
	defer giveUp(nil)
	s := &shardSet{adapter: a, running: map[int]*runningShard{}, giveUp: giveUp}
	starting := a.status.await()
	s.adoptAdvice(ctx)
	for ctx.Err() == nil {
		s.review(ctx)
		starting()
		_ = backoff.Sleep(ctx, reviewEvery-rand.N(reviewEvery/5)) // The loop checks ctx.
	}
	a.status.await() // It is never ready again.
	s.load.release()
	s.stopAll()
	if parent.Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}

// adoptAdvice asks Discord how many shards to run, until it says or ctx ends.
func (s *shardSet) adoptAdvice(ctx context.Context) {
	for pause := reconnectPause; ctx.Err() == nil; {
		info, err := s.api.gatewayInfo(ctx)
		if err == nil {
			s.count = max(info.Shards, 1)
			err = s.raiseCount(s.count)
		}
		if errors.Is(err, errToken) {
			s.giveUp(err)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		wait := pause.Next()
		s.log.Warn("cannot start; trying again", "cause", err, "in", wait.Round(time.Millisecond))
		_ = backoff.Sleep(ctx, wait) // The loop checks ctx.
	}
}

// storedCount returns the number of shards that the processes have agreed on.
func (a *adapter) storedCount() (int, error) {
	data, err := a.store.Get(appRecords, countRecord)
	if err != nil && !errors.Is(err, persist.ErrDamaged) {
		return 0, err
	}
	count, _ := strconv.Atoi(string(data)) // If it is missing or damaged, raiseCount writes it.
	return max(count, 1), nil
}

// raiseCount has every process run at least so many shards. The number never falls,
// since a change reconnects them all and a few too many do no harm.
func (a *adapter) raiseCount(least int) error {
	return a.store.Retry(appRecords, func() error {
		version, err := a.store.Version(appRecords)
		if err != nil {
			return err
		}
		if count, err := a.storedCount(); err != nil || count >= least {
			return err
		}
		var b persist.Batch
		b.Expect(version)
		b.Put(countRecord, []byte(strconv.Itoa(least)))
		return a.store.Commit(appRecords, &b)
	})
}

// review brings the shards that this process runs into line with the store. While the
// store is away it leaves them connected, so that people are told of the outage.
func (s *shardSet) review(ctx context.Context) {
	count, err := s.storedCount()
	if err != nil {
		return
	}
	if count > s.count {
		defer s.status.await()()
		s.log.Info("the number of shards has risen", "shards", count)
		s.stopAll()
		s.count = count
	}
	for id, shard := range s.running {
		if errors.Is(shard.lock.hold(s.store, shardLock(id)), persist.ErrLocked) {
			s.log.Warn("another process has taken over a shard", "shard", id)
			s.stop(id)
		}
	}
	if s.uneven++; !s.peerRunsFewer(len(s.running) - 1) {
		s.uneven = 0
	} else if s.uneven == shedAfter {
		id := slices.Max(slices.Collect(maps.Keys(s.running)))
		s.log.Info("handing a shard to another process", "shard", id)
		s.stop(id)
		s.uneven = 0
	}
	for len(s.running) < s.count && !s.peerRunsFewer(len(s.running)) {
		if !s.startFree(ctx) {
			break
		}
	}
	// If this fails, a peer that runs as many shards holds it, which says the same.
	_ = s.load.hold(s.store, loadLock(len(s.running)))
}

// peerRunsFewer says whether another process runs fewer shards than some number.
func (s *shardSet) peerRunsFewer(than int) bool {
	for shards := range than {
		if loadLock(shards) == s.load.name {
			continue
		}
		var probe heldLock
		err := probe.hold(s.store, loadLock(shards))
		if probe.release(); err != nil {
			return errors.Is(err, persist.ErrLocked)
		}
	}
	return false
}

// startFree starts the first shard that nobody runs, and says whether there was one.
func (s *shardSet) startFree(ctx context.Context) bool {
	for id := range s.count {
		shard := new(runningShard)
		if s.running[id] != nil || shard.lock.hold(s.store, shardLock(id)) != nil {
			continue
		}
		ctx, cancel := context.WithCancel(ctx)
		g, done := s.newGateway(id, s.count), make(chan struct{})
		go func() {
			defer close(done)
			if err := g.stayConnected(ctx); err != nil {
				s.giveUp(err)
			}
		}()
		shard.stop = func() {
			cancel()
			<-done
			g.up()
		}
		s.running[id] = shard
		return true
	}
	return false
}

func (s *shardSet) stop(id int) {
	s.running[id].stop()
	s.running[id].lock.release()
	delete(s.running, id)
}

func (s *shardSet) stopAll() {
	for id := range s.running {
		s.stop(id)
	}
}
