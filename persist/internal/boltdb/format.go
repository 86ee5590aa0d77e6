package boltdb

// format numbers the layout below, and what callers keep in it. A release
// that writes what an older one would misread must raise it.
//
// Up to format 2, the bot kept rounds in another form.
const format = 3

// The file has four buckets:
//
//	eco      "version"            → the format, in 4 bytes, big-endian
//	records  platform, id, name   → the caller's bytes; see [ownBucketFrom]
//	alarms   platform, id         → time
//	agenda   platform, time, id   → nothing
//
// Package codec says how keys and values are written.
var (
	ecoBucket          = []byte("eco")
	recordsBucket      = []byte("records")
	alarmsBucket       = []byte("alarms")
	alarmsByTimeBucket = []byte("agenda")
	format2Bucket      = []byte("versions") // Format 2 counted commits in it.

	formatKey = []byte("version")
)
