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
// It imports nothing else of this module, and is the only importer of bbolt.
package persist

import (
	"io"
	"iter"
	"sync"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/boltdb"
)

// The faults that a caller can tell apart with [errors.Is].
var (
	ErrLocked   = backend.ErrLocked   // Another process has the file open, or somebody holds the lock.
	ErrNewer    = backend.ErrNewer    // A later release wrote the store.
	ErrForeign  = backend.ErrForeign  // The file is not a store, or only part of one.
	ErrDamaged  = backend.ErrDamaged  // A record or a page is not as it was written.
	ErrConflict = backend.ErrConflict // The channel has moved on from the version that a batch expects.
)

// A Channel is what records belong to: a Platform, and an ID within it.
type Channel = backend.Channel

// A Version counts the commits to a channel.
type Version = backend.Version

// An Alarm says At what time a Channel next needs attention.
type Alarm = backend.Alarm

// A Report is what [Store.Check] found: how many Channels, Records and Bytes
// there are, and which channels have a Damaged record.
type Report = backend.Report

// A Store is an open database of records. It is safe for concurrent use.
type Store struct {
	db    backend.Database
	feed  feed
	locks sync.Map // locks has a key for each name that this process has locked.

	writer  chan struct{} // writer is full while one caller writes for all who wait.
	mu      sync.Mutex    // mu guards waiting.
	waiting []*pendingCommit
}

// Open opens and locks the store at path, or makes one if there is no file or
// an empty one. A store from an earlier release is brought up to date. A file
// that it refuses is left as it was, and the error, which wraps [ErrLocked],
// [ErrNewer] or [ErrForeign], says what to do.
func Open(path string) (*Store, error) {
	db, err := boltdb.Open(path)
	if err != nil {
		return nil, err
	}
	return &Store{db: db, writer: make(chan struct{}, 1)}, nil
}

// Close ends every [Store.Watch], waits for the reads and writes under way, and
// unlocks the file.
func (s *Store) Close() error {
	s.feed.close()
	return s.db.Close()
}

// Version returns how many commits a channel has had. It is 0 for a channel that
// has had none since its store began to count them. It never goes back, even
// when all the channel's records are deleted.
func (s *Store) Version(ch Channel) (Version, error) { return s.db.Version(ch) }

// Get returns a copy of a record, or nil if there is none. An empty record is
// not nil. If the record fails its checksum, the error wraps [ErrDamaged].
func (s *Store) Get(ch Channel, name string) (value []byte, err error) { return s.db.Get(ch, name) }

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

// Backup writes a copy of the store as it stood at one moment, which [Open]
// takes as it is. The copy is built afresh from the live records, so deleted
// ones do not travel with it. That takes room on disk, but a slow w holds up no
// commit.
func (s *Store) Backup(w io.Writer) error { return s.db.Backup(w) }

// Check reads every record. An error that wraps [ErrDamaged] means damage to
// the file's structure, past which it could not read.
func (s *Store) Check() (r Report, err error) { return s.db.Check() }
