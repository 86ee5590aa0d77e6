package persist

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/boltdb"
	"ecobot/persist/internal/group"
	"ecobot/persist/internal/postgres"
)

// Open opens the store at an address, which is a file's path or a postgres:// URL.
// It makes a store if the file is missing or empty, or the database has none, and
// brings one from an earlier release up to date. A file is locked until Close.
//
// A store that it refuses is left as it was, and the error, which wraps [ErrLocked],
// [ErrNewer], [ErrForeign] or [ErrUnavailable], says what to do. No error of this
// package holds the URL's password.
func Open(address string) (*Store, error) { return open(address, true, boltdb.Open) }

// OpenExisting is [Open] that never makes a store. If there is none, the error
// wraps [os.ErrNotExist].
func OpenExisting(address string) (*Store, error) { return open(address, false, boltdb.Open) }

// OpenUnsynced is [Open] for a store that nobody would miss. Commits to a file do not
// wait for the disk, so it survives a crash of the process but not one of the machine.
func OpenUnsynced(address string) (*Store, error) { return open(address, true, boltdb.OpenUnsynced) }

func open(address string, create bool, openFile func(path string) (*boltdb.DB, error)) (*Store, error) {
	var db backend.Database
	var err error
	if IsURL(address) {
		db, err = postgres.Open(address, create)
	} else if err = checkFile(address, create); err == nil {
		db, err = openFile(address)
	}
	if err != nil {
		return nil, err
	}
	s := &Store{db: db}
	s.commits = group.Queue[*pendingCommit]{Serve: s.write, Size: maxGroup, Servers: db.Writers()}
	return s, nil
}

func checkFile(path string, create bool) error {
	if create {
		return nil
	}
	info, err := os.Stat(path)
	if system, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("%s: %w", path, system.Err)
	}
	if info.Mode().IsRegular() && info.Size() == 0 {
		return fmt.Errorf("%s: the file is empty: restore a backup over it, or start eco on it afresh", path)
	}
	return nil
}

// IsURL reports whether an address is meant for a database server, and not for a
// file. A mistyped URL counts, so that its password never becomes a file's name.
func IsURL(address string) bool {
	// The pattern is compiled here, so that commands without a store start no slower.
	return strings.ContainsAny(address, ":=") && regexp.MustCompile(`(?i)[a-z0-9]{2}://|^\W*postgres(ql)?:|password\s*=`).MatchString(address)
}

// Restore fills the store at an address from a file that [Store.Backup] wrote, whole
// or not at all, and leaves that file as it is. It makes the store if there is none.
// If the store has any record, the error wraps [ErrNotEmpty].
func Restore(address, backup string) error {
	return boltdb.ReadBackup(backup, func(contents backend.Contents) error {
		if IsURL(address) {
			return postgres.Restore(address, contents)
		}
		return boltdb.Restore(address, contents)
	})
}
