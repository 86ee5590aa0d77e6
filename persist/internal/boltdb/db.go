// Package boltdb keeps a store in one bbolt file, for one process at a time.
package boltdb

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// A DB is an open file of records. It implements [backend.Database].
type DB struct {
	path string
	bolt *bolt.DB

	versions  versions
	writing   sync.Mutex // writing keeps versions still between their check and their rise.
	backingUp sync.Mutex // backingUp guards the scratch file.
	watchers  atomic.Pointer[backend.Watchers]
	tokens    tokenBuckets
}

func (db *DB) String() string { return db.path }

// Close waits for the transactions under way, and unlocks the file.
func (db *DB) Close() error { return db.bolt.Close() }

// Ping implements [backend.Database]. A file is never out of reach.
func (db *DB) Ping() error { return nil }

// Size implements [backend.Database].
func (db *DB) Size() (int64, error) {
	info, err := os.Stat(db.path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// Listen implements [backend.Database].
func (db *DB) Listen(w backend.Watchers) { db.watchers.Store(&w) }

// Watch implements [backend.Database]. Every commit is this process's own, and signals anyway.
func (db *DB) Watch(backend.Channel) {}

func (db *DB) view(f func(*bolt.Tx) error) error {
	return recoverDamage(func() error { return db.bolt.View(f) })
}

func (db *DB) update(f func(*bolt.Tx) error) error {
	return recoverDamage(func() error {
		return db.bolt.Update(func(tx *bolt.Tx) error {
			// Growing costs an extra flush, so the file grows ahead, in proportion.
			db.bolt.AllocSize = int(min(tx.Size()/8, 16<<20))
			if err := verifyEveryCommitsPages(tx); err != nil {
				return err
			}
			return f(tx)
		})
	})
}

// recoverDamage turns a crash inside bbolt into an error. bbolt trusts its pages, and
// on a damaged one it panics, or reads memory that no file is behind.
func recoverDamage(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("a page of the store is %w (%v)", backend.ErrDamaged, r)
		}
	}()
	return f()
}
