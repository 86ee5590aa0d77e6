// Package backend is the contract between package persist and the databases
// that can stand behind it.
package backend

import (
	"errors"
	"io"
	"iter"
	"time"
)

// The faults that package persist exports under the same names.
var (
	ErrLocked   = errors.New("in use by another process")
	ErrNewer    = errors.New("from a newer version of eco")
	ErrForeign  = errors.New("not a whole eco store")
	ErrDamaged  = errors.New("damaged")
	ErrConflict = errors.New("changed since it was read")
)

// A Database keeps records. Each method does what the method of that name on
// persist.Store describes, and is safe for concurrent use.
type Database interface {
	// String names the database in messages. It holds no password.
	String() string

	Version(Channel) (Version, error)
	Get(ch Channel, name string) ([]byte, error)
	Names(ch Channel, prefix string) ([]string, error)
	Scan(ch Channel, prefix string) ([]Record, error)
	Channels(platform, prefix string) ([]Channel, error)
	Alarms(platform string) iter.Seq2[Alarm, error]

	// Write applies commits in order, in one transaction, and returns the
	// version that each gave its channel. A commit that expects another version
	// than its channel has is left out, and gets 0.
	Write([]Commit) ([]Version, error)

	Shared() bool
	// TryLock keeps other processes from a name until release is called. It calls
	// lost if it can do so no longer.
	TryLock(name string, lost func()) (release func(), err error)

	Backup(io.Writer) error
	Check() (Report, error)
	Close() error
}

// A Channel is what records belong to.
type Channel struct{ Platform, ID string }

func (ch Channel) String() string { return ch.Platform + "/" + ch.ID }

// A Version counts the commits to a channel.
type Version uint64

// An Alarm is when a channel next needs attention.
type Alarm struct {
	Channel Channel
	At      time.Time
}

// A Record is a value as it was read. Err wraps [ErrDamaged] if it could not be.
type Record struct {
	Name  string
	Value []byte
	Err   error
}

// A Report is what a check of the whole database found.
type Report struct {
	Channels int
	Records  int
	Bytes    int64     // Bytes counts the records' keys and values.
	Damaged  []Channel // Damaged lists the channels with a record that fails its checksum.
}
