package backend

import (
	"iter"
	"time"
)

// Contents are all that a database held at one moment, on their way to another.
// An error ends a sequence. One sequence must end before the next begins.
type Contents struct {
	Records  iter.Seq2[StoredRecord, error]
	Channels iter.Seq2[ChannelState, error]
}

// A StoredRecord is a record with its checksum, which has not been verified.
type StoredRecord struct {
	Channel Channel
	Name    string
	Stored  []byte
}

// A ChannelState is what is kept of a channel beside its records.
type ChannelState struct {
	Channel Channel
	Version Version
	Alarm   time.Time // Alarm is zero if there is none.
}
