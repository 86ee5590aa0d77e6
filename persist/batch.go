package persist

import (
	"time"

	"ecobot/persist/internal/backend"
)

// A Batch is a list of changes to one channel, for [Store.Commit] to apply in
// order. The zero value is empty and ready.
type Batch struct {
	edits  []backend.Edit
	alarm  *time.Time
	expect *Version
}

// Put adds or replaces a record. The value must not change until Commit returns.
func (b *Batch) Put(name string, value []byte) {
	b.edits = append(b.edits, backend.Edit{Op: backend.Put, Name: name, Value: value})
}

// Delete removes a record, if there is one.
func (b *Batch) Delete(name string) {
	b.edits = append(b.edits, backend.Edit{Op: backend.Delete, Name: name})
}

// DeleteRange removes the records for which from <= name < to.
func (b *Batch) DeleteRange(from, to string) {
	if from < to {
		b.edits = append(b.edits, backend.Edit{Op: backend.DeleteRange, Name: from, End: to})
	}
}

// DeletePrefix removes the records whose names start with prefix. The empty
// prefix removes all that the channel has, its alarm included.
func (b *Batch) DeletePrefix(prefix string) {
	b.edits = append(b.edits, backend.Edit{Op: backend.DeleteRange, Name: prefix, End: backend.PrefixEnd(prefix)})
	if prefix == "" {
		b.SetAlarm(time.Time{})
	}
}

// SetAlarm replaces the channel's one entry in [Store.Alarms]. The zero time
// removes it.
func (b *Batch) SetAlarm(at time.Time) { b.alarm = &at }

// Expect makes Commit fail, with an error that wraps [ErrConflict], unless the
// channel is still at version v.
func (b *Batch) Expect(v Version) { b.expect = &v }

func (b *Batch) empty() bool { return len(b.edits) == 0 && b.alarm == nil && b.expect == nil }
