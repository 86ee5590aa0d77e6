package boltdb

import (
	"bytes"
	"errors"
	"iter"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// ownBucketFrom is the size from which a value gets a bucket, and so pages, of its own.
// bbolt rewrites a whole leaf when one key in it changes, and keeps at least
// two values in each: left among the rest, a world would be written again with
// every log line beside it. Apart, a commit writes a third of the bytes.
const ownBucketFrom = 1024

// valueKey is the key of a large value within its bucket.
var valueKey = []byte{0}

// records is the bucket of that name, within one transaction. Its values carry checksums.
type records struct{ bucket *bolt.Bucket }

func recordsOf(tx *bolt.Tx) records { return records{tx.Bucket(recordsBucket)} }

// keys yields in order the keys under a prefix, from one key on.
func (r records) keys(prefix, from []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		c := r.bucket.Cursor()
		for key, _ := c.Seek(from); key != nil && bytes.HasPrefix(key, prefix); key, _ = c.Next() {
			if !yield(key) {
				return
			}
		}
	}
}

// get returns a copy of a value, or nil if there is none, or backend.ErrDamaged.
func (r records) get(key []byte) (value []byte, err error) {
	err = recoverDamage(func() error {
		stored := r.bucket.Get(key)
		if stored == nil {
			own := r.bucket.Bucket(key)
			if own == nil {
				return nil
			}
			stored = own.Get(valueKey)
		}
		if value = codec.Verify(key, stored); value == nil {
			return backend.ErrDamaged
		}
		return nil
	})
	return value, err
}

func (r records) put(key, stored []byte) error {
	if len(stored) < ownBucketFrom {
		// Most values are small, and then one search of the tree is enough.
		if err := putVerified(r.bucket, key, stored); !errors.Is(err, bolterrors.ErrIncompatibleValue) {
			return err
		}
		if err := deleteBucket(r.bucket, key); err != nil {
			return err
		}
		return r.bucket.Put(key, stored)
	}
	if err := r.delete(key); err != nil {
		return err
	}
	own, err := r.bucket.CreateBucket(key)
	if err != nil {
		return err
	}
	return own.Put(valueKey, stored)
}

func (r records) delete(key []byte) error {
	if err := deleteVerified(r.bucket, key); !errors.Is(err, bolterrors.ErrIncompatibleValue) {
		return err
	}
	return deleteBucket(r.bucket, key)
}
