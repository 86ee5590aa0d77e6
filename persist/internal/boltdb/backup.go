package boltdb

import (
	"errors"
	"fmt"
	"io"
	"os"

	bolt "go.etcd.io/bbolt"
)

// scratchSuffix names the file, beside the store, in which a backup is built.
const scratchSuffix = ".scratch"

// Backup implements [backend.Database]. It does not copy the file, whose free
// pages still hold deleted records.
func (db *DB) Backup(w io.Writer) error {
	db.backingUp.Lock()
	defer db.backingUp.Unlock()

	scratch := db.path + scratchSuffix
	defer os.Remove(scratch)
	size, err := db.compact(scratch)
	if err != nil {
		return fmt.Errorf("copying the store %s: %w", db.path, err)
	}
	f, err := os.Open(scratch)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.CopyN(w, f, size)
	return err
}

// compact builds the copy, and returns how much of its file is in use.
func (db *DB) compact(path string) (size int64, err error) {
	file, err := openToWrite(path)
	if err != nil {
		return 0, err
	}
	file.NoSync = true // Whoever receives the copy flushes it.
	err = db.view(func(from *bolt.Tx) error {
		for key := []byte{}; key != nil; {
			err := file.Update(func(to *bolt.Tx) (err error) {
				key, err = copySome(recordsOf(to), recordsOf(from), key)
				return err
			})
			if err != nil {
				return err
			}
		}
		return file.Update(func(to *bolt.Tx) error {
			return errors.Join(setAlarms(to, intactAlarms(from)), from.Bucket(versionsBucket).ForEach(to.Bucket(versionsBucket).Put))
		})
	})
	if err == nil {
		err = file.View(func(tx *bolt.Tx) error {
			size = tx.Size()
			return nil
		})
	}
	return size, errors.Join(err, file.Close())
}

// copySome copies as many records as suit one transaction, which is held in
// memory, and returns the key of the next, if any.
func copySome(to, from records, start []byte) (next []byte, err error) {
	room := 2 << 20
	to.bucket.FillPercent = 1
	for key := range from.keys(nil, start) {
		if room <= 0 {
			return key, nil
		}
		sealed := []byte{} // A damaged record stays damaged in the copy, rather than vanishing.
		if value, err := from.get(key); err == nil {
			sealed = seal(key, value)
		}
		if err := to.put(key, sealed); err != nil {
			return nil, err
		}
		room -= len(key) + len(sealed)
	}
	return nil, nil
}
