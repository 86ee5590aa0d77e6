package sim

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var numberWord = regexp.MustCompile(`^[-+−–—]?\d[\d,.]*$`)

// AllBut starts the [Edit.What] of `remove all but 4 snails`, whose count is of those to spare.
const AllBut = "all but "

// pastedName stands in [Edit.What] for pasted RLE.
const pastedName = "pattern"

var (
	// Pasted RLE may follow a count or a position. It ends at its "!" or, with none, in its last row.
	pastedRLE = regexp.MustCompile(`(?s)^\s*((?i:at)?(?:[\s(),]*[-−]?\d+[(),]*\s+)*)` + "`*(?:(?:rle|text)\\n)?" +
		`\s*((?:.*\$|.*[xX]\s*=.*?|[\d.boA-X]*[\d.][\d.boA-X]*)[\d\s.boA-Xp-y]*!|.*\$\S*?)\s*` + "`*" + `(\s.*|)$`)
	commentLine = regexp.MustCompile(`(?m)^\s*#.*\n`)
	// The angle of a turn is not a count.
	turnAngle = regexp.MustCompile(`\b(turn|turned|rotate|rotated)\s+(-?\d+)°?`)
)

// cutRLE takes pasted RLE out of an edit's text, and puts it on one line.
func cutRLE(args string) (rest, rle string) {
	m := pastedRLE.FindStringSubmatch(commentLine.ReplaceAllString(args, ""))
	if m == nil {
		return args, ""
	}
	return m[1] + pastedName + m[3], strings.Join(strings.Fields(m[2]), " ")
}

// lowerCase spares a genotype such as "Aa" or "colour=Aa", whose case is its meaning.
func lowerCase(args string) string {
	words := strings.Fields(args)
	for i, word := range words {
		start := strings.LastIndex(word, "=") + 1
		if _, ok := ParseGenotype(word[start:]); !ok {
			start = len(word)
		}
		words[i] = strings.ToLower(word[:start]) + word[start:]
	}
	return strings.Join(words, " ")
}

// ParseEdit reads what follows the verb `add` or `remove`: WHAT [N] [at ROW COL], or
// WHAT from ROW COL to ROW COL. The number may come first, as in "5 swoopies". WHAT
// may start with pasted RLE.
func ParseEdit(verb, args string) (Edit, error) {
	args, pasted := cutRLE(args)
	e, words := Edit{Remove: verb == "remove", Text: pasted}, strings.Fields(turnAngle.ReplaceAllString(lowerCase(args), "$1=$2"))
	lineAdvice := Errorf("A line needs both its ends, each a row and then a column, as in `%s walls from 15 0 to 15 29`.", verb)
	start := "at"
	if slices.Contains(words, "from") {
		start = "from"
	}
	var err error
	if words, e.To, err = CutPosition(words, "to"); err != nil {
		return e, err
	}
	if words, e.At, err = CutPosition(words, start); err != nil {
		return e, err
	}
	if e.To != nil && e.At == nil || e.To == nil && start == "from" || slices.Contains(words, "to") {
		return e, lineAdvice
	}
	if slices.Contains(words, "at") || slices.Contains(words, "from") {
		return e, Errorf("Give one position after `at`, or a line, as in `%s walls from 15 0 to 15 29`.", verb)
	}
	if i := slices.IndexFunc(words, numberWord.MatchString); i >= 0 {
		if e.To != nil {
			return e, Errorf("A line is as long as its ends make it, so leave out %s.", Quote(words[i]))
		}
		if e.Count, err = ParseWhole("How many", words[i], 1, 1_000_000_000); err != nil {
			return e, err
		}
		words = slices.Delete(words, i, i+1)
	}
	switch i := slices.IndexFunc(words, numberWord.MatchString); {
	case len(words) == 0 || i == 0:
		return e, Errorf("Say what to %[1]s, such as `%[1]s swoopies 5`, or in Life `%[1]s cell at 3 4`.", verb)
	case i > 0 && len(words)-i > 2: // With the one taken for a count, there were four numbers.
		return e, lineAdvice
	case i > 0:
		return e, Errorf("Put `at` before a row and a column, as in %s.", Quote(verb+" "+strings.Join(words[:min(i, 3)], " ")+" at 3 4"))
	}
	e.What = strings.Join(words, " ")
	return e, nil
}

// String writes the edit as a command, as it would best be typed.
func (e Edit) String() string {
	text := "add "
	if e.Remove {
		text = "remove "
	}
	what, count := e.What, ""
	if e.Text != "" {
		what = strings.Replace(what, pastedName, e.Text, 1)
	}
	if e.Count > 0 {
		count = fmt.Sprint(" ", e.Count)
	}
	if spared, ok := strings.CutPrefix(what, AllBut); ok {
		text += AllBut + strings.TrimSpace(count+" "+spared)
	} else {
		text += what + count
	}
	switch {
	case e.At == nil:
		return text
	case e.To == nil:
		return fmt.Sprintf("%s at %d %d", text, e.At.Row, e.At.Col)
	default:
		return fmt.Sprintf("%s from %d %d to %d %d", text, e.At.Row, e.At.Col, e.To.Row, e.To.Col)
	}
}

// CutPosition takes a keyword and the position after it out of words: "at 3 4", "at
// 3,4" or "at (3, 4)". The position is nil if the keyword is not there.
func CutPosition(words []string, keyword string) (rest []string, at *Point, err error) {
	const farthest = 1_000_000_000_000_000_000
	i := slices.Index(words, keyword)
	if i < 0 {
		return words, nil, nil
	}
	bare := func(i int) string { return strings.Trim(words[i], "(),") }
	var numbers []string
	end := i + 1
	for ; end < len(words) && len(numbers) < 2; end++ {
		if bare(end) != "" {
			numbers = append(numbers, bare(end))
		}
		// A comma parts the row from the column only if no column follows, as it does in "1,000 5".
		if len(numbers) == 1 && (end+1 == len(words) || !numberWord.MatchString(bare(end+1))) && strings.Contains(numbers[0], ",") {
			numbers = strings.Split(numbers[0], ",")
		}
	}
	if len(numbers) != 2 {
		return nil, nil, Errorf("After `%s`, give a row and then a column, counted from 0, such as `%[1]s 3 4`.", keyword)
	}
	at = new(Point)
	if at.Row, err = ParseWhole("The row", numbers[0], -farthest, farthest); err == nil {
		at.Col, err = ParseWhole("The column", numbers[1], -farthest, farthest)
	}
	return slices.Delete(words, i, end), at, err
}
