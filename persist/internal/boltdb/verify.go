package boltdb

import (
	"bytes"
	"sort"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// When bbolt rewrites a page it frees the old one, with as many more as the old one's
// header says. After one flipped bit there, it would free pages that are in use, or
// count towards two billion with its lock held. So each page that a transaction may
// free is verified first, which costs a few reads of memory for each key.

// verifyEveryCommitsPages verifies the pages that any commit rewrites.
func verifyEveryCommitsPages(tx *bolt.Tx) error {
	if _, _, err := pagesOf(tx).freelist(tx.ID() - 1); err != nil {
		return err
	}
	return verifyTree(tx.Cursor().Bucket(), nil)
}

// verifyPath verifies the pages from a bucket's root down to a key, and their
// neighbours, with which bbolt may merge them.
func verifyPath(b *bolt.Bucket, key []byte) error {
	ps := pagesOf(b.Tx())
	// The id 0 stands for no page, as in a bucket that is new or lies within its parent's.
	var left, right pageID
	for id, depth := pageID(b.Root()), 0; id != 0; depth++ {
		p, err := ps.node(id)
		if err != nil {
			return err
		}
		if depth == maxDepth {
			return damagedPage(id, "it is its own ancestor")
		}
		before, err := ps.neighbour(left)
		if err != nil {
			return err
		}
		after, err := ps.neighbour(right)
		if err != nil || p.kind() == leafType {
			return err
		}
		last := p.elements() - 1
		i := sort.Search(last, func(i int) bool { return bytes.Compare(p.key(i+1), key) > 0 })
		left, id, right = 0, p.child(i), 0
		if i > 0 {
			left = p.child(i - 1)
		} else if before != nil {
			left = before.child(before.elements() - 1)
		}
		if i < last {
			right = p.child(i + 1)
		} else if after != nil {
			right = after.child(0)
		}
	}
	return nil
}

// neighbour verifies a page, and returns it if it is a branch. It passes over one
// with another's number, which bbolt itself refuses to touch, so that a lost page
// costs only the commits that need it.
func (ps pages) neighbour(id pageID) (page, error) {
	if id == 0 || id < ps.count() && ps.at(id).id() != id {
		return nil, nil
	}
	p, err := ps.node(id)
	if err != nil || p.kind() != branchType {
		return nil, err
	}
	return p, nil
}

// verifyTree verifies all of a bucket's own pages, and hands each to visit, unless that is nil.
func verifyTree(b *bolt.Bucket, visit func(page) error) error {
	if b.Root() == 0 {
		return nil
	}
	return pagesOf(b.Tx()).walk(pageID(b.Root()), maxDepth, visit)
}

// maxDepth is more levels than a tree can have, unless damage has tied it in a loop.
const maxDepth = 64

func (ps pages) walk(id pageID, depth int, visit func(page) error) error {
	p, err := ps.node(id)
	switch {
	case err != nil:
		return err
	case depth == 0:
		return damagedPage(id, "it is its own ancestor")
	case visit != nil:
		err = visit(p)
	}
	for i := 0; err == nil && p.kind() == branchType && i < p.elements(); i++ {
		err = ps.walk(p.child(i), depth-1, visit)
	}
	return err
}

// putVerified is [bolt.Bucket.Put] on pages that have been verified.
func putVerified(b *bolt.Bucket, key, value []byte) error {
	if err := verifyPath(b, key); err != nil {
		return err
	}
	return b.Put(key, value)
}

// deleteVerified is [bolt.Bucket.Delete] on pages that have been verified.
func deleteVerified(b *bolt.Bucket, key []byte) error {
	if err := verifyPath(b, key); err != nil {
		return err
	}
	return b.Delete(key)
}

// deleteBucket removes a bucket that holds no other. If its pages are damaged they
// cannot be freed, so it is moved aside instead. Otherwise the store could never be rid of it.
func deleteBucket(parent *bolt.Bucket, key []byte) error {
	if recoverDamage(func() error { return verifyTree(parent.Bucket(key), nil) }) == nil {
		return parent.DeleteBucket(key)
	}
	eco := parent.Tx().Bucket(ecoBucket)
	if err := verifyTree(eco, nil); err != nil {
		return err
	}
	n, err := eco.NextSequence()
	if err != nil {
		return err
	}
	lost, err := eco.CreateBucket(strconv.AppendUint([]byte("lost"), n, 10))
	if err != nil {
		return err
	}
	return parent.MoveBucket(key, lost)
}
