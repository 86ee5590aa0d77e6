package experiment

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"ecobot/sim"
)

// A change is what a what-if does to a world: one or more commands.
type change []command

type command struct {
	text  string // as it would best be typed
	apply func(context.Context, sim.World) error
}

const mostCommands = 10

// isChange reports whether a word starts a command that a what-if can try.
func isChange(word string) bool {
	return slices.Contains([]string{"add", "remove", "set", "species", "disease", "gene"}, strings.ToLower(word))
}

var ownSetting = regexp.MustCompile(`(?i)(^|[\s;])(runs|steps|seed)\s*[=:]\s*[^\s;]*`)

// parseChange reads commands with semicolons between them, and takes out the
// settings that are the experiment's own, wherever they stand.
func parseChange(line string) (c change, own []sim.Setting, err error) {
	line = ownSetting.ReplaceAllStringFunc(strings.Join(strings.Fields(line), " "), func(match string) string {
		setting := strings.TrimLeft(match, " ;")
		_, found := sim.SplitWords(setting)
		own = append(own, found...)
		return match[:len(match)-len(setting)]
	})
	for part := range strings.SplitSeq(line, ";") {
		verb, args, _ := strings.Cut(strings.TrimSpace(part), " ")
		if verb == "" {
			continue
		}
		if len(c) == mostCommands {
			return nil, nil, sim.Errorf("A what-if can try at most %d changes together.", mostCommands)
		}
		cmd, err := parseCommand(strings.ToLower(verb), args)
		if err != nil {
			return nil, nil, err
		}
		c = append(c, cmd)
	}
	if len(c) == 0 {
		return nil, nil, sim.Errorf("Say what to try, as in `experiment remove swoopies 20`.")
	}
	return c, own, nil
}

func parseCommand(verb, args string) (command, error) {
	words, settings := sim.SplitWords(args)
	switch {
	case !isChange(verb):
		return command{}, sim.Errorf("A what-if can try `add`, `remove`, `set` and `species`, but not %s.", sim.Quote(verb))
	case verb == "species" || verb == "disease" || verb == "gene":
		d, err := sim.ParseDesign(args)
		return command{spell(verb+" "+d.Name, d.Settings), func(_ context.Context, w sim.World) error { return define(w, verb, d) }}, err
	case verb == "set" && (len(words) > 0 || len(settings) == 0):
		return command{}, sim.Errorf("After `set`, write each change as `key=value`, as in `experiment set starve=4`. Every future has a seed of its own already.")
	case verb == "set":
		return command{spell("set", settings), func(_ context.Context, w sim.World) error { return w.Set(settings) }}, nil
	case len(settings) > 0:
		return command{}, sim.Errorf("%s is no part of `%s`. To try both, put `; set` before it.", sim.Quote(settings[0].String()), verb)
	}
	e, err := sim.ParseEdit(verb, args)
	return command{e.String(), func(ctx context.Context, w sim.World) error {
		_, err := w.Edit(ctx, e)
		return err
	}}, err
}

func define(w sim.World, verb string, d sim.Design) error {
	designable, ok := w.(sim.Designable)
	if !ok {
		return sim.Errorf("The species of a %s world are fixed. A what-if there can try `add`, `remove` and `set`.", w.Status().Kind.Name)
	}
	_, err := sim.Describe(designable, verb, d)
	return err
}

func spell(text string, settings []sim.Setting) string {
	for _, s := range settings {
		text += " " + s.String()
	}
	return text
}

func (c change) apply(ctx context.Context, w sim.World) error {
	for _, cmd := range c {
		if err := cmd.apply(ctx, w); err != nil {
			return err
		}
	}
	return nil
}

func (c change) String() string {
	var texts []string
	for _, cmd := range c {
		texts = append(texts, cmd.text)
	}
	return strings.Join(texts, "; ")
}
