package rule

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"ecobot/sim/life/internal/automaton"
)

func abs(n int) int { return max(n, -n) }

// shapes says, for the letter of each plain neighbourhood of Larger than Life, whether
// it holds the cell y rows down and x columns across, both within the range r.
var shapes = map[string]func(y, x, r int) bool{
	"M": func(_, _, _ int) bool { return true },                                                  // Moore: a square
	"N": func(y, x, r int) bool { return abs(y)+abs(x) <= r },                                    // von Neumann: a diamond
	"C": func(y, x, r int) bool { return y*y+x*x <= r*r+r },                                      // a circle of radius r+½
	"2": func(y, x, r int) bool { return y*y+x*x <= r*r },                                        // a circle of radius r
	"B": func(y, x, _ int) bool { return (y+x)&1 == 1 },                                          // a checkerboard
	"D": func(y, x, _ int) bool { return (y+x)&1 == 0 },                                          // its other squares
	"+": func(y, x, _ int) bool { return y == 0 || x == 0 },                                      // a cross
	"X": func(y, x, _ int) bool { return abs(y) == abs(x) },                                      // a saltire
	"*": func(y, x, _ int) bool { return y == 0 || x == 0 || abs(y) == abs(x) },                  // a star
	"#": func(y, x, _ int) bool { return abs(y) == 1 || abs(x) == 1 },                            // a hash sign
	"H": func(y, x, r int) bool { return abs(y-x) <= r },                                         // a hexagon
	"A": func(y, x, _ int) bool { return y == 0 || x == 0 || y == x },                            // an asterisk
	"3": func(y, x, _ int) bool { return y < 0 && x == 0 || y == 0 && x < 0 || y > 0 && x == y }, // a tripod
	// Triangles have half the width of their cells, so this one reaches r across but r/2 down.
	"L": func(y, x, r int) bool { return abs(y) <= r/2 && abs(x) <= r-max(y, -y-1) },
}

// neighbourhood returns a rule that lacks only its counts, from what follows its "N".
func neighbourhood(shape string, reach, states int, countsItself bool) (l automaton.Larger, err error) {
	l = automaton.Larger{Range: reach, States: states, Triangular: shape == "L"}
	most := 500
	switch shape {
	case "L":
		l.Range, most = 2*reach, 250
	case "G":
		most = 50
	}
	if reach < 1 || reach > most {
		return l, fmt.Errorf("`R` is how far away a neighbour can be, which must be from 1 to %d", most)
	}
	middle := 0
	if countsItself {
		middle = 1
	}
	holds, r := shapes[shape], l.Range
	switch {
	case shape == "G":
		l.Weight = func(y, x int) int {
			if y == 0 && x == 0 {
				return (r+1)*(r+1) + middle
			}
			return (r + 1 - abs(y)) * (r + 1 - abs(x))
		}
		return l, nil
	case shape[0] == 'W':
		return l, readWeights(&l, cutGridLetter(&l, shape[1:]))
	case shape[0] == '@':
		if holds, err = readMask(cutGridLetter(&l, shape[1:]), r); err != nil {
			return l, err
		}
	case holds == nil:
		return l, errors.New("after `N` comes the neighbourhood's letter, which is one of `MNC2BD+X*#HA3LGW@`")
	}
	l.Weight = func(y, x int) int {
		switch {
		case y == 0 && x == 0:
			return middle
		case holds(y, x, r):
			return 1
		}
		return 0
	}
	return l, nil
}

// cutGridLetter takes off a last H or L, which says that the grid is hexagonal or
// triangular. The first changes only how Golly draws it.
func cutGridLetter(l *automaton.Larger, text string) string {
	if text, l.Triangular = strings.CutSuffix(text, "L"); l.Triangular {
		return text
	}
	return strings.TrimSuffix(text, "H")
}

// hexDigits returns the value of each digit, or nil if there is any other character.
func hexDigits(text string) []uint8 {
	var padded []byte
	for _, digit := range []byte(text) {
		padded = append(padded, '0', digit)
	}
	values, err := hex.DecodeString(string(padded))
	if err != nil {
		return nil
	}
	return values
}

// readMask reads a bit for each cell of the square but the middle one, row by row.
func readMask(text string, reach int) (func(y, x, r int) bool, error) {
	side, digits := 2*reach+1, hexDigits(text)
	if want := side * side / 4; len(digits) != want {
		return nil, fmt.Errorf("after `N@` come %d hexadecimal digits, for a range of %d", want, reach)
	}
	return func(y, x, _ int) bool {
		i := (y+reach)*side + x + reach
		if i > side*side/2 {
			i--
		}
		return digits[i/4]<<(i%4)&8 != 0
	}, nil
}

// readWeights reads one or two digits for each cell of the square, whose top bit is
// a minus sign, and after a comma perhaps a digit for each state.
func readWeights(l *automaton.Larger, text string) error {
	text, forStates, hasStates := strings.Cut(text, ",")
	reach, side, digits := l.Range, 2*l.Range+1, hexDigits(text)
	if len(digits) != side*side && len(digits) != 2*side*side {
		return fmt.Errorf("after `NW` come %d or %d hexadecimal digits, for a range of %d", side*side, 2*side*side, reach)
	}
	if l.StateWeights = hexDigits(forStates); !hasStates {
		l.StateWeights = nil
	} else if len(l.StateWeights) != l.States {
		return fmt.Errorf("after the weights and a comma comes a hexadecimal digit for each of the %d states", l.States)
	}
	each := len(digits) / (side * side)
	l.Weight = func(y, x int) int {
		own := digits[((y+reach)*side+x+reach)*each:][:each]
		weight := int(own[0] & 7)
		if each == 2 {
			weight = weight<<4 | int(own[1])
		}
		if own[0]&8 != 0 {
			return -weight
		}
		return weight
	}
	return nil
}
