package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/persist"
)

// What a channel keeps behind its Load buttons: this much of its hosts' files, and
// as much again of its members'.
const (
	UploadLife     = 24 * time.Hour
	MaxUploads     = 40
	MaxUploadBytes = 16 << 20
)

// An UploadID is the time of an upload, in nanoseconds.
type UploadID uint64

// An upload's size and sender are in its name, so that choosing reads no file.
type upload struct {
	id   UploadID
	size int
	by   string
	host bool
}

const (
	uploadFormat = uploadPrefix + "%016x/%d/%q"
	hostSuffix   = "/host"
)

func (u upload) name() string {
	name := fmt.Sprintf(uploadFormat, u.id, u.size, u.by)
	if u.host {
		name += hostSuffix
	}
	return name
}

func (u upload) expires() time.Time { return time.Unix(0, int64(u.id)).Add(UploadLife) }

func (c *Channel) uploads() ([]upload, error) {
	names, err := c.store.Names(c.key, uploadPrefix)
	var uploads []upload
	for _, name := range names {
		u := upload{host: strings.HasSuffix(name, hostSuffix)}
		if _, err := fmt.Sscanf(name, uploadFormat, &u.id, &u.size, &u.by); err == nil {
			uploads = append(uploads, u)
		}
	}
	return uploads, err
}

// Keep stores a file, and drops those that it crowds out.
func (c *Channel) Keep(by string, host bool, data []byte) (UploadID, error) {
	uploads, err := c.uploads()
	if err != nil {
		return 0, err
	}
	u := upload{UploadID(time.Now().UnixNano()), len(data), by, host}
	if len(uploads) > 0 {
		u.id = max(u.id, uploads[len(uploads)-1].id+1)
	}
	c.batch.Put(u.name(), data)
	c.trim(append(uploads, u))
	return u.id, nil
}

// DropExpiredUploads removes the files that have had their day.
func (c *Channel) DropExpiredUploads() error {
	uploads, err := c.uploads()
	if err == nil {
		c.trim(uploads)
	}
	return err
}

func (c *Channel) trim(uploads []upload) {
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
			c.batch.Delete(u.name())
		}
	}
	c.UploadsExpire = time.Time{}
	if len(kept) > 0 {
		c.UploadsExpire = kept[0].expires()
	}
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

// LatestUpload returns a person's newest upload or, if they have none, the
// channel's. It is 0 if there is none at all.
func (c *Channel) LatestUpload(by string) (UploadID, error) {
	uploads, err := c.uploads()
	var latest upload
	for _, u := range uploads {
		if u.by == by || latest.by != by {
			latest = u
		}
	}
	return latest.id, err
}

// Upload returns the size of a kept file, and the means to read it, which gives nil
// if it is gone.
func (c *Channel) Upload(id UploadID) (size int64, read func() ([]byte, error), err error) {
	uploads, err := c.uploads()
	i := slices.IndexFunc(uploads, func(u upload) bool { return u.id == id })
	if i < 0 {
		return 0, func() ([]byte, error) { return nil, nil }, err
	}
	return int64(uploads[i].size), func() ([]byte, error) {
		data, err := c.store.Get(c.key, uploads[i].name())
		if errors.Is(err, persist.ErrDamaged) {
			return nil, nil
		}
		return data, err
	}, nil
}
