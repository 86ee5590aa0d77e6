package boltdb

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// bbolt keeps no checksum of a page and exports no way to read one, so this file
// knows its layout, which is fixed by its file format's version:
//
//	header        id (8 bytes), type (2), number of elements (2), overflow (4)
//	branch element  key's offset (4), key's size (4), child's id (8)
//	leaf element    flags (4), key's offset (4), key's size (4), value's size (4)
//
// The overflow is the number of further pages that the contents run on into.
const (
	headerSize  = 16
	elementSize = 16

	branchType   = 0x01
	leafType     = 0x02
	freelistType = 0x10

	metaFreelistAt    = headerSize + 32
	metaTransactionAt = headerSize + 48
)

type pageID uint64

// pages are the file as a transaction found it. Reading them may panic, so it is
// done under [recoverDamage].
type pages struct {
	data []byte
	size uint64 // size is that of one page.
}

// pagesOf is good until the transaction commits or ends, when bbolt may move its map.
func pagesOf(tx *bolt.Tx) pages {
	info := tx.DB().Info()
	return pages{unsafe.Slice((*byte)(unsafe.Add(nil, info.Data)), tx.Size()), uint64(info.PageSize)}
}

// A page runs from its header to the end of the file.
type page []byte

func (ps pages) at(id pageID) page { return ps.data[uint64(id)*ps.size:] }

func (ps pages) count() pageID { return pageID(uint64(len(ps.data)) / ps.size) }

func (p page) uint32(at int) uint64 { return uint64(binary.NativeEndian.Uint32(p[at:])) }
func (p page) uint64(at int) uint64 { return binary.NativeEndian.Uint64(p[at:]) }

func (p page) id() pageID       { return pageID(p.uint64(0)) }
func (p page) kind() uint16     { return binary.NativeEndian.Uint16(p[8:]) }
func (p page) elements() int    { return int(binary.NativeEndian.Uint16(p[10:])) }
func (p page) overflow() uint64 { return p.uint32(12) }

func (p page) child(i int) pageID { return pageID(p.uint64(headerSize + i*elementSize + 8)) }

// extent returns where an element's key starts and ends, and where its value ends.
func (p page) extent(i int) (start, keyEnd, end uint64) {
	at := headerSize + i*elementSize
	if p.kind() == branchType {
		start = uint64(at) + p.uint32(at)
		return start, start + p.uint32(at+4), start + p.uint32(at+4)
	}
	start = uint64(at) + p.uint32(at+4)
	return start, start + p.uint32(at+8), start + p.uint32(at+8) + p.uint32(at+12)
}

func (p page) key(i int) []byte {
	start, end, _ := p.extent(i)
	return p[start:end]
}

func damagedPage(id pageID, why string) error {
	return fmt.Errorf("page %d of the store is %w (%s)", id, backend.ErrDamaged, why)
}

// header returns a page whose header names it, and keeps it within the file.
func (ps pages) header(id pageID) (page, error) {
	if id < 2 || id >= ps.count() {
		return nil, damagedPage(id, "it is outside the file")
	}
	switch p := ps.at(id); {
	case p.id() != id:
		return nil, damagedPage(id, "it has another page's number")
	case p.overflow() >= uint64(ps.count()-id):
		return nil, damagedPage(id, "it runs past the end of the file")
	default:
		return p, nil
	}
}

// node returns a branch or leaf whose overflow is just what its contents need.
func (ps pages) node(id pageID) (page, error) {
	p, err := ps.header(id)
	if err != nil {
		return nil, err
	}
	if p.kind() != leafType && (p.kind() != branchType || p.elements() == 0) {
		return nil, damagedPage(id, "it is neither a branch nor a leaf")
	}
	used := uint64(headerSize)
	if n := p.elements(); n > 0 {
		_, _, used = p.extent(n - 1)
	}
	if p.overflow() != (used-1)/ps.size {
		return nil, damagedPage(id, "its length does not match its contents")
	}
	return p, nil
}

// freelist returns the page that lists the free pages as of a committed transaction,
// and the bytes of that list. It returns nil if a later commit has taken the place
// of that transaction's meta page.
func (ps pages) freelist(transaction int) (p page, ids []byte, err error) {
	meta := ps.at(pageID(transaction % 2))
	id := pageID(meta.uint64(metaFreelistAt))
	if meta.uint64(metaTransactionAt) != uint64(transaction) {
		return nil, nil, nil
	}
	if p, err = ps.header(id); err != nil {
		return nil, nil, err
	}
	start, n := uint64(headerSize), uint64(p.elements())
	if n == 0xffff { // A count too large for the header comes first in the list.
		start, n = start+8, p.uint64(headerSize)
	}
	// bbolt sizes the list before it takes the list's own pages off it.
	used := start + 8*n
	if p.kind() != freelistType || p.overflow() < (used-1)/ps.size || p.overflow() > (used+8*(p.overflow()+2))/ps.size {
		return nil, nil, damagedPage(id, "it is not a whole list of free pages")
	}
	return p, p[start:used], nil
}
