// Package codec writes keys and checksums. Both back ends store a value with the
// same checksum, so a record moves between them as it is, damaged or not.
//
// In a key, a platform or id follows its length. A value follows the CRC-32C of
// its key and itself.
package codec

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"ecobot/persist/internal/backend"
)

// AppendField adds a field to a key.
func AppendField(key []byte, field string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(field))), field...)
}

// CutField undoes [AppendField]. Of a damaged key it returns what it can.
func CutField(key []byte) (field string, rest []byte) {
	length, n := binary.Uvarint(key)
	if n <= 0 || length > uint64(len(key)-n) {
		return "", nil
	}
	return string(key[n:][:length]), key[n:][length:]
}

// ChannelKey returns the key of a channel, with which its records' keys start.
func ChannelKey(ch backend.Channel) []byte { return RecordKey(ch, "") }

// RecordKey returns the key of a record.
func RecordKey(ch backend.Channel, name string) []byte {
	key := make([]byte, 0, 2+len(ch.Platform)+len(ch.ID)+len(name))
	return append(AppendField(AppendField(key, ch.Platform), ch.ID), name...)
}

// SplitKey undoes [RecordKey].
func SplitKey(key []byte) (ch backend.Channel, name string) {
	ch.Platform, key = CutField(key)
	ch.ID, key = CutField(key)
	return ch, string(key)
}

// ChannelOf returns the channel that made a key.
func ChannelOf(key []byte) backend.Channel {
	ch, _ := SplitKey(key)
	return ch
}

// checksum covers the key too, so that no value can pass for another's.
func checksum(key, value []byte) uint32 {
	table := crc32.MakeTable(crc32.Castagnoli) // The standard library builds it once.
	return crc32.Update(crc32.Checksum(key, table), table, value)
}

// AddChecksum returns a value as it is stored.
func AddChecksum(key, value []byte) []byte {
	stored := make([]byte, 0, crc32.Size+len(value))
	return append(binary.BigEndian.AppendUint32(stored, checksum(key, value)), value...)
}

// Verify returns a copy of the value that was stored, or nil if it is damaged.
func Verify(key, stored []byte) []byte {
	if len(stored) < crc32.Size || binary.BigEndian.Uint32(stored) != checksum(key, stored[crc32.Size:]) {
		return nil
	}
	return bytes.Clone(stored[crc32.Size:])
}
