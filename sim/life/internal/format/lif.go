package format

import (
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// life reads a file whose header gives a version of the "#Life" format.
func (r *reader) life(header line, version string) (*File, error) {
	switch version {
	case "1.05":
		return r.life105(header)
	case "1.06":
		return r.life106(header)
	}
	return nil, header.fault("expected `#Life 1.05` or `#Life 1.06` on a line of its own, not %s", header.quoted())
}

// life105 reads blocks of rows, each under a "#P x y" that places it.
func (r *reader) life105(header line) (*File, error) {
	c, rule := canvas{most: r.most}, r.defaultRule()
	var at sim.Point
	placed, begun := false, false
	for l := range r.lines() {
		var err error
		switch tag, rest := l.tag(); {
		case l.start < header.start, l.text == "" && !begun:
		case tag == "#P":
			xy, ok := numbers(nil, rest)
			if !ok || len(xy) != 0 && len(xy) != 2 {
				return nil, l.fault("`#P` takes an x and a y, as in `#P -1 -1`, but the line is %s", l.quoted())
			}
			placed, begun = placed || len(xy) == 2, true
			xy = append(xy, 0, 0)
			at = sim.Point{Row: xy[1], Col: xy[0]}
		case tag == "#R":
			rule, err = r.rule(l, rest)
		case strings.HasPrefix(tag, "#"):
		default:
			l.text = strings.ReplaceAll(strings.ToUpper(l.text), "X", "O")
			err = lifeGlyphs.paint(&c, at, l)
			at.Row, begun = at.Row+1, true
		}
		if err != nil {
			return nil, err
		}
	}
	if !placed {
		return c.centre(rule, pattern.Bounds(c.blocks), "")
	}
	return c.finish(rule, "")
}

// life106 reads a list of cells, x before y.
func (r *reader) life106(header line) (*File, error) {
	c, rule := canvas{most: r.most}, r.defaultRule()
	var xy []int64
	for l := range r.lines() {
		if l.start < header.start {
			continue
		}
		if tag, rest := l.tag(); tag == "#R" {
			var err error
			if rule, err = r.rule(l, rest); err != nil {
				return nil, err
			}
		}
		text, ok := uncommented(l.text), false
		if len(text) <= maxPaste {
			xy, ok = numbers(xy[:0], text)
		}
		if !ok || len(xy) > 2 && !r.unfolded || len(xy)%2 != 0 {
			return nil, l.fault("a Life 1.06 line is two whole numbers, x then y, not %s", l.quoted())
		}
		for i := 0; i < len(xy); i += 2 {
			if err := c.word(xy[i+1], xy[i], 1); err != nil {
				return nil, l.blame(err)
			}
		}
	}
	return c.finish(rule, "")
}

// isOffset reports whether what follows a tag is a position, or nothing.
func isOffset(rest string) bool {
	xy, ok := numbers(nil, rest)
	return ok && len(xy)%2 == 0
}
