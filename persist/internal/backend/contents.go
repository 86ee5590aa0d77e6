package backend

import (
	"iter"
)

// Contents are all that a database held at one moment, on their way to another.
// An error ends a sequence. One sequence must end before the next begins.
type Contents struct {
	Records iter.Seq2[StoredRecord, error]
	Alarms  iter.Seq2[Alarm, error]
}

// A StoredRecord is a record with its checksum, which has not been verified.
type StoredRecord struct {
	Channel Channel
	Name    string
	Stored  []byte
}
