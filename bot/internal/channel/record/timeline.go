package record

import "slices"

// What a channel keeps for undo.
const (
	MaxUndos      = 50
	MaxUndoBytes  = 16 << 20
	MaxHostWorlds = 5 // that members have changed, beside the one that a host last left
)

// An Entry is one place in a channel's timeline. Undo and redo only move along
// it, so a change writes one snapshot and copies none.
type Entry struct {
	World  uint64 `json:"world"` // the snapshot's id; entries may share one
	Size   int    `json:"size"`
	By     string `json:"by,omitempty"`     // a user's id, or "" for the class
	Source string `json:"source,omitempty"` // the upload and dataset that it is a fresh copy of
}

// Past returns the entries up to and including the current one.
func (h *Head) Past() []Entry { return h.Timeline[:len(h.Timeline)-h.Undone] }

// Current returns the entry of the channel's world, or nil if it has none.
func (h *Head) Current() *Entry {
	past := h.Past()
	if len(past) == 0 {
		return nil
	}
	return &past[len(past)-1]
}

// IsHostLeft says whether an entry is of the world as a host last left it.
func (h *Head) IsHostLeft(e Entry) bool { return h.HostLeft != nil && h.HostLeft.World == e.World }

// MarkHostLeft makes the current world the one that a host last left. If members
// had changed the one before, it is kept: the host did not choose to give it up.
func (h *Head) MarkHostLeft(membersChanged bool) {
	if membersChanged {
		h.KeepHostLeft()
	}
	h.HostLeft = new(*h.Current())
}

// KeepHostLeft keeps the world that a host last left, even once they have left another.
func (h *Head) KeepHostLeft() {
	if h.HostLeft != nil {
		kept := append(slices.DeleteFunc(h.HostLeftBefore, h.IsHostLeft), *h.HostLeft)
		h.HostLeftBefore = kept[max(0, len(kept)-MaxHostWorlds):]
	}
}

// EarlierHostWorlds returns the kept worlds that come before the one that a host
// last left, oldest first.
func (h *Head) EarlierHostWorlds() []Entry {
	if i := slices.IndexFunc(h.HostLeftBefore, h.IsHostLeft); i >= 0 {
		return h.HostLeftBefore[:i]
	}
	return h.HostLeftBefore
}

// Travel undoes n changes, or redoes them if n is negative.
func (h *Head) Travel(n int) {
	h.Undone += n
	h.Revision++
}

// Push makes an entry the current one, in place of anything there was to redo.
func (h *Head) Push(e Entry) {
	undos, size := h.Past(), 0
	for i, old := range slices.Backward(undos) {
		if size += old.Size; size > MaxUndoBytes || len(undos)-i > MaxUndos {
			undos = undos[i+1:]
			break
		}
	}
	h.Timeline, h.Undone = append(slices.Clone(undos), e), 0
	h.Revision++
}

// wanted lists the snapshots that the head refers to.
func (h *Head) wanted() []uint64 {
	var ids []uint64
	for _, e := range slices.Concat(h.Timeline, h.HostLeftBefore) {
		ids = append(ids, e.World)
	}
	if h.HostLeft != nil {
		ids = append(ids, h.HostLeft.World)
	}
	return ids
}

func (c *Channel) dropUnwanted() {
	wanted := c.wanted()
	for _, id := range c.snapshots {
		if !slices.Contains(wanted, id) {
			worlds.Delete(c, Number(id))
		}
	}
	c.snapshots = wanted
}
