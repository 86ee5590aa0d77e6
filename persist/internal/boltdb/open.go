package boltdb

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

func options() *bolt.Options {
	return &bolt.Options{
		Timeout:      250 * time.Millisecond, // This waits for the lock of a process that is just ending.
		PageSize:     4096,
		FreelistType: bolt.FreelistMapType,
		NoStatistics: true,
	}
}

// Open opens, makes or upgrades the store at path, and locks it.
func Open(path string) (*DB, error) {
	db, err := open(path)
	var system *fs.PathError
	switch {
	case err == nil:
		_ = os.Remove(path + scratchSuffix) // A backup that was killed leaves one.
		return &DB{path: path, bolt: db, versions: versions{counts: map[backend.Channel]backend.Version{}}}, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("the store %s is %w: stop the other eco, or name another store", path, backend.ErrLocked)
	case errors.Is(err, backend.ErrNewer):
		return nil, fmt.Errorf("the store %s is %w: upgrade eco, or restore a backup made by this version", path, err)
	case errors.Is(err, backend.ErrForeign):
		return nil, fmt.Errorf("%s is %w, and has been left as it is: restore a backup, or name another store", path, err)
	case errors.As(err, &system):
		err = system.Err // The path in it may be a temporary one.
	}
	return nil, fmt.Errorf("cannot open the store %s: %w", path, err)
}

// OpenUnsynced is [Open] for a store whose commits do not wait for the disk.
func OpenUnsynced(path string) (*DB, error) {
	// A child that another test forks would briefly share the lock under which the file is
	// inspected, and on a fake clock the wait for that lock runs out at once.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	db, err := Open(path)
	if err == nil {
		db.bolt.NoSync, db.bolt.NoGrowSync = true, true
	}
	return db, err
}

func open(path string) (*bolt.DB, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = create(path)
	case err != nil:
	case !info.Mode().IsRegular():
		err = foreign("it is not a file")
	case info.Size() > 0:
		err = inspect(path)
	}
	if err != nil {
		return nil, err
	}
	var db *bolt.DB
	err = recoverDamage(func() (err error) {
		db, err = openToWrite(path)
		return err
	})
	if errors.Is(err, backend.ErrDamaged) {
		err = foreign("its first pages, or its list of free ones, are damaged")
	}
	return db, err
}

func foreign(why string) error { return fmt.Errorf("%w (%s)", backend.ErrForeign, why) }

// create makes a store under another name and then links it into place, so
// that a crash or a full disk leaves a whole store or none.
func create(path string) error {
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := f.Close(); err != nil {
		return err
	}
	db, err := openToWrite(f.Name())
	if err != nil {
		return err
	}
	if err := db.Close(); err != nil {
		return err
	}
	// Unlike a rename, a link fails if another process got there first. If the
	// file system has no links, the store is made in place when it is opened.
	_ = os.Link(f.Name(), path)
	flushFolderOf(path)
	return nil
}

// openToWrite opens a file that is known to be ours, and brings it up to the
// current format if it is new or older.
func openToWrite(path string) (*bolt.DB, error) {
	o := options()
	if runtime.GOOS != "windows" { // On Windows the file would grow to the size of the map.
		// Widening the map waits for readers, so a backup would stall commits.
		o.InitialMmapSize = 1 << 30
	}
	db, err := bolt.Open(path, 0o600, o)
	if err != nil {
		return nil, err
	}
	db.AllocSize = 0 // DB.update sets it for each transaction.
	var outdated bool
	err = db.View(func(tx *bolt.Tx) error {
		outdated = formatOf(tx) < format
		return nil
	})
	if outdated {
		err = db.Update(upgrade)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func openToRead(path string) (*bolt.DB, error) {
	o := options()
	o.ReadOnly = true
	return bolt.Open(path, 0, o)
}

// neverWritten reports whether nothing was ever committed to a file.
func neverWritten(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return tx.ID() <= 1 && first == nil
}

// upgrade gives a file the buckets of the current format, and marks it as that.
func upgrade(tx *bolt.Tx) error {
	if err := verifyEveryCommitsPages(tx); err != nil {
		return err
	}
	for _, name := range [][]byte{ecoBucket, recordsBucket, alarmsBucket, alarmsByTimeBucket} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	if tx.Bucket(format2Bucket) != nil {
		if err := deleteBucket(tx.Cursor().Bucket(), format2Bucket); err != nil {
			return err
		}
	}
	return tx.Bucket(ecoBucket).Put(formatKey, codec.AddChecksum(formatKey, binary.BigEndian.AppendUint32(nil, format)))
}

// inspect decides whether a file is ours. It opens the file only to read,
// since bbolt, opening it to write, may change it or run off its end.
func inspect(path string) error {
	db, err := openToRead(path)
	var system syscall.Errno
	if errors.Is(err, bolterrors.ErrTimeout) || errors.As(err, &system) {
		return err
	} else if err != nil {
		return foreign("it is another kind of file, or has been cut short")
	}
	defer db.Close()

	info, err := os.Stat(path) // The lock is held, so the file is not growing.
	if err != nil {
		return err
	}
	err = recoverDamage(func() error {
		return db.View(func(tx *bolt.Tx) error {
			if info.Size() < tx.Size() {
				return foreign(fmt.Sprintf("it has been cut short, at %d of %d bytes", info.Size(), tx.Size()))
			}
			return inspectFormat(tx)
		})
	})
	if errors.Is(err, backend.ErrDamaged) {
		return foreign("its first pages are damaged")
	}
	return err
}

func inspectFormat(tx *bolt.Tx) error {
	if neverWritten(tx) {
		return nil
	}
	switch v := formatOf(tx); {
	case tx.Bucket(ecoBucket) == nil:
		return foreign("it is another program's database")
	case v == 0:
		return backend.ErrDamaged
	case v > format:
		return fmt.Errorf("%w (it has format %d, and this one reads %d)", backend.ErrNewer, v, format)
	}
	return nil
}

// formatOf returns 0 if a file has no format, or a damaged one.
func formatOf(tx *bolt.Tx) uint32 {
	if eco := tx.Bucket(ecoBucket); eco != nil {
		if stored := codec.Verify(formatKey, eco.Get(formatKey)); len(stored) == 4 {
			return binary.BigEndian.Uint32(stored)
		}
	}
	return 0
}
