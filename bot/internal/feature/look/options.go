package look

import (
	"regexp"
	"slices"
	"strings"

	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// This file reads the options that `show` and `gif` have in common.

// cutWindow takes "at ROW COL" and "zoom Z" out of a command's text, and returns its other
// words. The zoom is 0 if it is not given.
func cutWindow(args, command string) (words []string, at *sim.Point, zoom int64, err error) {
	words, at, err = sim.CutPosition(strings.Fields(strings.NewReplacer("=", " ", ":", " ").Replace(strings.ToLower(args))), "at")
	if err == nil {
		words, zoom, err = cutNumber(words, "zoom", "how many cells a character stands for along its side, such as `/eco "+command+" zoom 4`")
	}
	return words, at, zoom, err
}

// cutNumber takes a keyword and the number after it out of words. The number is 0 if the
// keyword is not there.
func cutNumber(words []string, keyword, meaning string) (rest []string, n int64, err error) {
	i := slices.Index(words, keyword)
	if i < 0 {
		return words, 0, nil
	}
	if i+1 == len(words) {
		return nil, 0, sim.Errorf("After `%s`, give %s.", keyword, meaning)
	}
	n, err = sim.ParseWhole("`"+keyword+"`", words[i+1], 1, syntax.MaxSteps/100)
	return slices.Delete(words, i, i+2), n, err
}

const (
	anyNumber = `[-+−–—(]*\d[\d,.^e)]*`
	keyword   = `(?:at|zoom|every|steps)(?:[ =:]+` + anyNumber + `)*`
)

var (
	// Options may stand before a pasted text or after it. A bare number at the end is the
	// steps only after a name or a closing mark, since a pattern may end in one.
	leadingOptions  = regexp.MustCompile(`(?i)^(?:(?:` + keyword + `|` + anyNumber + `)(?:\s+|$))*`)
	trailingOptions = regexp.MustCompile(`(?i)(?:\s+` + keyword + `)*$`)
	trailingSteps   = regexp.MustCompile(`^(\pL\S*|(?s:.*)[!` + "`" + `])\s+(` + anyNumber + `)$`)
)

// cutPasted splits gif's text into its options and a pasted pattern. Either may be empty.
func cutPasted(args string) (options, pasted string) {
	before := leadingOptions.FindString(args)
	pasted = args[len(before):]
	after := trailingOptions.FindString(pasted)
	pasted = strings.TrimSuffix(pasted, after)
	if m := trailingSteps.FindStringSubmatch(pasted); m != nil {
		pasted, after = m[1], m[2]+after
	}
	return before + " " + after, strings.TrimSpace(pasted)
}

var genotypesOption = regexp.MustCompile(`(?i)(?:^| )(?:genotypes?|genes?)(?: ?[=:] ?(\S+))?(?: |$)`)

// A geneFinder returns the key of the gene that a command asked for, or "" if it asked for none.
type geneFinder func(sim.World) (string, error)

// cutGenotypes takes "genotypes" or "genotypes=GENE" out of a command's text.
func cutGenotypes(args string) (rest string, gene geneFinder) {
	m := genotypesOption.FindStringSubmatch(args)
	if m == nil || strings.Contains(args, "\n") { // A pasted file may have any word in it.
		return args, func(sim.World) (string, error) { return "", nil }
	}
	return strings.TrimSpace(strings.Replace(args, m[0], " ", 1)), func(w sim.World) (string, error) {
		g, err := sim.FindGene(w.Status(), strings.ToLower(m[1]))
		return g.Key, err
	}
}
