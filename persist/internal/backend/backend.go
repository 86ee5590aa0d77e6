// Package backend is the contract between package persist and the databases
// that can stand behind it.
package backend

import (
	"context"
	"errors"
	"fmt"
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
	ErrNotEmpty = errors.New("not empty")

	ErrUnavailable = errors.New("out of reach")
	ErrUncertain   = fmt.Errorf("%w, and may or may not have kept the change", ErrUnavailable)
)

// A Database keeps records. Each method does what the method of that name on
// persist.Store describes, and is safe for concurrent use.
type Database interface {
	// String names the database in messages. It holds no password.
	String() string

	Read(ch Channel, names []string) (Version, []Record, error)
	Names(ch Channel, prefix string) ([]string, error)
	Scan(ch Channel, prefix string) ([]Record, error)
	Channels(platform, prefix string) ([]Channel, error)
	Alarms(platform string) iter.Seq2[Alarm, error]

	// Write applies commits in one transaction, each channel's in order, and
	// returns the version that each gave its channel. A commit that expects another
	// version than its channel has is left out, and gets 0. So is one that expects
	// any version while another process has the channel's turn.
	Write([]Commit) ([]Version, error)
	// Writers is how many calls of Write it is worth having under way.
	Writers() int
	// Listen is called once, before any Watch.
	Listen(Watchers)
	// Watch has the watchers signalled after each later commit to a channel, by any
	// process, for as long as they list it.
	Watch(Channel)

	Coordinator

	Ping() error
	Size() (int64, error)
	Backup(io.Writer) error
	Check() (Report, error)
	Close() error
}

// Watchers are those in a process who wait for channels to change.
type Watchers interface {
	Channels() []Channel
	Signal(Channel)
}

// A Coordinator settles what the processes that share a database must agree on.
// Agreement within one process is left to package persist.
type Coordinator interface {
	Shared() bool

	// TakeTurn waits behind the other processes that want a channel. Until end is
	// called, their commits to it that expect a version are left out.
	TakeTurn(Channel) (end func(), err error)
	// TryLock keeps other processes from a name. The error wraps [ErrLocked] if one has it.
	TryLock(name string) (Hold, error)
	// Lease keeps other processes from a channel's alarm. The error wraps [ErrLocked] if one has it.
	Lease(Channel) (Hold, error)
	// LeaseDue leases up to limit of the earliest alarms that are due by now. It
	// passes over those that another process has leased, and the ids in skip.
	LeaseDue(platform string, now time.Time, limit int, skip []string) (map[Channel]Hold, error)
	Take(name string, every time.Duration, burst int) (wait time.Duration, err error)
}

// A Hold is a lock or a lease that this process has.
type Hold struct {
	Context context.Context // Context ends if the hold is lost.
	Release func()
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
// Otherwise Value is nil only if there is no such record.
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
	Unsafe   []string  // Unsafe lists the database's settings under which a commit could be lost.
}
