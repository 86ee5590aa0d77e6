package boltdb

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"ecobot/persist/internal/backend"
)

// format numbers the layout below, and what callers keep in it. A release
// that writes what an older one would misread must raise it.
//
// Format 1 had no versions bucket.
const format = 2

// The file has five buckets:
//
//	eco      "version"            → the format, in 4 bytes, big-endian
//	records  platform, id, name   → the caller's bytes; see [large]
//	versions platform, id         → the number of commits, in 8 bytes
//	alarms   platform, id         → time
//	agenda   platform, time, id   → nothing
//
// In a key, a platform or id follows its length. A value follows the CRC-32C
// of its key and itself.
var (
	ecoBucket          = []byte("eco")
	recordsBucket      = []byte("records")
	alarmsBucket       = []byte("alarms")
	versionsBucket     = []byte("versions")
	alarmsByTimeBucket = []byte("agenda")

	formatKey = []byte("version")
)

func appendField(key []byte, field string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(field))), field...)
}

// cutField undoes appendField. Of a damaged key it returns what it can.
func cutField(key []byte) (field string, rest []byte) {
	length, n := binary.Uvarint(key)
	if n <= 0 || length > uint64(len(key)-n) {
		return "", nil
	}
	return string(key[n:][:length]), key[n:][length:]
}

// channelKey returns the key of a channel, with which its records' keys start.
func channelKey(ch backend.Channel) []byte { return recordKey(ch, "") }

func recordKey(ch backend.Channel, name string) []byte {
	key := make([]byte, 0, 2+len(ch.Platform)+len(ch.ID)+len(name))
	return append(appendField(appendField(key, ch.Platform), ch.ID), name...)
}

// channelOf returns the channel that made a key.
func channelOf(key []byte) (ch backend.Channel) {
	ch.Platform, key = cutField(key)
	ch.ID, _ = cutField(key)
	return ch
}

// checksum covers the key too, so that no value can pass for another's.
func checksum(key, value []byte) uint32 {
	table := crc32.MakeTable(crc32.Castagnoli) // The standard library builds it once.
	return crc32.Update(crc32.Checksum(key, table), table, value)
}

// seal returns a value as it is stored.
func seal(key, value []byte) []byte {
	sealed := make([]byte, 0, crc32.Size+len(value))
	return append(binary.BigEndian.AppendUint32(sealed, checksum(key, value)), value...)
}

// unseal returns a copy of a stored value, or nil if it is damaged.
func unseal(key, sealed []byte) []byte {
	if len(sealed) < crc32.Size || binary.BigEndian.Uint32(sealed) != checksum(key, sealed[crc32.Size:]) {
		return nil
	}
	return bytes.Clone(sealed[crc32.Size:])
}
