package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"ecobot/sim"
	"ecobot/sim/life"
)

// Check marks what a program printed, by the assignment of the task's kind, or else
// by the one that it looks like. Any file gets a verdict, if only [sim.Unreadable].
// The error is the context's, or says that more memory is needed.
func Check(ctx context.Context, data []byte, t sim.Task) (sim.Verdict, error) {
	text, err := decode(ctx, data, t.Limits.Memory)
	var v sim.Verdict
	if err == nil {
		v, err = check(ctx, text, &t)
	}
	if refusal, ok := errors.AsType[*sim.UserError](err); ok && !refusal.Memory {
		v, err = sim.UnreadableVerdict(refusal.Message), nil
	}
	v.Kind = t.Kind
	return v, cmp.Or(ctx.Err(), err)
}

// OutputKind returns the kind whose assignment a file looks like an output of, or nil.
func OutputKind(ctx context.Context, data []byte, l sim.Limits) *sim.Kind {
	text, err := decode(ctx, data, l.Memory)
	if err != nil {
		return nil
	}
	return outputKind(ctx, text, l)
}

func outputKind(ctx context.Context, text string, l sim.Limits) *sim.Kind {
	for _, kind := range kinds {
		if kind.Assignment != nil && kind.Assignment.Recognises(ctx, text, l) {
			return kind
		}
	}
	return nil
}

// check fills in the task's kind, if it has none.
func check(ctx context.Context, text string, t *sim.Task) (sim.Verdict, error) {
	if strings.TrimSpace(text) == "" {
		return sim.Verdict{}, sim.Errorf("The file is empty. Save what your program prints, as in `./program > output.txt`.")
	}
	if t.Kind == nil && t.Input != nil {
		t.Kind = life.Kind() // No other assignment has an input.
	}
	looksLike, isGuess := sync.OnceValue(func() *sim.Kind { return outputKind(ctx, text, t.Limits) }), t.Kind == nil
	if isGuess {
		t.Kind = looksLike()
	}
	// Life's checker goes last, since it can say why an input or a pattern is no output.
	v, err := cmp.Or(t.Kind, life.Kind()).Assignment.Check(ctx, text, *t)
	if v.Result == sim.Right { // Pictures that follow the rules need no other proof.
		return v, err
	}
	seen := looksLike()
	if isGuess && seen != nil && seen != life.Kind() {
		if asLife, _ := life.Kind().Assignment.Check(ctx, text, *t); asLife.Result == sim.Right {
			t.Kind = life.Kind()
			return asLife, nil
		}
	}
	// A kind that is asked later sees less sharply, so its word counts only if the task's own
	// checker has none.
	isOther := seen != nil && seen != t.Kind && (err != nil || slices.Index(kinds, seen) < slices.Index(kinds, t.Kind))
	if isOther && seen == life.Kind() { // Almost any grid looks like Life, so its checker must be able to read it, too.
		_, unreadable := seen.Assignment.Check(ctx, text, sim.Task{Kind: seen, Limits: t.Limits})
		isOther = unreadable == nil
	}
	switch {
	case isOther:
		return sim.Verdict{Result: sim.Unreadable, Mistake: "is for another assignment", Text: fmt.Sprintf(
			"This looks like the output of a %s program, and the assignment is %s, so I have not marked it. Check that you sent the right file.", seen.Title, t.Kind.Title)}, nil
	case errors.Is(err, sim.ErrUnknownFormat):
		return v, sim.Errorf("This is not a program's output: I find no pictures in it. Send what your program printed, not its source, as plain text with a row of cells on each line.")
	}
	return v, err
}
