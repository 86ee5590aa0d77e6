package main

import (
	"context"
	"io"
	"os"

	"ecobot/sim"
	"ecobot/sim/life"
)

type lifeCommand struct {
	File        string `arg:"" help:"A homework file or any Life pattern, or - for standard input."`
	Generations count  `default:"5" placeholder:"N" help:"How many to print, the input being the first (${default})."`
	memoryFlag
}

func (c *lifeCommand) Run() error {
	file, err := openFile(c.File, c.limits())
	if err != nil {
		return err
	}
	return buffered(os.Stdout, func(out io.Writer) error {
		switch {
		case file.Input != nil:
			return file.Input.Report(context.Background(), out, int(c.Generations))
		case file.World != nil:
			if err := needLife("life", file.World); err != nil {
				return err
			}
			return life.WriteGenerations(context.Background(), out, file.World, int(c.Generations))
		default:
			return about(c.File, errStudentOutput)
		}
	})
}

// needLife refuses another kind of world here, since the advice that package
// life would give is for chat.
func needLife(command string, w sim.World) error {
	if kind := w.Status().Kind; kind != life.Kind() {
		return sim.Errorf("`eco %s` is for Life, and this is a %s world. `eco run` runs it.", command, kind.Name)
	}
	return nil
}
