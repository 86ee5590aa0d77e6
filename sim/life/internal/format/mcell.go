package format

import (
	"fmt"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// mcell reads a file from Mirek's Cellebration, as Golly does. Its cells are RLE on
// lines that start with "#L", and lie in the middle of its board, if it has one.
func (r *reader) mcell(header line) (*File, error) {
	ruleLine, ruleName, surface, board := header, "", "P", ""
	var body []line
	for l := range r.lines() {
		switch tag, rest := l.tag(); {
		case (tag == "#GOLLY" || tag == "#RULE") && ruleName == "":
			ruleLine, ruleName = l, rest
		case tag == "#WRAP" && rest != "0":
			surface = "T"
		case tag == "#BOARD":
			width, height, _ := strings.Cut(rest, "x")
			board = fmt.Sprintf("%d,%d", clamped(width), clamped(height))
		case tag == "#L" && len(body) == r.most:
			return nil, l.blame(errTooMany)
		case tag == "#L":
			body = append(body, l)
		}
	}
	if len(body) == 0 {
		return nil, header.fault("an MCell file has its cells on lines that start with `#L`, and this has none")
	}
	if ruleName == "" {
		ruleName = "Life"
	}
	if board != "" {
		ruleName += ":" + surface + board
	}
	rule, err := r.rule(ruleLine, ruleName)
	if err != nil {
		return nil, err
	}
	cells := runs{canvas: canvas{most: r.most, brush: 1}, states: 256, prefix: 'a'}
	for _, l := range body {
		if len(l.text) > maxLine {
			return nil, l.blame(errLongLine)
		}
		if err := cells.read(l.text[len("#L"):]); err != nil {
			return nil, l.blame(err)
		}
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
	}
	// MCell shows a state that the rule lacks as alive.
	for i := range cells.stains {
		for bit, state := range cells.stains[i] {
			if int(state) >= rule.States() {
				cells.stains[i][bit] = 1
			}
		}
	}
	// MCell rounds the other way from RLE when it centres a pattern.
	box := pattern.Bounds(cells.blocks)
	box = sim.Rect{Rows: 2 * (rule.Height/2 - (rule.Height+1-box.Rows)/2), Cols: 2 * (rule.Width/2 - (rule.Width+1-box.Cols)/2)}
	return cells.centre(rule, box, "")
}
