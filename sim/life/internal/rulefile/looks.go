package rulefile

import (
	"image/color"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// looks gives states the names and colours in a file. Like Golly, it passes over lines that
// it cannot use.
func looks(states int, sections []section) []sim.State {
	all := automaton.NumberedLooks(states)
	for _, l := range first(sections, "@NAMES").lines {
		name(all, l.text)
	}
	for _, l := range first(sections, "@COLORS").lines {
		if paint(all, l.text) && all[0].Color.A == 0 {
			all[0].Color = color.RGBA{A: 0xFF} // Golly's ground is dark, so files' colours are chosen for that.
		}
	}
	return all
}

func name(looks []sim.State, text string) {
	const most = 24 // characters, so that a legend stays short
	words := strings.Fields(text)
	if state, err := strconv.Atoi(words[0]); err == nil && state >= 0 && state < len(looks) {
		name := []rune(strings.Join(words[1:], " "))
		looks[state].Name = string(name[:min(len(name), most)])
	}
}

// paint applies a line of a state and its red, green and blue, or of two colours between
// which the live states are to shade. Words may follow. It reports whether the line was either.
func paint(looks []sim.State, text string) bool {
	var n []int
	for word := range strings.FieldsSeq(text) {
		value, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			break
		}
		n = append(n, int(value))
	}
	switch {
	case len(n) >= 6:
		live := looks[1:]
		for i := range live {
			between := func(from, to int) uint8 { return uint8(from + (to-from)*i/max(len(live)-1, 1)) }
			live[i].Color = color.RGBA{between(n[0], n[3]), between(n[1], n[4]), between(n[2], n[5]), 0xFF}
		}
	case len(n) >= 4 && n[0] < len(looks):
		looks[n[0]].Color = color.RGBA{uint8(n[1]), uint8(n[2]), uint8(n[3]), 0xFF}
	default:
		return false
	}
	return true
}
