package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/render/internal/text"
	"ecobot/sim"
)

// heading names a world and its step. It holds no user's text.
func heading(st sim.Status) string { return st.Kind.Title + " world" + atStep(st) }

func atStep(st sim.Status) string {
	said := " · step " + text.Digits(st.Step)
	if st.Homework {
		said += " (Generation " + strconv.FormatUint(uint64(st.Step)+1, 10) + ")"
	}
	return said
}

// origin says what a worksheet needs to get the same world again.
func origin(st sim.Status) string {
	said := ""
	if st.Seeded {
		said = " · seed " + strconv.FormatUint(st.Seed, 10)
	}
	if st.Edited {
		said += " · edited"
	}
	return said
}

func title(st sim.Status) string {
	if st.Name == "" {
		return heading(st) + origin(st)
	}
	return heading(st) + " · " + sim.Quote(st.Name) + origin(st)
}

// options lists settings in one code span, to be copied after `new`.
func options(settings []sim.Setting) string {
	const most = 240
	settings = squared(settings)
	var words []string
	length := 0
	for _, s := range settings {
		word := strings.Trim(sim.Quote(s.String()), "`")
		if length += len(word) + 1; length > most && len(words) > 0 {
			return fmt.Sprintf("Options: `%s` and %d more", strings.Join(words, " "), len(settings)-len(words))
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return ""
	}
	return "Options: `" + strings.Join(words, " ") + "`"
}

// squared returns settings with a square grid's rows and cols as the one size
// that people type.
func squared(settings []sim.Setting) []sim.Setting {
	for i, s := range settings {
		if s.Key == "rows" && i+1 < len(settings) && settings[i+1] == (sim.Setting{Key: "cols", Value: s.Value}) {
			return slices.Concat(settings[:i], []sim.Setting{{Key: "size", Value: s.Value}}, settings[i+2:])
		}
	}
	return settings
}
