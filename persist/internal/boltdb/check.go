package boltdb

import (
	"slices"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// Check implements [backend.Database].
func (db *DB) Check() (r backend.Report, err error) {
	err = db.view(func(tx *bolt.Tx) error {
		var last backend.Channel
		all := recordsOf(tx)
		for key := range all.keys(nil, nil) {
			ch := channelOf(key)
			if ch != last {
				last = ch
				r.Channels++
			}
			r.Records++
			value, err := all.get(key)
			r.Bytes += int64(len(key) + len(value))
			if err != nil {
				r.Damaged = append(r.Damaged, ch)
			}
		}
		return nil
	})
	r.Damaged = slices.Compact(r.Damaged)
	return r, err
}
