package boltdb

import (
	"bytes"
	"slices"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// Check implements [backend.Database]. It does not use bbolt's own check, which
// trusts a page's overflow just as a commit does.
func (db *DB) Check() (r backend.Report, err error) {
	for overtaken := true; overtaken && err == nil; {
		err = db.view(func(tx *bolt.Tx) error {
			ps := pagesOf(tx)
			list, ids, err := ps.freelist(tx.ID())
			if overtaken = list == nil; overtaken {
				return err
			}
			use := pageUse(make([]bool, ps.count()))
			if err := use.checkStructure(tx, list, ids); err != nil {
				return err
			}
			r = use.checkRecords(recordsOf(tx))
			return nil
		})
	}
	return r, err
}

// A pageUse says which pages have been found to be in use or free. None may be found twice.
type pageUse []bool

func (use pageUse) mark(first pageID, overflow uint64) error {
	for id := first; id <= first+pageID(overflow); id++ {
		if id < 2 || id >= pageID(len(use)) || use[id] {
			return damagedPage(id, "it has two uses, or is outside the file")
		}
		use[id] = true
	}
	return nil
}

func (use pageUse) checkNode(p page) error {
	for i := 1; i < p.elements(); i++ {
		if bytes.Compare(p.key(i-1), p.key(i)) >= 0 {
			return damagedPage(p.id(), "its keys are out of order")
		}
	}
	return use.mark(p.id(), p.overflow())
}

// checkStructure checks the list of free pages, and the trees that all channels share.
func (use pageUse) checkStructure(tx *bolt.Tx, list, ids page) error {
	err := use.mark(list.id(), list.overflow())
	for at := 0; err == nil && at < len(ids); at += 8 {
		err = use.mark(pageID(ids.uint64(at)), 0)
	}
	if err == nil {
		err = verifyTree(tx.Cursor().Bucket(), use.checkNode)
	}
	if err != nil {
		return err
	}
	return tx.ForEach(func(_ []byte, b *bolt.Bucket) error { return verifyTree(b, use.checkNode) })
}

func (use pageUse) checkRecords(all records) (r backend.Report) {
	var last backend.Channel
	for key := range all.keys(nil, nil) {
		ch := codec.ChannelOf(key)
		if ch != last {
			last = ch
			r.Channels++
		}
		r.Records++
		value, err := all.get(key)
		r.Bytes += int64(len(key) + len(value))
		if own := all.bucket.Bucket(key); own != nil && err == nil {
			err = recoverDamage(func() error { return verifyTree(own, use.checkNode) })
		}
		if err != nil {
			r.Damaged = append(r.Damaged, ch)
		}
	}
	r.Damaged = slices.Compact(r.Damaged)
	return r
}
