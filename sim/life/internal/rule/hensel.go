package rule

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// Alan Hensel's notation gives a letter to each shape that so many live neighbours
// can make, counting a shape's turns and mirror images as the same.
const henselLetters = "aceijknqrtwyz"

// henselShapes draws each shape of up to four neighbours once, as the points of the
// compass that are alive. A shape of more has the letter of its dead neighbours.
var henselShapes = map[byte][]string{
	'a': {"N NE", "N NE E", "N NE E SE"},
	'c': {"NE", "NE SE", "NE SE SW", "NE SE SW NW"},
	'e': {"N", "N E", "N E S", "N E S W"},
	'i': {"N S", "NW N NE", "N NE SE S"},
	'j': {"N NE W", "N NE S W"},
	'k': {"N SE", "N E SW", "N NE SE W"},
	'n': {"NE SW", "N NE SE", "NW N NE SE"},
	'q': {"N NE SW", "N NE E SW"},
	'r': {"N NE S", "N NE E S"},
	't': {"NW N NE S"},
	'w': {"N NE SW W"},
	'y': {"N SE SW", "N NE SE SW"},
	'z': {"N NE S SW"},
}

// A letterSet has bit i set if it holds letter i of henselLetters.
type letterSet uint16

// noLetter stands for the one shape of no neighbours, or of eight.
const noLetter letterSet = 1 << len(henselLetters)

type henselIndex struct {
	letter  [256]letterSet // of each ring of neighbours, whose bits go clockwise from north
	ofCount [9]letterSet
}

var hensel = sync.OnceValue(func() *henselIndex {
	compass := []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}
	h := &henselIndex{}
	h.letter[0], h.letter[0xff] = noLetter, noLetter
	for letter, shapes := range henselShapes {
		for _, shape := range shapes {
			var ring uint8
			for point := range strings.FieldsSeq(shape) {
				ring |= 1 << slices.Index(compass, point)
			}
			for turn := range 8 {
				if ring = bits.RotateLeft8(ring, 2); turn == 4 {
					ring = bits.RotateLeft8(bits.Reverse8(ring), 1)
				}
				if h.letter[ring] = 1 << strings.IndexByte(henselLetters, letter); bits.OnesCount8(ring) < 4 {
					h.letter[^ring] = h.letter[ring]
				}
			}
		}
	}
	for ring, letter := range h.letter {
		h.ofCount[bits.OnesCount(uint(ring))] |= letter
	}
	return h
})

// A shapeSet holds the shapes that will do, for each number of live neighbours.
type shapeSet [9]letterSet

func (s shapeSet) has(ring uint8) bool { return s[bits.OnesCount8(ring)]&hensel().letter[ring] != 0 }

// parseShapes reads counts that may each have letters after them, as in "2-a34ci".
// The text starts with a digit.
func parseShapes(text string, neighbours int) (s shapeSet, err error) {
	for text != "" {
		count, rest := int(text[0]-'0'), strings.TrimLeft(text[1:], "-"+henselLetters)
		letters, except := strings.CutPrefix(text[1:len(text)-len(rest)], "-")
		switch {
		case count > neighbours:
			return s, fmt.Errorf("a cell has %d neighbours, so %d cannot be in a rule. Conway's rule is `B3/S23`", neighbours, count)
		case neighbours != 8 && (letters != "" || except):
			return s, errors.New("letters tell apart the shapes of eight neighbours, so they cannot go with `H` or `V`")
		}
		all, listed := hensel().ofCount[count], letterSet(0)
		for _, letter := range letters {
			i := strings.IndexRune(henselLetters, letter)
			if i < 0 || all>>i&1 == 0 {
				return s, fmt.Errorf("`%c` cannot follow %d, which takes %s", letter, count, all.choices())
			}
			listed |= 1 << i
		}
		if except || listed == 0 {
			listed = all &^ listed
		}
		s[count] |= listed
		text = rest
	}
	return s, nil
}

// String writes the shapes as briefly as the notation allows.
func (s shapeSet) String() string {
	var text strings.Builder
	for count, have := range s {
		letters, others := have.String(), (hensel().ofCount[count] &^ have).String()
		switch {
		case have == 0:
		case others == "":
			fmt.Fprint(&text, count)
		case len(others)+1 < len(letters):
			fmt.Fprintf(&text, "%d-%s", count, others)
		default:
			fmt.Fprintf(&text, "%d%s", count, letters)
		}
	}
	return text.String()
}

func (s letterSet) String() string {
	var letters []byte
	for i := range henselLetters {
		if s>>i&1 == 1 {
			letters = append(letters, henselLetters[i])
		}
	}
	return string(letters)
}

func (s letterSet) choices() string {
	if s == noLetter {
		return "no letters"
	}
	return "only the letters `" + s.String() + "`"
}
