package record

import (
	"errors"

	"ecobot/persist"
)

// MoveTo gives all that is whole of c to an unused channel. The copy is on disk before
// the original goes, so a crash in between loses nothing. If another process commits to
// the original meanwhile, it is copied again. If one commits to the other channel, the
// original stays and the error wraps persist.ErrConflict.
func (c *Channel) MoveTo(to *Channel) error {
	var copied []string
	var copyErr error // Retry must not see this, since trying again cures no conflict over to.
	err := c.store.Retry(c.key, func() error {
		from, err := Load(c.store, c.key)
		if err != nil {
			return err
		}
		if copied, copyErr = from.copyTo(to, copied); copyErr != nil || len(copied) == 0 {
			return nil //nolint:nilerr // see copyErr
		}
		if err := from.moveRoster(to.key.ID); err != nil {
			return err
		}
		var erase persist.Batch
		erase.DeletePrefix("")
		erase.Expect(from.version)
		return c.store.Commit(c.key, &erase)
	})
	return errors.Join(err, copyErr)
}

// copyTo commits c's records to another channel in the place of an earlier copy, and
// returns their names. With no records, as when a peer has moved them, it does nothing.
func (c *Channel) copyTo(to *Channel, earlier []string) (names []string, err error) {
	for _, name := range earlier {
		to.batch.Delete(name)
	}
	err = c.store.Scan(c.key, "", func(name string, value []byte, damage error) error {
		if damage == nil {
			names = append(names, name)
			to.batch.Put(name, value)
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		return nil, err
	}
	to.Head = c.Head
	return names, to.Commit()
}
