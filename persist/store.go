// Package persist keeps each channel's records, as named bytes, beside an index
// of the times at which channels want waking.
//
// A change is a [Batch], which reaches the disk whole or not at all. Every
// record carries a checksum, so damage is reported and never read as data.
//
// Writers agree through versions: each reads its channel's [Version], then the
// records, and commits a batch that expects that version. If the commit
// succeeds, nothing that the writer read had changed.
//
// A store is a bbolt file, which one process has to itself, or a PostgreSQL
// database, which any number may share. Those agree on who does what through
// [Store.Retry], [Store.TryLock], [Store.LeaseDue] and [Store.Take], which work
// the same on a file.
//
// It imports nothing else of this module, and is the only importer of bbolt and pgx.
package persist

import (
	"io"
	"iter"
	"sync"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/group"
)

// The faults that a caller can tell apart with [errors.Is].
var (
	ErrLocked   = backend.ErrLocked   // Another process has the file open, or somebody holds the lock.
	ErrNewer    = backend.ErrNewer    // A later release wrote the store.
	ErrForeign  = backend.ErrForeign  // The file is not a store, or only part of one.
	ErrDamaged  = backend.ErrDamaged  // A record or a page is not as it was written.
	ErrConflict = backend.ErrConflict // The channel has moved on from the version that a batch expects.
	ErrNotEmpty = backend.ErrNotEmpty // A backup cannot be restored over records.

	ErrUnavailable = backend.ErrUnavailable // The database does not answer. It may soon, with no need to open it again.
	ErrUncertain   = backend.ErrUncertain   // It stopped answering during a commit. This wraps ErrUnavailable.
)

// A Channel is what records belong to: a Platform, and an ID within it.
type Channel = backend.Channel

// A Version counts the commits to a channel.
type Version = backend.Version

// An Alarm says At what time a Channel next needs attention.
type Alarm = backend.Alarm

// A Record is a Name with its Value, which is nil if there is no such record. If
// the record fails its checksum, Err wraps [ErrDamaged].
type Record = backend.Record

// A Report is what [Store.Check] found: how many Channels, Records and Bytes
// there are, which channels have a Damaged record, and which of the database's
// settings are Unsafe.
type Report = backend.Report

// A Store is an open database of records. It is safe for concurrent use.
type Store struct {
	db       backend.Database
	watchers watchers
	listen   sync.Once // listen connects the watchers to the database, for the first of them.

	locks  sync.Map // locks has a key for each name that this process has locked.
	leases leases
	turns  sync.Map // turns has a key for each Channel whose turn this process has.

	commits group.Queue[*pendingCommit]
}

// String names the store, without its password.
func (s *Store) String() string { return s.db.String() }

// Ping returns an error that wraps [ErrUnavailable] while the database is known
// to be out of reach. It does not wait.
func (s *Store) Ping() error { return s.db.Ping() }

// Size returns how many bytes the store takes on disk.
func (s *Store) Size() (int64, error) { return s.db.Size() }

// Close waits for the reads and writes under way, and gives up the file, or the locks and leases.
func (s *Store) Close() error { return s.db.Close() }

// Version returns a number that each commit to a channel raises by 1. While the store is open it
// never goes back, even when all the channel's records are deleted. It is not in backups.
func (s *Store) Version(ch Channel) (Version, error) {
	version, _, err := s.Read(ch)
	return version, err
}

// Get returns a copy of a record, or nil if there is none. An empty record is
// not nil. If the record fails its checksum, the error wraps [ErrDamaged].
func (s *Store) Get(ch Channel, name string) (value []byte, err error) {
	_, records, err := s.Read(ch, name)
	if err != nil {
		return nil, err
	}
	return records[0].Value, records[0].Err
}

// Read returns a record for each name, as they all stood at one moment, and the channel's
// version at that moment or just before. It costs one exchange with the database.
func (s *Store) Read(ch Channel, names ...string) (Version, []Record, error) {
	return s.db.Read(ch, names)
}

// Names lists in order the records whose names start with prefix.
func (s *Store) Names(ch Channel, prefix string) (names []string, err error) {
	return s.db.Names(ch, prefix)
}

// Scan calls f, in order, with each record whose name starts with prefix, as
// they all stood at one moment. For a damaged record f gets an error that wraps
// [ErrDamaged]. Scan stops at f's first error, and returns it. The records are
// copied first, so f may keep them, take its time and use the store.
func (s *Store) Scan(ch Channel, prefix string, f func(name string, value []byte, err error) error) error {
	records, err := s.db.Scan(ch, prefix)
	if err != nil {
		return err
	}
	for _, r := range records {
		if err := f(r.Name, r.Value, r.Err); err != nil {
			return err
		}
	}
	return nil
}

// Channels lists, in order of id, those of a platform's channels that have a
// record and whose ids start with prefix.
func (s *Store) Channels(platform, prefix string) ([]Channel, error) {
	return s.db.Channels(platform, prefix)
}

// Alarms yields a platform's alarms, earliest first. An error ends them. They
// are read a few at a time, so the loop may stop early, and may use the store.
func (s *Store) Alarms(platform string) iter.Seq2[Alarm, error] { return s.db.Alarms(platform) }

// Backup writes a copy of the store as it stood at one moment: a bbolt file, which
// [Open] and [Restore] take. The copy is built afresh from the live records, so
// deleted ones do not travel with it. That takes room beside the store's file, or
// else in [os.TempDir], but a slow w holds up no commit.
func (s *Store) Backup(w io.Writer) error { return s.db.Backup(w) }

// Check reads every record, and checks how a file's pages fit together. An error
// that wraps [ErrDamaged] means damage to that structure.
func (s *Store) Check() (r Report, err error) { return s.db.Check() }
