package ecosystem

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

// These words start the lines of a file.
const (
	speciesWord = "species"
	diseaseWord = "disease"
	geneWord    = "gene"
)

var definitionWords = []string{speciesWord, diseaseWord, geneWord}

// maxLine is the most bytes in a line. It leaves room for a whole pasted file.
const maxLine = 1 << 16

// A file is a text that has been cut into its parts, but not yet understood.
type file struct {
	heading     statement
	definitions []statement
	rows        []mapRow
}

// A statement is the heading, or the definition of a species, a disease or a gene.
type statement struct {
	line int
	word string
	sim.Design
}

func atLine(line int, err error) error {
	if fault, ok := errors.AsType[*sim.UserError](err); ok {
		return sim.Errorf("Line %d: %s", line, fault.Message)
	}
	return err
}

func read(_ context.Context, text string, o sim.ReadOptions) (sim.File, error) {
	if !isOurs(text, o.Dropped) {
		return sim.File{}, sim.ErrUnknownFormat
	}
	f, err := parseFile(text, o.Limits)
	if err != nil {
		return sim.File{}, err
	}
	fallback := defaultScenario
	if slices.ContainsFunc(f.definitions, func(s statement) bool { return s.word == speciesWord }) {
		fallback = ""
	}
	d, err := startingDescription(f.heading.Settings, fallback)
	if err != nil {
		return sim.File{}, atLine(f.heading.line, err)
	}
	if err := f.describe(d, o.Limits); err != nil {
		return sim.File{}, err
	}
	w, err := d.start(nil, o.Limits)
	if err != nil {
		return sim.File{}, err
	}
	d.forgetLines()
	return sim.File{Kind: w.Status().Kind, World: w}, nil
}

// isOurs reports whether a text is meant as an ecosystem file, faults or none. An
// essay with the title "Ecosystem" is not, so a dropped file must show more than that.
func isOurs(text string, dropped bool) bool {
	var first, second string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line[:min(len(line), maxLine)])
		if line == "" || isComment(line) || first == "" && line[0] == wallGlyph {
			continue
		}
		if first != "" {
			second = line
			break
		}
		first = line
	}
	words, settings := sim.SplitWords(first)
	switch {
	case len(words) == 0:
		return false
	case isDefinition(first):
		return strings.Contains(keyOf(first), "eats=") // The heading was forgotten.
	case len(words[0]) < len(kindName)-2 || sim.DidYouMean(words[0], []string{kindName}) == "":
		return false
	case !dropped:
		return true
	case len(words) > 1:
		return isDefinition(second) || words[1] == speciesWord && len(settings) > 0
	default:
		return len(settings) > 0 || second == "" || isDefinition(second) || looksDrawn(second)
	}
}

func isDefinition(line string) bool {
	words := strings.Fields(keyOf(line))
	return len(words) > 1 && strings.Contains(line, "=") && sim.DidYouMean(words[0], definitionWords) != ""
}

// isComment tells a comment from a row of a map, which may also start with a wall.
func isComment(line string) bool {
	if strings.HasPrefix(line, "//") {
		return true
	}
	return strings.HasPrefix(line, "#") && strings.ContainsFunc(tidyRow(line), unicode.IsSpace) && !looksDrawn(line)
}

// parseFile cuts a text into its heading, its definitions and the rows of its map.
func parseFile(text string, l sim.Limits) (*file, error) {
	f := &file{}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if len(line) > maxLine {
			return nil, sim.Errorf("Line %d is longer than the limit of %s characters.", number, sim.Commas(maxLine))
		}
		line = strings.TrimSpace(line)
		if line == "" || isComment(line) || f.heading.line == 0 && line[0] == wallGlyph {
			continue
		}
		if err := f.parseLine(number, line, l); err != nil {
			return nil, atLine(number, err)
		}
	}
	return f, nil
}

func (f *file) parseLine(number int, line string, l sim.Limits) error {
	fields := strings.Fields(line)
	if f.heading.line != 0 && !startsDefinition(nil, fields) {
		return f.addRow(number, line, l)
	}
	if i := slices.IndexFunc(fields, func(field string) bool { return field[0] == '#' || strings.HasPrefix(field, "//") }); i > 0 && !strings.HasSuffix(fields[i-1], "=") {
		fields = fields[:i]
	}
	// A chat command may lose its line ends, so a line can hold several statements.
	for len(fields) > 0 {
		end := 1
		for end < len(fields) && !startsDefinition(fields[:end], fields[end:]) {
			end++
		}
		if err := f.addStatement(number, keyOf(fields[0]), trimStop(strings.Join(fields[1:end], " "))); err != nil {
			return err
		}
		fields = fields[end:]
	}
	return nil
}

