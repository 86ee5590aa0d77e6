package automaton

import (
	"image/color"

	"ecobot/sim"
)

// WireWorld returns Brian Silverman's rule, in which electrons run along wires.
func WireWorld() *Automaton {
	const head, tail, wire = 1, 2, 3
	looks := []sim.State{
		emptyOn(charcoal),
		{Name: "head", Glyph: '@', Color: sky},
		{Name: "tail", Glyph: '~', Color: white},
		{Name: "wire", Glyph: '+', Color: vermilion},
	}
	return Function{States: len(looks), Neighbours: Moore, Next: func(b *Block) uint8 {
		heads := 0
		for _, place := range Moore {
			if b[place] == head {
				heads++
			}
		}
		switch state := b[Centre]; {
		case state == head:
			return tail
		case state == tail:
			return wire
		case state == wire && (heads == 1 || heads == 2):
			return head
		default:
			return state
		}
	}}.Automaton("WireWorld", looks)
}

// LangtonsAnt returns the rule in which an ant turns right on a white cell and left
// on a black one, swaps the cell's colour, and walks on. States 0 and 1 are white and
// black; 2 to 5 are an ant on white that faces north, east, south or west; 6 to 9 are
// the same on black. Ants that walk into one cell all vanish. That is as in Golly.
func LangtonsAnt() *Automaton {
	const black, onWhite, onBlack = 1, 2, 6
	looks := []sim.State{emptyOn(white), {Name: "black", Glyph: '#', Color: charcoal}}
	for i, glyph := range []byte("^>v<^>v<") {
		looks = append(looks, sim.State{Name: []string{"ant", "ant on black"}[i/4], Glyph: glyph, Color: []color.RGBA{vermilion, green}[i/4]})
	}
	// leaves returns the direction in which the ant on a cell walks off.
	leaves := func(state uint8) int {
		if state >= onBlack {
			return int(state-onBlack+3) % 4
		}
		return int(state-onWhite+1) % 4
	}
	return Function{States: len(looks), Neighbours: VonNeumann, Next: func(b *Block) uint8 {
		var colour, ants, facing uint8
		if state := b[Centre]; state == black || state >= onWhite && state < onBlack {
			colour = black
		}
		for side, place := range VonNeumann {
			if inwards := (side + 2) % 4; b[place] >= onWhite && leaves(b[place]) == inwards {
				ants, facing = ants+1, uint8(inwards)
			}
		}
		if ants == 1 {
			return onWhite + 4*colour + facing
		}
		return colour
	}}.Automaton("Langtons-Ant", looks)
}
