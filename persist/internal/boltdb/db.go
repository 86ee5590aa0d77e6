// Package boltdb keeps a store in one bbolt file, for one process at a time.
package boltdb

import (
	"fmt"
	"runtime/debug"
	"sync"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// A DB is an open file of records. It implements [backend.Database].
type DB struct {
	path string
	bolt *bolt.DB

	backingUp sync.Mutex // backingUp guards the scratch file.
}

func (db *DB) String() string { return db.path }

// Close waits for the transactions under way, and unlocks the file.
func (db *DB) Close() error { return db.bolt.Close() }

// Shared implements [backend.Database].
func (db *DB) Shared() bool { return false }

// TryLock implements [backend.Database]. The lock on the file keeps other
// processes out already.
func (db *DB) TryLock(string, func()) (release func(), err error) { return func() {}, nil }

func (db *DB) view(f func(*bolt.Tx) error) error {
	return guard(func() error { return db.bolt.View(f) })
}

func (db *DB) update(f func(*bolt.Tx) error) error {
	return guard(func() error {
		return db.bolt.Update(func(tx *bolt.Tx) error {
			// Growing costs an extra flush, so the file grows ahead, in proportion.
			db.bolt.AllocSize = int(min(tx.Size()/8, 16<<20))
			return f(tx)
		})
	})
}

// guard turns a crash inside bbolt into an error. bbolt trusts its pages, and
// on a damaged one it panics, or reads memory that no file is behind.
func guard(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("a page of the store is %w (%v)", backend.ErrDamaged, r)
		}
	}()
	return f()
}
