package boltdb

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"ecobot/persist/internal/backend"
)

// ReadBackup lends use the contents of a store of any released format, without
// writing to its file.
func ReadBackup(path string, use func(backend.Contents) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = foreign("it is not a file")
	case info.Size() == 0:
		err = foreign("it is empty")
	default:
		err = inspect(path)
	}
	var file *bolt.DB
	if err == nil {
		file, err = openToRead(path)
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s is %w: make a copy with `eco backup`, and restore that", path, backend.ErrLocked)
	case errors.Is(err, backend.ErrForeign), errors.Is(err, backend.ErrNewer):
		return fmt.Errorf("%s is %w", path, err)
	case err != nil:
		return fmt.Errorf("cannot read the backup %s: %w", path, err)
	}
	defer file.Close()
	return recoverDamage(func() error {
		return file.View(func(tx *bolt.Tx) error {
			if neverWritten(tx) {
				return fmt.Errorf("%s is %w", path, foreign("it is empty"))
			}
			return use(contentsOf(tx))
		})
	})
}

// Restore puts a store of the contents at path, in place of none or of one with
// no records. It builds another file and renames that, so a failure changes nothing.
func Restore(path string, contents backend.Contents) error {
	db, err := Open(path) // Its lock keeps eco from starting on the store meanwhile.
	if err != nil {
		return err
	}
	defer db.Close()
	err = db.view(func(tx *bolt.Tx) error {
		for range recordsOf(tx).keys(nil, nil) {
			return fmt.Errorf("the store %s is %w", path, backend.ErrNotEmpty)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	scratch := path + scratchSuffix
	defer os.Remove(scratch)
	if _, err := build(scratch, contents); err != nil {
		return err
	}
	// Windows cannot rename over a file that is open.
	if err := errors.Join(flush(scratch, os.O_WRONLY), db.Close()); err != nil {
		return err
	}
	if err := os.Rename(scratch, path); err != nil {
		return err
	}
	flushFolderOf(path)
	return nil
}

func flush(path string, flag int) error {
	f, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// flushFolderOf makes a file's name durable, on the systems that can flush a folder.
func flushFolderOf(path string) { _ = flush(filepath.Dir(path), os.O_RDONLY) }
