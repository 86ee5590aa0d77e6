package upload

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/channel/record"
)

// What a channel keeps behind its Load buttons: this much of its hosts' files, and
// as much again of its members'.
const (
	UploadLife     = 24 * time.Hour
	MaxUploads     = 40
	MaxUploadBytes = 16 << 20
)

const expiry record.TimerName = "uploads"

var files = record.Mentioning("upload/", func(key string, _ *[]byte, user string) record.Fate {
	if u, ok := parseName(key); ok && u.by != user {
		return record.Kept
	}
	return record.Erased
})

// An uploadID is the time of an upload, in nanoseconds.
type uploadID uint64

// An upload's size and sender are in its name, so that choosing reads no file.
type upload struct {
	id   uploadID
	size int
	by   string
	host bool
}

const (
	uploadFormat = "%016x/%d/%q"
	hostSuffix   = "/host"
)

func (u upload) name() string {
	name := fmt.Sprintf(uploadFormat, u.id, u.size, u.by)
	if u.host {
		name += hostSuffix
	}
	return name
}

func parseName(name string) (upload, bool) {
	u := upload{host: strings.HasSuffix(name, hostSuffix)}
	_, err := fmt.Sscanf(name, uploadFormat, &u.id, &u.size, &u.by)
	return u, err == nil
}

func (u upload) expires() time.Time { return time.Unix(0, int64(u.id)).Add(UploadLife) }

func list(ch *record.Channel) ([]upload, error) {
	names, err := files.Keys(ch, "")
	var uploads []upload
	for _, name := range names {
		if u, ok := parseName(name); ok {
			uploads = append(uploads, u)
		}
	}
	return uploads, err
}

// keep stores a file, and drops those that it crowds out.
func keep(ch *record.Channel, by string, host bool, data []byte) (uploadID, error) {
	uploads, err := list(ch)
	if err != nil {
		return 0, err
	}
	u := upload{uploadID(time.Now().UnixNano()), len(data), by, host}
	if len(uploads) > 0 {
		u.id = max(u.id, uploads[len(uploads)-1].id+1)
	}
	files.Put(ch, u.name(), data)
	trim(ch, append(uploads, u))
	return u.id, nil
}

// dropExpired removes the files that have had their day.
func dropExpired(ch *record.Channel) error {
	uploads, err := list(ch)
	if err == nil {
		trim(ch, uploads)
	}
	return err
}

func trim(ch *record.Channel, uploads []upload) {
	kept := slices.DeleteFunc(slices.Clone(uploads), func(u upload) bool {
		left := time.Until(u.expires())
		return left <= 0 || left > UploadLife+time.Hour // the latter came while the clock ran ahead
	})
	for _, host := range []bool{true, false} {
		for i := crowdedOut(kept, host); i >= 0; i = crowdedOut(kept, host) {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	for _, u := range uploads {
		if !slices.Contains(kept, u) {
			files.Delete(ch, u.name())
		}
	}
	var first time.Time
	if len(kept) > 0 {
		first = kept[0].expires()
	}
	ch.SetTimer(expiry, first, UploadLife)
}

// crowdedOut returns the index of the upload to drop from the hosts' or the members',
// or -1 if they are within the limits. It is the oldest of whoever has the most, so
// that one person's flood costs only their own files.
func crowdedOut(uploads []upload, host bool) int {
	var group []upload
	total := 0
	for _, u := range uploads {
		if u.host == host {
			group, total = append(group, u), total+u.size
		}
	}
	if total <= MaxUploadBytes && len(group) <= MaxUploads {
		return -1
	}
	share := func(of upload) (n int) {
		for _, u := range group {
			switch {
			case u.by != of.by:
			case total > MaxUploadBytes:
				n += u.size
			default:
				n++
			}
		}
		return n
	}
	// The newest has just been promised a button, so it stays.
	return slices.Index(uploads, slices.MaxFunc(group[:len(group)-1], func(a, b upload) int { return share(a) - share(b) }))
}

// latestOf returns a person's newest upload or, if they have none, the
// channel's. It is 0 if there is none at all.
func latestOf(ch *record.Channel, by string) (uploadID, error) {
	uploads, err := list(ch)
	var latest upload
	for _, u := range uploads {
		if u.by == by || latest.by != by {
			latest = u
		}
	}
	return latest.id, err
}

// open returns the size of a kept file, and the means to read it, which gives nil
// if it is gone.
func open(ch *record.Channel, id uploadID) (size int64, read func() ([]byte, error), err error) {
	uploads, err := list(ch)
	i := slices.IndexFunc(uploads, func(u upload) bool { return u.id == id })
	if i < 0 {
		return 0, func() ([]byte, error) { return nil, nil }, err
	}
	return int64(uploads[i].size), func() ([]byte, error) { return files.Get(ch, uploads[i].name()) }, nil
}
