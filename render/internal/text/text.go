// Package text sets out numbers and tables to be read on a phone.
package text

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ecobot/sim"
)

// PhoneColumns is how much of a code block a phone shows without wrapping.
const PhoneColumns = 30

// Digits writes a number with no commas, as a table or a command has it.
func Digits(n int64) string { return strconv.FormatInt(n, 10) }

// Width counts the code points of a text.
func Width(s string) int { return utf8.RuneCountInString(s) }

// Lines joins those of texts that are not empty, one a line.
func Lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "" }), "\n")
}

// Sentences joins those of texts that are not empty, with spaces between.
func Sentences(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "" }), " ")
}

// Fence makes a code block of rows.
func Fence(rows []string) string { return "```\n" + strings.Join(rows, "\n") + "\n```" }

// Flow sets items side by side, on as many lines as a phone needs.
func Flow(items ...string) []string {
	rows := []string{items[0]}
	for _, item := range items[1:] {
		if last := &rows[len(rows)-1]; Width(*last)+2+Width(item) <= PhoneColumns {
			*last += "  " + item
		} else {
			rows = append(rows, item)
		}
	}
	return rows
}

// Table aligns rows to the right under a header, and reports whether it fits a
// phone. To make it fit, it closes up the columns and then shortens headings.
func Table(header []string, rows [][]string) ([]string, bool) {
	const shortestHeading = 4
	widths, least := make([]int, len(header)), make([]int, len(header))
	total := 0
	for c, heading := range header {
		least[c] = min(Width(heading), shortestHeading)
		for _, row := range rows {
			least[c] = max(least[c], Width(row[c]))
		}
		widths[c] = max(least[c], Width(heading))
		total += widths[c]
	}
	gap, gaps := 2, len(header)-1
	if total+gap*gaps > PhoneColumns {
		gap = 1
	}
	for ; total+gap*gaps > PhoneColumns; total-- {
		widest := -1
		for c := range widths {
			if widths[c] > least[c] && (widest < 0 || widths[c] > widths[widest]) {
				widest = c
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	out := []string{tableRow(header, widths, gap)}
	for _, row := range rows {
		out = append(out, tableRow(row, widths, gap))
	}
	return out, total+gap*gaps <= PhoneColumns
}

func tableRow(cells []string, widths []int, gap int) string {
	var row strings.Builder
	row.Grow(PhoneColumns)
	for c, cell := range cells {
		if Width(cell) > widths[c] {
			cell = string([]rune(cell)[:widths[c]-1]) + "."
		}
		row.WriteString(strings.Repeat(" ", widths[c]-Width(cell)+gap*min(c, 1)))
		row.WriteString(cell)
	}
	return row.String()
}

// Short writes a count in a few characters, to three figures once it is large: 2.5, 548, 12.3k, 4e15.
func Short(n float64) string {
	figures := func(n float64) string { return strconv.FormatFloat(n, 'g', 3, 64) }
	switch {
	case n < 9.95:
		return strings.TrimSuffix(strconv.FormatFloat(n, 'f', 1, 64), ".0")
	case n < 9999.5:
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	for scaled, i := n/1000, 0; i < len("kMBT"); scaled, i = scaled/1000, i+1 {
		if scaled < 999.5 {
			return figures(scaled) + "kMBT"[i:i+1]
		}
	}
	return strings.Replace(figures(n), "e+", "e", 1)
}

// Number writes any value for an axis or a sentence: 0.25, -40, 1,234, and a large round one as 50k.
func Number(n float64) string {
	figures := func(most int) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', most, 64), 64)
		return rounded
	}
	switch {
	case n == 0:
		return "0"
	case n < 0:
		return "-" + Number(-n)
	case n < 1000:
		return strconv.FormatFloat(figures(4), 'g', -1, 64)
	case n >= 1e18 || n >= 10_000 && math.Abs(figures(3)-n) <= n*1e-12:
		return Short(n)
	default:
		return sim.Commas(int64(math.Round(n)))
	}
}

// RoundStep returns the least of …0.5, 1, 2, 5, 10, 20… that is at least n, which must be above 0.
func RoundStep(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= n*(1-1e-9) {
			return digit * power
		}
	}
	return 10 * power
}

// Whole writes a number rounded to the nearest whole one.
func Whole(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) }

// Mean writes a mean, with a decimal while that still tells something.
func Mean(mean float64) string {
	if math.Abs(mean) < 1000 {
		return strconv.FormatFloat(mean, 'f', 1, 64)
	}
	return Whole(mean)
}

// Percent writes a share. It is 0% or 100% only if the share is exactly that.
func Percent(share float64) string {
	n := math.Round(share * 100)
	if share > 0 && share < 1 {
		n = min(max(n, 1), 99)
	}
	return Whole(n) + "%"
}

// Share writes a number from 0 to 1 to two places, or more if it would pass for 0 or 1.
func Share(share float64) string {
	if share <= 0 || share >= 1 {
		return Whole(share)
	}
	places := max(2, int(math.Ceil(-math.Log10(min(share, 1-share))-1e-9)))
	return strconv.FormatFloat(share, 'f', places, 64)
}

// StepRange names the first and last of some steps: "steps 0 to 1,500".
func StepRange(steps []int64) string {
	if len(steps) == 1 {
		return "step " + sim.Commas(steps[0])
	}
	return "steps " + sim.Commas(steps[0]) + " to " + sim.Commas(steps[len(steps)-1])
}

// List joins names for a sentence: "a, b and c". Past most, it counts the rest.
func List(names []string, most int) string {
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), strconv.Itoa(len(names)-most+1)+" others")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Assignments pairs each key with its value, as "key=value". It ignores any further values.
func Assignments(keys, values []string) []string {
	var out []string
	for i, key := range keys {
		out = append(out, key+"="+values[i])
	}
	return out
}