// startsDefinition reports whether the rest of a line starts a definition, after those
// fields of another statement. A species may be called Gene, and a map may spell the
// word, so it starts one only where it can be neither a name nor a row.
func startsDefinition(before, rest []string) bool {
	if word := keyOf(rest[0]); word != geneWord || len(rest) == 1 {
		return word == speciesWord || word == diseaseWord
	}
	if len(before) == 0 {
		return true
	}
	last := keyOf(before[len(before)-1])
	inList := last == "and" || strings.ContainsAny(last[len(last)-1:], "=:,")
	return !inList && (last == kindName || slices.ContainsFunc(before, func(field string) bool { return strings.ContainsAny(field, "=:") }))
}

// trimStop drops the full stop or semicolon with which a writer may end a line.
func trimStop(text string) string {
	if bare := strings.TrimRight(text, ".;"); !strings.HasSuffix(bare, "=") { // `glyph=;` is a value.
		return bare
	}
	return text
}

func (f *file) addStatement(number int, word, rest string) (err error) {
	s := statement{line: number, word: word}
	if f.heading.line == 0 {
		if strings.TrimSuffix(word, ":") != kindName {
			return sim.Errorf("The first line must be the word `%s` and any options, but it starts with %s.", kindName, sim.Quote(word))
		}
		// The heading is read as a definition is, so that its lists may have spaces too.
		if s.Design, err = sim.ParseDesign(kindName + " " + rest); err == nil && s.Name != kindName {
			stray, _, _ := strings.Cut(rest, " ")
			return sim.Errorf("I don't know what %s means there. After `%s`, write each option as `key=value`, as in `size=40` or `scenario=moths`.", sim.Quote(stray), kindName)
		}
		f.heading = s
		return err
	}
	if len(f.definitions) == maxSpecies+maxDiseases+maxGenes {
		return sim.Errorf("A world has room for %d species, %d diseases and %d genes, and the file has more.", maxSpecies, maxDiseases, maxGenes)
	}
	if s.Design, err = sim.ParseDesign(rest); err != nil {
		return err
	}
	switch { // Discord lists one command, `species`, for all three.
	case word == speciesWord && describesDisease(s.Settings):
		s.word = diseaseWord
	case word == speciesWord && describesGene(s.Settings):
		s.word = geneWord
	}
	for _, earlier := range f.definitions {
		if keyOf(earlier.Name) == keyOf(s.Name) {
			return sim.Errorf("%s is already described in line %d. Put all its options in one line, or give this one another name.", sim.Quote(s.Name), earlier.line)
		}
	}
	f.definitions = append(f.definitions, s)
	return nil
}

func describesDisease(settings []sim.Setting) bool {
	return slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "infects" || s.Key == "infect" })
}

func (f *file) addRow(number int, line string, l sim.Limits) error {
	glyphs := tidyRow(line)
	if strings.Contains(line, "=") || strings.ContainsFunc(glyphs, unicode.IsSpace) && !looksDrawn(line) {
		word := keyOf(strings.Fields(line)[0])
		advice := sim.DidYouMean(word, definitionWords)
		if advice == "" && strings.Contains(word, "=") {
			advice = " An option goes on the same line as the world or the species that it is for."
		}
		return sim.Errorf("A line starts with `species`, `disease` or `gene`, or with `# ` for a comment, not with %s.%s", sim.Quote(word), advice)
	}
	if len(f.rows) == l.Side || utf8.RuneCountInString(glyphs) > l.Side {
		return sim.Errorf("The map is too large: the limit is %s cells a side.", sim.Commas(int64(l.Side)))
	}
	f.rows = append(f.rows, mapRow{number, glyphs})
	return nil
}

// describe adds all that the file says to a description.
func (f *file) describe(d *description, l sim.Limits) error {
	for _, s := range f.definitions {
		var err error
		switch s.word {
		case speciesWord:
			_, err = d.defineSpecies(s.Name, s.Settings)
		case geneWord:
			_, err = d.defineGene(s.Name, s.Settings)
		default:
			_, err = d.defineDisease(s.Name, s.Settings)
		}
		if err != nil {
			return atLine(s.line, err)
		}
		d.identityOf(keyOf(s.Name)).line = s.line
	}
	if len(f.rows) > 0 {
		d.rows, d.cols = len(f.rows), utf8.RuneCountInString(f.rows[0].glyphs)
	}
	if err := d.overlay(f.heading.Settings, l, false); err != nil {
		return atLine(f.heading.line, err)
	}
	if err := d.resolve(); err != nil {
		return err
	}
	if len(f.rows) == 0 {
		return nil
	}
	return d.readMap(f.rows, f.heading.line)
}
