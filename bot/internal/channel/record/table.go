package record

import (
	"encoding"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"ecobot/persist"
)

// A Table is one sort of record that channels keep, each a T. A []byte is stored as it
// is, an [encoding.BinaryMarshaler] as it says, and anything else as JSON.
//
// A table whose name ends in a slash has a record for each key. Any other has one
// record, whose key is "". A record that is damaged reads as if it were not there.
type Table[T any] struct {
	name   string
	forget func(key string, row *T, user string) Fate // nil if it holds nothing of people
}

// A Fate is what becomes of a record when a person is erased.
type Fate uint8

// The fates.
const (
	Kept Fate = iota
	Rewritten
	Erased
)

// Impersonal returns a table that holds nothing about anybody.
func Impersonal[T any](name string) Table[T] { return Table[T]{name: name} }

// PerPerson returns a table whose keys are people's ids, after any [Group].
func PerPerson[T any](name string) Table[T] {
	return Mentioning(name, func(key string, _ *T, user string) Fate {
		if key == user || group.ReplaceAllString(key, "") == user {
			return Erased
		}
		return Kept
	})
}

// Expendable returns a table that may hold anybody's name, and can be done without.
// It is emptied whenever a person is erased.
func Expendable[T any](name string) Table[T] {
	return Mentioning(name, func(string, *T, string) Fate { return Erased })
}

// Mentioning returns a table that has its own way to take a person out of a record.
func Mentioning[T any](name string, forget func(key string, row *T, user string) Fate) Table[T] {
	return Table[T]{name, forget}
}

// Number makes a key that sorts as its number does.
func Number(n uint64) string { return fmt.Sprintf("%016x", n) }

// Group makes the start of the keys that belong to one numbered thing.
func Group(n uint64) string { return Number(n) + "/" }

var group = regexp.MustCompile(`^[0-9a-f]{16}/`)

// Name returns the name in the store of a key's record.
func (t Table[T]) Name(key string) string { return t.name + key }

// Get returns a record, or zero if there is none.
func (t Table[T]) Get(c *Channel, key string) (row T, err error) {
	data, err := c.get(t.name + key)
	if err != nil && !errors.Is(err, persist.ErrDamaged) {
		return row, err
	}
	if err == nil && data != nil {
		row, _ = t.decode(c, key, data)
	}
	return row, nil
}

// All returns the records whose keys start with a prefix, in the order of their keys.
func (t Table[T]) All(c *Channel, prefix string) (rows []T, err error) {
	err = c.store.Scan(c.key, t.name+prefix, func(name string, data []byte, damage error) error {
		if damage == nil {
			if row, ok := t.decode(c, name[len(t.name):], data); ok {
				rows = append(rows, row)
			}
		}
		return nil
	})
	return rows, err
}

// Keys returns the keys that start with a prefix, in order. It reads no record.
func (t Table[T]) Keys(c *Channel, prefix string) ([]string, error) {
	names, err := c.store.Names(c.key, t.name+prefix)
	for i, name := range names {
		names[i] = name[len(t.name):]
	}
	return names, err
}

// Numbers is Keys for a table whose keys were made by [Number].
func (t Table[T]) Numbers(c *Channel) (numbers []uint64, err error) {
	keys, err := t.Keys(c, "")
	for _, key := range keys {
		if n, err := strconv.ParseUint(key, 16, 64); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers, err
}

// Put adds a record to the channel's next commit, and returns its size.
func (t Table[T]) Put(c *Channel, key string, row T) (size int) {
	var data []byte
	var err error
	switch v := any(&row).(type) {
	case *[]byte:
		data = *v
	case encoding.BinaryMarshaler:
		data, err = v.MarshalBinary()
	default:
		data, err = c.unknown[t.name+key].Encode(v)
	}
	c.err = errors.Join(c.err, err)
	c.batch.Put(t.name+key, data)
	return len(data)
}

// Delete removes a record with the channel's next commit.
func (t Table[T]) Delete(c *Channel, key string) { c.batch.Delete(t.name + key) }

// Clear is Delete for all the records of a table that has keys.
func (t Table[T]) Clear(c *Channel) { c.batch.DeletePrefix(t.name) }

func (t Table[T]) decode(c *Channel, key string, data []byte) (row T, ok bool) {
	var err error
	switch v := any(&row).(type) {
	case *[]byte:
		*v = data
	case encoding.BinaryUnmarshaler:
		err = v.UnmarshalBinary(data)
	default:
		var unknown Unknown
		if unknown, err = Decode(data, &row); unknown.stored != nil {
			c.unknown[t.name+key] = unknown
		}
	}
	if err != nil {
		return *new(T), false
	}
	if old, ok := any(&row).(interface{ upgrade() }); ok {
		old.upgrade()
	}
	return row, true
}

// A Schema is a [Table] of any type.
type Schema interface {
	// Holds says whether a name in the store is that of one of its records.
	Holds(name string) bool
	forgetPerson(c *Channel, user string) error
	renamePerson(c *Channel, p Person) error
}

// Holds implements [Schema].
func (t Table[T]) Holds(name string) bool {
	return name == t.name || strings.HasSuffix(t.name, "/") && strings.HasPrefix(name, t.name)
}

func (t Table[T]) forgetPerson(c *Channel, user string) error {
	if t.forget == nil {
		return nil
	}
	keys, err := t.Keys(c, "")
	if err != nil {
		return err
	}
	for _, key := range keys {
		if !t.Holds(t.name + key) {
			continue
		}
		row, err := t.Get(c, key)
		if err != nil {
			return err
		}
		switch t.forget(key, &row, user) {
		case Rewritten:
			t.Put(c, key, row)
		case Erased:
			t.Delete(c, key)
		case Kept:
		}
	}
	return nil
}

// renamePerson gives a person's new name to the records that are filed under their id, and embed a [Person].
func (t Table[T]) renamePerson(c *Channel, p Person) error {
	type named interface{ rename(Person) bool }
	if _, ok := any(new(T)).(named); !ok {
		return nil
	}
	keys, err := t.Keys(c, "")
	for _, key := range keys {
		if err != nil || !strings.HasSuffix(key, p.ID) {
			continue
		}
		var row T
		if row, err = t.Get(c, key); any(&row).(named).rename(p) {
			t.Put(c, key, row)
		}
	}
	return err
}
