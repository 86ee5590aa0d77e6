package gradebook

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// apostrophes are left out of a name, so that O'Brien is one word however it is typed.
var apostrophes = strings.NewReplacer("'", "", "’", "", "ʼ", "")

// words splits a name into words with no capitals. An accent is a character of its own.
func words(name string) []string {
	name = norm.NFKD.String(cases.Fold().String(apostrophes.Replace(name)))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// plain gives a text in a form that is the same whatever its capitals and punctuation.
func plain(text string) string { return strings.Join(words(text), " ") }

// strokes are the letters that people type without their accent, but Unicode does not take apart.
var strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ı", "i", "æ", "ae", "œ", "oe")

// unaccented drops accents, but not the marks that are vowels in scripts such as Devanagari.
func unaccented(text string) string {
	return strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, strokes.Replace(text))
}

// spellings returns the keys under which a name is found: its words in any order, and
// run together from any one of them, as in "leeann". Two names agree if they share a key.
func spellings(words []string) []string {
	const longest = 8 // bounds the work for a cell that is no name
	if len(words) == 0 {
		return nil
	}
	keys := []string{strings.Join(slices.Sorted(slices.Values(words)), " ")}
	for i := range min(len(words), longest) {
		keys = append(keys, strings.Join(slices.Concat(words[i:], words[:i]), ""))
	}
	return keys
}

func agree(a, b string) bool {
	theirs := spellings(words(b))
	return slices.ContainsFunc(spellings(words(a)), func(key string) bool { return slices.Contains(theirs, key) })
}

func looseSpellings(name string) []string { return spellings(strings.Fields(unaccented(plain(name)))) }

// loginKey is the same for a login in any case, however its accents are encoded.
func loginKey(login string) string { return norm.NFC.String(strings.ToLower(login)) }
