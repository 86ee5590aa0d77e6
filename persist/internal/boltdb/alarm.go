package boltdb

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// Alarms implements [backend.Database]. Each alarm is stored twice: by channel,
// so that it can be replaced, and by time. If one copy is damaged it is rebuilt
// from the other.
func (db *DB) Alarms(platform string) iter.Seq2[backend.Alarm, error] {
	return func(yield func(backend.Alarm, error) bool) {
		for from := codec.AppendField(nil, platform); from != nil; {
			alarms, next, err := db.nextAlarms(platform, from)
			if err != nil && db.update(repairAlarms) == nil {
				alarms, next, err = db.nextAlarms(platform, from)
			}
			if err != nil {
				yield(backend.Alarm{}, err)
				return
			}
			for _, a := range alarms {
				if !yield(a, nil) {
					return
				}
			}
			from = next
		}
	}
}

// nextAlarms returns a few alarms from a key on, and the key of the next, if any.
func (db *DB) nextAlarms(platform string, from []byte) (alarms []backend.Alarm, next []byte, err error) {
	const pageSize = 32
	err = db.view(func(tx *bolt.Tx) error {
		c := tx.Bucket(alarmsByTimeBucket).Cursor()
		for key, stored := c.Seek(from); key != nil; key, stored = c.Next() {
			a, ok := readTimeKey(key, stored)
			switch {
			case !ok:
				return fmt.Errorf("an alarm is %w", backend.ErrDamaged)
			case a.Channel.Platform != platform:
				return nil
			case len(alarms) == pageSize:
				next = bytes.Clone(key)
				return nil
			}
			alarms = append(alarms, a)
		}
		return nil
	})
	return alarms, next, err
}

func setAlarm(tx *bolt.Tx, a backend.Alarm) error {
	key := codec.ChannelKey(a.Channel)
	if stored := tx.Bucket(alarmsBucket).Get(key); stored != nil {
		old, ok := readAlarm(key, stored)
		if !ok {
			if err := repairAlarms(tx); err != nil {
				return err
			}
			return setAlarm(tx, a)
		}
		if old.At.Equal(a.At) {
			return nil // Leaving it alone saves writing its pages.
		}
		if err := deleteVerified(tx.Bucket(alarmsByTimeBucket), timeKey(old)); err != nil {
			return err
		}
	}
	if a.At.IsZero() {
		return deleteVerified(tx.Bucket(alarmsBucket), key)
	}
	if err := putVerified(tx.Bucket(alarmsBucket), key, codec.AddChecksum(key, appendTime(nil, a.At))); err != nil {
		return err
	}
	return putVerified(tx.Bucket(alarmsByTimeBucket), timeKey(a), codec.AddChecksum(timeKey(a), nil))
}

func setAlarms(tx *bolt.Tx, alarms []backend.Alarm) error {
	for _, a := range alarms {
		if err := setAlarm(tx, a); err != nil {
			return err
		}
	}
	return nil
}

// repairAlarms writes both buckets afresh.
func repairAlarms(tx *bolt.Tx) error {
	alarms := intactAlarms(tx)
	for _, name := range [][]byte{alarmsBucket, alarmsByTimeBucket} {
		if err := deleteBucket(tx.Cursor().Bucket(), name); err != nil {
			return err
		}
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return setAlarms(tx, alarms)
}

// intactAlarms returns every copy of an alarm that can be read.
func intactAlarms(tx *bolt.Tx) (alarms []backend.Alarm) {
	salvage := func(bucket []byte, read func(key, stored []byte) (backend.Alarm, bool)) {
		_ = recoverDamage(func() error { // What lies past a damaged page is left to the other bucket.
			return tx.Bucket(bucket).ForEach(func(key, stored []byte) error {
				if a, ok := read(key, stored); ok {
					alarms = append(alarms, a)
				}
				return nil
			})
		})
	}
	salvage(alarmsBucket, readAlarm)
	salvage(alarmsByTimeBucket, readTimeKey)
	return alarms
}

func timeKey(a backend.Alarm) []byte {
	return codec.AppendField(appendTime(codec.AppendField(nil, a.Channel.Platform), a.At), a.Channel.ID)
}

func readTimeKey(key, stored []byte) (a backend.Alarm, ok bool) {
	if codec.Verify(key, stored) == nil {
		return a, false
	}
	a.Channel.Platform, key = codec.CutField(key)
	a.At, key = cutTime(key)
	a.Channel.ID, _ = codec.CutField(key)
	return a, true
}

func readAlarm(key, stored []byte) (backend.Alarm, bool) {
	value := codec.Verify(key, stored)
	if value == nil {
		return backend.Alarm{}, false
	}
	at, _ := cutTime(value)
	return backend.Alarm{Channel: codec.ChannelOf(key), At: at}, true
}

// signBit is flipped in stored seconds, so that their bytes sort as times do.
const signBit = 1 << 63

func appendTime(b []byte, t time.Time) []byte {
	b = binary.BigEndian.AppendUint64(b, uint64(t.Unix())^signBit)
	return binary.BigEndian.AppendUint32(b, uint32(t.Nanosecond()))
}

func cutTime(b []byte) (t time.Time, rest []byte) {
	seconds, nanos := binary.BigEndian.Uint64(b)^signBit, binary.BigEndian.Uint32(b[8:])
	return time.Unix(int64(seconds), int64(nanos)), b[12:]
}
