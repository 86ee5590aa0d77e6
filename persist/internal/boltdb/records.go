package boltdb

import (
	"bytes"
	"errors"
	"iter"
	"strconv"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// large is the size from which a value gets a bucket, and so pages, of its own.
// bbolt rewrites a whole leaf when one key in it changes, and keeps at least
// two values in each: left among the rest, a world would be written again with
// every log line beside it. Apart, a commit writes a third of the bytes.
const large = 1024

// soleKey is the key of a large value within its bucket.
var soleKey = []byte{0}

// records is the bucket of that name, within one transaction. Its values are sealed.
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
	err = guard(func() error {
		sealed := r.bucket.Get(key)
		if sealed == nil {
			own := r.bucket.Bucket(key)
			if own == nil {
				return nil
			}
			sealed = own.Get(soleKey)
		}
		if value = unseal(key, sealed); value == nil {
			return backend.ErrDamaged
		}
		return nil
	})
	return value, err
}

// put stores a value under a key that has none.
func (r records) put(key, sealed []byte) error {
	if len(sealed) < large {
		return r.bucket.Put(key, sealed)
	}
	own, err := r.bucket.CreateBucket(key)
	if err != nil {
		return err
	}
	return own.Put(soleKey, sealed)
}

func (r records) delete(key []byte) error {
	if r.bucket.Bucket(key) == nil {
		return r.bucket.Delete(key)
	}
	err := guard(func() error { return r.bucket.DeleteBucket(key) })
	if errors.Is(err, backend.ErrDamaged) {
		return r.abandon(key)
	}
	return err
}

// abandon moves aside a large value whose page bbolt cannot read, and so cannot
// free. Otherwise its channel could never be rid of it.
func (r records) abandon(key []byte) error {
	eco := r.bucket.Tx().Bucket(ecoBucket)
	n, err := eco.NextSequence()
	if err != nil {
		return err
	}
	lost, err := eco.CreateBucket(strconv.AppendUint([]byte("lost"), n, 10))
	if err != nil {
		return err
	}
	return r.bucket.MoveBucket(key, lost)
}
