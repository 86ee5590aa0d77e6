package boltdb

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// scratchSuffix names the file, beside the store, in which a backup is built.
const scratchSuffix = ".scratch"

// Backup implements [backend.Database]. It does not copy the file, whose free
// pages still hold deleted records.
func (db *DB) Backup(w io.Writer) error {
	db.backingUp.Lock()
	defer db.backingUp.Unlock()
	return WriteBackup(w, db.path+scratchSuffix, func(use func(backend.Contents) error) error {
		if err := db.view(func(tx *bolt.Tx) error { return use(contentsOf(tx)) }); err != nil {
			return fmt.Errorf("copying the store %s: %w", db.path, err)
		}
		return nil
	})
}

// WriteBackup builds a store in the file scratch, from the contents that export
// lends it. Only once export has returned does it send that file to w.
func WriteBackup(w io.Writer, scratch string, export func(use func(backend.Contents) error) error) error {
	defer os.Remove(scratch)
	var size int64
	err := export(func(contents backend.Contents) (err error) {
		size, err = build(scratch, contents)
		return err
	})
	if err != nil {
		return err
	}
	f, err := os.Open(scratch)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.CopyN(w, f, size)
	return err
}

// contentsOf returns what a transaction sees, for as long as it is open.
func contentsOf(tx *bolt.Tx) backend.Contents {
	return backend.Contents{
		Records: func(yield func(backend.StoredRecord, error) bool) {
			all := recordsOf(tx)
			for key := range all.keys(nil, nil) {
				r := backend.StoredRecord{Stored: []byte{}} // A damaged record stays damaged in the copy, rather than vanishing.
				r.Channel, r.Name = codec.SplitKey(key)
				if value, err := all.get(key); err == nil {
					r.Stored = codec.AddChecksum(key, value)
				}
				if !yield(r, nil) {
					return
				}
			}
		},
		Alarms: func(yield func(backend.Alarm, error) bool) {
			due := map[backend.Channel]time.Time{} // Each is there twice, unless a copy is damaged.
			for _, a := range intactAlarms(tx) {
				due[a.Channel] = a.At
			}
			for ch, at := range due {
				if !yield(backend.Alarm{Channel: ch, At: at}, nil) {
					return
				}
			}
		},
	}
}

// build makes a store of the contents, and returns how much of its file is in use.
// It does not flush the file.
func build(path string, contents backend.Contents) (size int64, err error) {
	file, err := openToWrite(path)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	file.NoSync = true
	err = inPieces(file, contents.Records, func(tx *bolt.Tx, r backend.StoredRecord) (int, error) {
		to, key := recordsOf(tx), codec.RecordKey(r.Channel, r.Name)
		to.bucket.FillPercent = 1
		return len(key) + len(r.Stored), to.put(key, r.Stored)
	})
	if err != nil {
		return 0, err
	}
	err = inPieces(file, contents.Alarms, func(tx *bolt.Tx, a backend.Alarm) (int, error) {
		const about = 256
		return about, setAlarm(tx, a)
	})
	if err != nil {
		return 0, err
	}
	err = file.View(func(tx *bolt.Tx) error {
		size = tx.Size()
		return nil
	})
	return size, err
}

// inPieces puts items into a file a few megabytes at a time, since a transaction
// is held in memory.
func inPieces[T any](file *bolt.DB, items iter.Seq2[T, error], put func(*bolt.Tx, T) (size int, err error)) error {
	const pieceSize = 2 << 20
	tx, err := file.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // This does nothing after a commit.
	filled := 0
	for item, err := range items {
		if err != nil {
			return err
		}
		size, err := put(tx, item)
		if err != nil {
			return err
		}
		if filled += size; filled < pieceSize {
			continue
		}
		if err := tx.Commit(); err != nil {
			return err
		}
		next, err := file.Begin(true)
		if err != nil {
			return err
		}
		tx, filled = next, 0
	}
	return tx.Commit()
}
