package boltdb

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// Read implements [backend.Database].
func (db *DB) Read(ch backend.Channel, names []string) (v backend.Version, found []backend.Record, err error) {
	v = db.versions.of(ch)
	err = db.view(func(tx *bolt.Tx) error {
		for _, name := range names {
			found = append(found, read(tx, ch, name))
		}
		return nil
	})
	return v, found, err
}

// Names implements [backend.Database].
func (db *DB) Names(ch backend.Channel, prefix string) (found []string, err error) {
	err = db.view(func(tx *bolt.Tx) error {
		found = slices.Collect(names(tx, ch, prefix))
		return nil
	})
	return found, err
}

// Scan implements [backend.Database].
func (db *DB) Scan(ch backend.Channel, prefix string) (found []backend.Record, err error) {
	err = db.view(func(tx *bolt.Tx) error {
		for name := range names(tx, ch, prefix) {
			found = append(found, read(tx, ch, name))
		}
		return nil
	})
	return found, err
}

// Channels implements [backend.Database]. Keys sort by the length of the id
// first, so it visits every channel of the platform.
func (db *DB) Channels(platform, prefix string) (found []backend.Channel, err error) {
	err = db.view(func(tx *bolt.Tx) error {
		under, c := codec.AppendField(nil, platform), tx.Bucket(recordsBucket).Cursor()
		for key, _ := c.Seek(under); bytes.HasPrefix(key, under); {
			ch := codec.ChannelOf(key)
			if !bytes.HasPrefix(key, codec.ChannelKey(ch)) { // The key is damaged.
				key, _ = c.Next()
				continue
			}
			if strings.HasPrefix(ch.ID, prefix) {
				found = append(found, ch)
			}
			key, _ = c.Seek([]byte(backend.PrefixEnd(string(codec.ChannelKey(ch)))))
		}
		return nil
	})
	slices.SortFunc(found, func(a, b backend.Channel) int { return strings.Compare(a.ID, b.ID) })
	return found, err
}

func read(tx *bolt.Tx, ch backend.Channel, name string) backend.Record {
	value, err := recordsOf(tx).get(codec.RecordKey(ch, name))
	if err != nil {
		err = fmt.Errorf("record %q of %s: %w", name, ch, err)
	}
	return backend.Record{Name: name, Value: value, Err: err}
}

// names yields in order the names under a prefix.
func names(tx *bolt.Tx, ch backend.Channel, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		under := codec.RecordKey(ch, prefix)
		for key := range recordsOf(tx).keys(under, under) {
			if !yield(string(key[len(under)-len(prefix):])) {
				return
			}
		}
	}
}
