package backend

import "time"

// A Commit is a list of edits to one channel.
type Commit struct {
	Channel Channel
	Edits   []Edit
	// Alarm, unless it is nil, replaces the channel's alarm. The zero time removes it.
	Alarm *time.Time
	// Expect, unless it is nil, is the version that the channel must have.
	Expect *Version
	// HasTurn says that this process has the channel's turn.
	HasTurn bool
}

// An Edit changes one record, or removes a run of them.
type Edit struct {
	Op    Op
	Name  string
	End   string // End is for [DeleteRange].
	Value []byte // Value is for [Put].
}

// An Op is what an [Edit] does.
type Op uint8

// The operations.
const (
	Put         Op = iota // Put adds or replaces the record Name.
	Delete                // Delete removes the record Name.
	DeleteRange           // DeleteRange removes the names from Name up to End, or all from Name on if End is empty.
)

// PrefixEnd returns the first name after all those that start with prefix, or
// the empty string if there is none.
func PrefixEnd(prefix string) string {
	for i := len(prefix) - 1; i >= 0; i-- {
		if prefix[i] != 0xff {
			return prefix[:i] + string([]byte{prefix[i] + 1})
		}
	}
	return ""
}
