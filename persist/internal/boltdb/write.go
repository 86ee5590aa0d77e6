package boltdb

import (
	"bytes"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// Writers implements [backend.Database]. bbolt has one transaction at a time.
func (db *DB) Writers() int { return 1 }

// Write implements [backend.Database].
func (db *DB) Write(commits []backend.Commit) ([]backend.Version, error) {
	db.writing.Lock()
	defer db.writing.Unlock()
	versions, raised := make([]backend.Version, len(commits)), map[backend.Channel]backend.Version{}
	for i, c := range commits {
		if v := max(raised[c.Channel], db.versions.of(c.Channel)); c.Expect == nil || *c.Expect == v {
			versions[i], raised[c.Channel] = v+1, v+1
		}
	}
	if len(raised) == 0 {
		return versions, nil
	}
	err := db.update(func(tx *bolt.Tx) (err error) {
		for i, c := range commits {
			if versions[i] != 0 && err == nil {
				err = apply(tx, c)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	db.versions.raise(raised)
	if watchers := db.watchers.Load(); watchers != nil {
		for ch := range raised {
			(*watchers).Signal(ch)
		}
	}
	return versions, nil
}

func apply(tx *bolt.Tx, c backend.Commit) error {
	all := recordsOf(tx)
	for _, e := range c.Edits {
		if err := edit(all, c.Channel, e); err != nil {
			return err
		}
	}
	if c.Alarm == nil {
		return nil
	}
	return setAlarm(tx, backend.Alarm{Channel: c.Channel, At: *c.Alarm})
}

func edit(r records, ch backend.Channel, e backend.Edit) error {
	key := codec.RecordKey(ch, e.Name)
	switch e.Op {
	case backend.Put:
		return r.put(key, codec.AddChecksum(key, e.Value))
	case backend.Delete:
		return r.delete(key)
	case backend.DeleteRange:
	}
	var keys [][]byte // They are listed first, since a cursor skips keys after a deletion.
	end := codec.RecordKey(ch, e.End)
	for key := range r.keys(codec.ChannelKey(ch), key) {
		if e.End != "" && bytes.Compare(key, end) >= 0 {
			break
		}
		keys = append(keys, bytes.Clone(key))
	}
	for _, key := range keys {
		if err := r.delete(key); err != nil {
			return err
		}
	}
	return nil
}
