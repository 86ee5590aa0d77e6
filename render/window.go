package render

import (
	"math/bits"

	"ecobot/render/internal/text"
	"ecobot/sim"
)

const (
	// besideGrid is what a board sets aside for everything but its grid, even
	// if it needs less, so that a world is not zoomed on one step and whole on the next.
	besideGrid = 700
	// placeRoom is enough for the lines that say where an ordinary window is.
	placeRoom = 180
	// widestBoard is how wide a grid may get before it is zoomed out: on a
	// phone that wraps, but exact cells are worth more to whoever asked for them.
	widestBoard = 64
	// Without a limit a board is for a terminal or a file.
	widestPage, zoomedPage = 200, 72
	// pictureCells is the most view cells along a picture's side.
	pictureCells = 400
	// These keep the corners of any window within 64 bits.
	farthest, mostZoom = 1 << 62, 1 << 55
)

// Window returns the part of the world that the board shows: all of it, cell
// for cell, if there is room.
func (b Board) Window() sim.Window {
	st := b.Status
	widest, side, room := b.space()
	fits := func(w sim.Window) bool { return w.Cols <= widest && w.Rows*(w.Cols+1) <= room }
	zoom := b.zoom()
	if b.At == nil {
		if w := cover(st.Frame, max(zoom, 1), max(widest, room)); fits(w) && w.Zoom == max(zoom, 1) {
			return w
		}
		// The margin round a Life pattern is not worth zooming out for.
		if w := sim.Fit(st.Bounds, room, widest); fits(w) && w.Zoom == 1 && zoom <= 1 && st.Bounds.Rows > 0 {
			return w
		}
		if zoom == 0 {
			return sim.Fit(st.Frame, side, side)
		}
	}
	centre := sim.Point{Row: st.Frame.Row + st.Frame.Rows/2, Col: st.Frame.Col + st.Frame.Cols/2}
	if b.At != nil {
		centre = *b.At
	}
	w := sim.Window{Zoom: max(zoom, 1)}
	w.Row, w.Rows = b.around(centre.Row, st.Frame.Row, st.Frame.Rows, side, w.Zoom)
	w.Col, w.Cols = b.around(centre.Col, st.Frame.Col, st.Frame.Cols, side, w.Zoom)
	return w
}

// PictureWindow returns what a picture of the board shows: the same part of the
// world, in as much detail as a picture has room for.
func (b Board) PictureWindow() sim.Window {
	if b.At == nil && b.Zoom <= 0 {
		return sim.Fit(b.Status.Frame, pictureCells, pictureCells)
	}
	shown := extent(b.Window())
	if !b.Status.Endless {
		shown = overlap(shown, b.Status.Frame)
	}
	return sim.Fit(shown, pictureCells, pictureCells)
}

// space returns the most columns of a whole world, the side of a window on a
// larger one, and the code points that the grid's rows may take.
func (b Board) space() (widest, side, room int) {
	if b.Limit <= 0 {
		return widestPage, zoomedPage, widestPage * (widestPage + 1)
	}
	const leastSide = 8
	prose := b.prose(b.Viewer.legend(b.Status))
	rest := prose.length() + len(text.Fence(nil)) + 1
	if b.Status.Endless || b.At != nil || b.Zoom > 0 {
		rest += placeRoom
	}
	room = max(b.Limit-max(rest, besideGrid), leastSide*(leastSide+1))
	side = text.PhoneColumns
	for side > leastSide && side*(side+1) > b.Limit-rest-placeRoom {
		side--
	}
	if b.Status.Overview && b.Zoom <= 0 {
		return text.PhoneColumns, side, room
	}
	return widestBoard, side, room
}

// zoom returns the zoom that was asked for, made one that can be shown, or 0.
func (b Board) zoom() int64 {
	if b.Zoom <= 0 {
		return 0
	}
	most := int64(mostZoom)
	if f := b.Status.Frame; !b.Status.Endless {
		most = min(most, max(f.Rows, f.Cols))
	}
	return 1 << bits.Len64(uint64(min(b.Zoom, most)-1))
}

// around places up to n view cells about centre, along one axis. On a grid,
// which starts at first and is length long, they stay on it.
func (b Board) around(centre, first, length int64, n int, zoom int64) (start int64, cells int) {
	shift := bits.TrailingZeros64(uint64(zoom))
	start = min(max(centre, -farthest), farthest)>>shift - int64(n/2)
	if !b.Status.Endless {
		low, end := first>>shift, (first+length-1)>>shift+1
		n = int(min(int64(n), end-low))
		start = min(max(start, low), end-int64(n))
	}
	return start << shift, n
}

// cover returns the window on all of r at the given zoom, or at a greater one
// if it would pass most view cells a side.
func cover(r sim.Rect, zoom int64, most int) sim.Window {
	w := sim.Fit(r, most, most)
	if w.Zoom >= zoom {
		return w
	}
	shift := bits.TrailingZeros64(uint64(zoom))
	top, left := r.Row>>shift, r.Col>>shift
	return sim.Window{
		Row: top << shift, Rows: int((r.Row+r.Rows-1)>>shift - top + 1),
		Col: left << shift, Cols: int((r.Col+r.Cols-1)>>shift - left + 1),
		Zoom: zoom,
	}
}

// extent returns the world's cells that a window stands for.
func extent(w sim.Window) sim.Rect {
	return sim.Rect{Row: w.Row, Col: w.Col, Rows: int64(w.Rows) * w.Zoom, Cols: int64(w.Cols) * w.Zoom}
}

// overlap returns the cells common to two rectangles, or the zero rectangle.
func overlap(a, b sim.Rect) sim.Rect {
	top, bottom := max(a.Row, b.Row), min(a.Row+a.Rows, b.Row+b.Rows)
	left, right := max(a.Col, b.Col), min(a.Col+a.Cols, b.Col+b.Cols)
	if bottom <= top || right <= left {
		return sim.Rect{}
	}
	return sim.Rect{Row: top, Col: left, Rows: bottom - top, Cols: right - left}
}
