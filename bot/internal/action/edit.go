package action

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// ParseAdd reads `add`.
func ParseAdd(args string) (session.Action, error) { return parseEdit("add", args) }

// ParseRemove reads `remove`.
func ParseRemove(args string) (session.Action, error) { return parseEdit("remove", args) }

// parseEdit reads WHAT [N] [at ROW COL], and "5 swoopies" as well.
func parseEdit(verb, args string) (session.Action, error) {
	words, at, err := syntax.CutPosition(strings.Fields(strings.ToLower(args)))
	if err != nil {
		return session.Action{}, err
	}
	e := sim.Edit{Remove: verb == "remove", At: at}
	if i := slices.IndexFunc(words, syntax.IsNumber); i >= 0 {
		if e.Count, err = sim.ParseWhole("How many", words[i], 1, 1_000_000_000); err != nil {
			return session.Action{}, err
		}
		words = slices.Delete(words, i, i+1)
	}
	switch i := slices.IndexFunc(words, syntax.IsNumber); {
	case len(words) == 0 || i == 0:
		return session.Action{}, sim.Errorf("Say what to %[1]s, such as `/eco %[1]s swoopies 5`, or in Life `/eco %[1]s glider at 3 4`.", verb)
	case i > 0:
		return session.Action{}, sim.Errorf("Put `at` before a row and a column, as in %s.", sim.Quote(verb+" "+strings.Join(words[:i], " ")+" at 3 4"))
	}
	e.What = strings.Join(words, " ")
	text := verb + " " + e.What
	if e.Count > 0 {
		text += fmt.Sprint(" ", e.Count)
	}
	if at != nil {
		text += fmt.Sprint(" at ", at.Row, " ", at.Col)
	}
	return intervention(text, func(ctx context.Context, w sim.World) (string, error) { return w.Edit(ctx, e) }), nil
}

// ParseSet reads `set key=value …`.
func ParseSet(args string) (session.Action, error) {
	words, settings := sim.SplitWords(args)
	if len(words) > 0 || len(settings) == 0 {
		return session.Action{}, sim.Errorf("Write each change as `key=value`, such as `/eco set starve=4`. `/eco help set` says which there are.")
	}
	return intervention(syntax.Spell("set", settings), func(_ context.Context, w sim.World) (string, error) {
		return "Now " + sim.Quote(strings.TrimSpace(syntax.Spell("", settings))) + ".", w.Set(settings)
	}), nil
}

// intervention makes an action of a change by hand, which charts will mark.
func intervention(text string, do func(context.Context, sim.World) (string, error)) session.Action {
	return session.Action{Text: text, Apply: func(change *session.Change) error {
		s, err := change.Edit()
		if err != nil {
			return err
		}
		var did string
		err = change.Job.Do(func(ctx context.Context) (err error) {
			did, err = do(ctx, s.World)
			return err
		})
		if err != nil {
			return err
		}
		change.Note("%s", did)
		s.Series.Record(s.World)
		s.Series.Mark(reply.Clip(text, 40))
		return nil
	}}
}
