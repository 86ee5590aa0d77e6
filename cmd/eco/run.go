package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"ecobot/sim"
)

type runCommand struct {
	Args   []string      `arg:"" name:"kind-or-file" help:"A kind of world (${kinds}), a file, or - for standard input; and any key=value words, or a Life pattern's .rule file."`
	Steps  countFromZero `required:"" placeholder:"N" help:"How many steps to take."`
	Every  count         `placeholder:"K" help:"Print the start and every Kth step too, as text or csv. For csv it is 1 unless given."`
	Format string        `enum:"text,csv,json" default:"text" help:"Print it as text, csv or json."`
	Out    string        `placeholder:"FILE" help:"Also write the run as .gif, or its last step as .png, .rle or .json."`
	memoryFlag
}

func (c *runCommand) Validate() error {
	if c.Out != "" && c.outType() != ".gif" && kindThatSaves(c.outType()) == nil {
		return fmt.Errorf("--out must end in .gif, .png, .rle or .json, which %s does not", sim.Quote(c.Out))
	}
	_, _, err := splitArguments(c.Args)
	return err
}

func (c *runCommand) outType() string { return strings.ToLower(filepath.Ext(c.Out)) }

func (c *runCommand) Run() error {
	w, err := startWorld(c.Args, c.limits())
	if err != nil {
		return err
	}
	if c.Format == "csv" {
		tellSeed(w, c.Args)
	}
	ctx := interruptible()
	if c.Out == "" {
		return c.play(ctx, w)
	}
	if kind := w.Status().Kind; c.outType() != ".gif" && saverFor(kind, c.outType()) == nil {
		return sim.Errorf("%s holds only %s. To keep this %s world, end `--out` in .json.",
			strings.ToUpper(c.outType()[1:]), kindThatSaves(c.outType()).Title, kind.Name)
	}
	if err := checkWritable(c.Out); err != nil {
		return err
	}
	if err := c.playAndSave(ctx, w); err != nil {
		return fmt.Errorf("%w\neco: %s was not written", err, c.Out)
	}
	return nil
}

func (c *runCommand) playAndSave(ctx context.Context, w sim.World) error {
	save := func(out io.Writer) error { return saverFor(w.Status().Kind, c.outType())(ctx, out, w) }
	if c.outType() == ".gif" {
		start := w.Clone()
		save = func(out io.Writer) error { return saveGIF(ctx, out, start, int64(c.Steps)) }
	}
	if err := c.play(ctx, w); err != nil {
		return err
	}
	return replaceFile(c.Out, 0o666, save)
}

// play takes the steps and prints them. Cut short, it prints where it got to.
func (c *runCommand) play(ctx context.Context, w sim.World) error {
	return buffered(os.Stdout, func(out io.Writer) error {
		p, every := newPrinter(c.Format, w, int64(c.Every))
		if every > 0 && c.Steps > 0 {
			if err := p.print(out); err != nil {
				return err
			}
		}
		for left := int64(c.Steps); ; {
			took, stopped := p.advance(ctx, min(left, cmp.Or(every, left)))
			left -= took
			if took > 0 || every == 0 || c.Steps == 0 { // Otherwise this step has been printed already.
				if err := p.print(out); err != nil {
					return err
				}
			}
			if left == 0 {
				return nil
			}
			if stopped = cmp.Or(stopped, ctx.Err()); stopped != nil {
				return c.cutShort(left, stopped)
			}
		}
	})
}

func (c *runCommand) cutShort(left int64, cause error) error {
	progress := fmt.Sprintf("Stopped after %s of %s steps.", sim.Commas(int64(c.Steps)-left), sim.Commas(int64(c.Steps)))
	if errors.Is(cause, context.Canceled) {
		return errors.New(progress)
	}
	return fmt.Errorf("%s %w", progress, cause)
}
