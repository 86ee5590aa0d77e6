package student

import (
	"fmt"
	"strconv"
	"strings"
)

// A Style is a way to print boards. In its texts, {n} is the board's number, {z} and {s}
// the numbers of Zoomies and Swoopies, and {row} the row's number.
type Style struct {
	Name           string
	Symbols        [3]string // for an empty cell, a Zoomie and a Swoopie
	Title          string    // printed once
	Above, Below   string    // round each board
	Left, Right    string    // round each row, before its line end
	Between, Under string    // between cells, and under each row
	Trimmed        bool      // by an editor that removes spaces at the ends of lines
}

// Styles are the ways of printing that the checker must understand, for boards of so many
// columns. The first is the plainest.
func Styles(size int) []Style {
	plain, blank, dashes := [3]string{".", "o", "x"}, [3]string{" ", "O", "X"}, [3]string{"-", "o", "X"}
	line := func(piece string, n int) string { return strings.Repeat(piece, n) + "\n" }
	var ruler strings.Builder
	for col := range size {
		fmt.Fprintf(&ruler, "%3d", col)
	}
	const source = "#include <iostream>\nint main() {\n    World world(30, 30);                  // the board, of o and x\n        for (int step = 0; step < 50; step++) { world.step(); }\n}\n$ ./a.out\n"
	return []Style{
		{Name: "plain", Symbols: plain, Above: "Step {n}\n"},
		{Name: "run together", Symbols: plain},
		{Name: "spaced", Symbols: dashes, Between: " ", Right: " ", Below: "\n"},
		{Name: "titled", Symbols: plain, Title: "Predator Prey Simulation\no = Zoomie, x = Swoopie\n\n", Above: "Time step {n} of 50\n", Below: "o: {z}  x: {s}\n\n"},
		{Name: "after the source", Symbols: plain, Title: source, Above: "Generación {n}:\n"},
		{Name: "prompt on the first row", Symbols: plain, Between: " ", Below: "Press Enter to go on, or x to exit..."},
		{Name: "ruler of empty cells", Symbols: dashes, Below: line("-", size)},
		{Name: "long ruler of empty cells", Symbols: dashes, Above: "----- {n} -----\n", Below: line("-", 2*size)},
		{Name: "long ruler of Zoomies", Symbols: [3]string{"_", "*", "@"}, Above: line("*", size+20)},
		{Name: "boxed", Symbols: dashes, Above: "+" + strings.Repeat("-", size) + "+\n", Below: "+" + strings.Repeat("-", size) + "+\n", Left: "|", Right: "|"},
		{Name: "walled", Symbols: blank, Above: line("#", size+2), Below: line("#", size+2), Left: "#", Right: "#"},
		{Name: "table", Symbols: blank, Above: "Turn {n}\n" + line("+---", size), Left: "| ", Between: " | ", Right: " |", Under: line("+---", size)},
		{Name: "double spaced", Symbols: plain, Above: "{n}\n", Between: "\t", Under: "\n"},
		{Name: "numbered rows", Symbols: [3]string{".", "Z", "S"}, Above: ruler.String() + "\n", Left: "{row}:  ", Between: "  "},
		{Name: "digits", Symbols: [3]string{"0", "1", "2"}, Above: "Step {n}\n", Left: "{row} ", Between: " "},
		{Name: "brackets", Symbols: blank, Left: "[", Between: "][", Right: "]", Below: "\n"},
		{Name: "Python lists", Symbols: plain, Left: "['", Between: "', '", Right: "']", Below: "\n"},
		{Name: "blank", Symbols: blank, Above: "Step {n}\n\n", Below: "\n"},
		{Name: "blank with a prompt", Symbols: blank, Between: " ", Below: "Continue? (y/n) "},
		{Name: "blank and trimmed", Symbols: [3]string{" ", "o", "x"}, Title: "Zoomies and Swoopies\n\n\n", Above: "Board {n} of 50\n\n", Below: "\n\n", Between: " ", Trimmed: true},
		{Name: "blank, trimmed and unheaded", Symbols: blank, Below: "\n", Trimmed: true},
		{Name: "blank, with a first heading of its own", Symbols: blank, Title: "Start\n\n\n", Below: "\nNext: {z} and {s}\n", Trimmed: true},
		{Name: "heading below", Symbols: dashes, Below: "Time: {n}\n"},
		{Name: "cleared and double spaced", Symbols: blank, Above: "\x1b[H\x1b[2J", Under: "\n"},
		{Name: "coloured", Symbols: [3]string{"·", "\x1b[32mo\x1b[0m", "\x1b[1;31mX\x1b[0m"}, Above: "\x1b[2J\x1b[H"},
		{Name: "emoji", Symbols: [3]string{"⬜", "🐜", "🕷\ufe0f"}, Above: "🕐 {n}\n"},
		{Name: "emoji on blanks", Symbols: [3]string{"  ", "🐇", "🦅"}, Above: "Day {n}\n"},
	}
}

// Print returns what a program in this style prints.
func (s Style) Print(boards []Board) string {
	var b strings.Builder
	b.WriteString(s.Title)
	for n, board := range boards {
		var counts [3]int
		var rows strings.Builder
		for row, cells := range board {
			rows.WriteString(strings.ReplaceAll(s.Left, "{row}", strconv.Itoa(row)))
			for col, c := range cells {
				if counts[c]++; col > 0 {
					rows.WriteString(s.Between)
				}
				rows.WriteString(s.Symbols[c])
			}
			rows.WriteString(s.Right + "\n" + s.Under)
		}
		fill := strings.NewReplacer("{n}", strconv.Itoa(n), "{z}", strconv.Itoa(counts[Zoomies]), "{s}", strconv.Itoa(counts[Swoopies]))
		b.WriteString(fill.Replace(s.Above) + rows.String() + fill.Replace(s.Below))
	}
	if !s.Trimmed {
		return b.String()
	}
	lines := strings.Split(b.String(), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n")
}
