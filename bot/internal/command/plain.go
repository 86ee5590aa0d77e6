package command

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// This file reads the plain words that people type before they know the commands.

// A Synonym gives other ways to start a line.
type Synonym struct {
	Means   string // the start of a line, such as "room scores"
	Phrases string // in lower case and parted by commas, with no articles
	// Alone drops what follows the phrase. It is for words whose meaning is too unsure to act on.
	Alone bool
}

type phrase struct {
	words []string
	Synonym
}

var (
	// openers may come before a command, as in "can you please stop".
	openers = []string{"please", "pls", "can", "could", "you", "we", "i", "want", "to", "let's", "let’s", "lets", "now", "ok", "hey", "do", "take", "have", "make", "open", "a", "the", "one", "more", "another"}
	// articles may come inside a phrase, as in "show me the graph".
	articles = []string{"a", "an", "the", "me", "us", "it"}
	// fillers join those of any command.
	fillers = []string{"please", "now", "the", "it", "me", "world", "!", "?"}
)

func (core *Core) addSynonyms(synonyms []Synonym) {
	for _, s := range synonyms {
		for words := range strings.SplitSeq(s.Phrases, ",") {
			core.phrases = append(core.phrases, phrase{strings.Fields(words), s})
		}
	}
	slices.SortStableFunc(core.phrases, func(a, b phrase) int { return len(b.words) - len(a.words) })
}

// translate makes a line start with a command's own name, if it can.
func (core *Core) translate(line string) string {
	for rest := line; rest != ""; {
		first, _ := cutPlainWord(rest)
		for _, p := range core.phrases {
			if p.words[0] != first {
				continue
			}
			if args, ok := p.cut(rest); ok && p.Alone {
				return p.Means
			} else if ok {
				return strings.TrimSpace(p.Means + " " + args)
			}
		}
		if name, _ := syntax.CutWord(rest); core.named(name) != nil {
			return rest
		}
		var word string
		if word, rest = cutPlainWord(rest); !slices.Contains(openers, word) {
			break
		}
	}
	return line
}

// cut returns what follows the phrase, if a line starts with it.
func (p phrase) cut(line string) (rest string, ok bool) {
	for i, want := range p.words {
		var word string
		for word, line = cutPlainWord(line); i > 0 && slices.Contains(articles, word); {
			word, line = cutPlainWord(line)
		}
		if word != want {
			return "", false
		}
	}
	return line, true
}

// cutPlainWord splits off the first word, in lower case and without the punctuation after it.
func cutPlainWord(text string) (word, rest string) {
	word = text
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		word, rest = text[:i], strings.TrimSpace(text[i:])
	}
	return strings.ToLower(cmp.Or(strings.TrimRight(word, ".,!?"), word)), rest
}

// withoutFillers removes a command's fillers from its arguments. Where those may be
// users' own text, it has none. Nor need one that takes no arguments list any.
func (cmd *Command) withoutFillers(args string) string {
	if cmd.Fillers == nil && (cmd.TakesText || cmd.TakesFile) {
		return args
	}
	var kept []string
	// From the first option on, the text may be a pasted pattern, in which "A" is a cell.
	for args != "" {
		word, rest := cutPlainWord(args)
		typed := strings.TrimSpace(strings.TrimSuffix(args, rest))
		if strings.ContainsAny(typed, "=$") {
			break
		}
		if !slices.Contains(cmd.Fillers, word) && !slices.Contains(fillers, word) {
			kept = append(kept, typed)
		}
		args = rest
	}
	return strings.TrimSpace(strings.Join(append(kept, args), " "))
}

// unknown refuses a line that starts with no command.
func (core *Core) unknown(name string) error {
	near := sim.DidYouMean(name, core.Names())
	if slices.Contains(channel.KindNames(), name) {
		near = " Did you mean `new " + name + "`?"
	}
	return errors.Join(sim.Errorf("There is no command %s.%s", sim.Quote(name), near), syntax.ErrNoCommand)
}

// withWaysOn adds to the refusal of an unknown line the buttons that its typist most likely wants.
func (core *Core) withWaysOn(c *channel.Call, refusal *sim.UserError) error {
	var buttons []chat.Button
	advice := "Press a button, or type `/eco help`."
	ch, err := c.Load()
	switch {
	case err != nil:
		return err
	case ch.Round != nil:
		buttons, advice = ch.Round.View.Buttons, "To take part in the "+string(ch.Round.Kind)+", press a button, or put `/eco answer` before your answer."
	case ch.Current() != nil:
		buttons = core.ButtonsFor("show", "new")
	default:
		buttons = core.ButtonsFor("new")
	}
	return reply.Refusal{
		Reason:  sim.Errorf("%s\n%s", refusal.Message, advice),
		Buttons: append(buttons, core.ButtonsFor("help")...),
	}
}

// ButtonsFor returns the buttons that features have for typing some lines.
func (core *Core) ButtonsFor(lines ...string) (buttons []chat.Button) {
	all := core.Buttons()
	for _, line := range lines {
		if i := slices.IndexFunc(all, func(b Button) bool { return b.Line == line && b.Press == nil }); i >= 0 {
			buttons = append(buttons, reply.Button(reply.Capitalised(line), all[i].Verb))
		}
	}
	return buttons
}

// Types returns a button that does no more than type a line.
func Types(line string) Button {
	return Button{Verb: reply.Verb(strings.ReplaceAll(line, " ", "-")), Line: line}
}
