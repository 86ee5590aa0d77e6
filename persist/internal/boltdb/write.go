package boltdb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// errUnchanged rolls back a transaction that has nothing to flush.
var errUnchanged = errors.New("nothing to write")

// Write implements [backend.Database].
func (db *DB) Write(commits []backend.Commit) ([]backend.Version, error) {
	versions := make([]backend.Version, len(commits))
	err := db.update(func(tx *bolt.Tx) (err error) {
		for i, c := range commits {
			if versions[i], err = apply(tx, c); err != nil {
				return err
			}
		}
		if slices.Max(versions) == 0 {
			return errUnchanged
		}
		return nil
	})
	if err != nil && !errors.Is(err, errUnchanged) {
		return nil, err
	}
	if watchers := db.watchers.Load(); watchers != nil {
		for i, v := range versions {
			if v != 0 {
				(*watchers).Signal(commits[i].Channel)
			}
		}
	}
	return versions, nil
}

// apply returns the channel's new version, or 0 if the commit expects another.
func apply(tx *bolt.Tx, c backend.Commit) (backend.Version, error) {
	version := readVersion(tx, c.Channel)
	if c.Expect != nil && *c.Expect != version {
		return 0, nil
	}
	for _, e := range c.Edits {
		if err := edit(recordsOf(tx), c.Channel, e); err != nil {
			return 0, err
		}
	}
	if c.Alarm != nil {
		if err := setAlarm(tx, backend.Alarm{Channel: c.Channel, At: *c.Alarm}); err != nil {
			return 0, err
		}
	}
	return version + 1, setVersion(tx, c.Channel, version+1)
}

func edit(r records, ch backend.Channel, e backend.Edit) error {
	key := codec.RecordKey(ch, e.Name)
	if e.Op != backend.DeleteRange {
		if err := r.delete(key); err != nil || e.Op == backend.Delete {
			return err
		}
		return r.put(key, codec.AddChecksum(key, e.Value))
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

// damagedVersion stands in for a version that fails its checksum. No count
// reaches it, so the channel carries on and its version has not gone back.
const damagedVersion = 1 << 48

func readVersion(tx *bolt.Tx, ch backend.Channel) backend.Version {
	key := codec.ChannelKey(ch)
	stored := tx.Bucket(versionsBucket).Get(key)
	if stored == nil {
		return 0
	}
	if value := codec.Verify(key, stored); len(value) == 8 {
		return backend.Version(binary.BigEndian.Uint64(value))
	}
	return damagedVersion
}

func setVersion(tx *bolt.Tx, ch backend.Channel, v backend.Version) error {
	key := codec.ChannelKey(ch)
	return putVerified(tx.Bucket(versionsBucket), key, codec.AddChecksum(key, binary.BigEndian.AppendUint64(nil, uint64(v))))
}
