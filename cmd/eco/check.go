package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"ecobot/cmd/eco/internal/marking"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

type checkCommand struct {
	Files       []string `arg:"" name:"file" help:"What a program printed, a folder or zip of such files, or - for standard input."`
	Input       string   `placeholder:"FILE" help:"The homework file that the programs read. Without it, first pictures are taken on trust."`
	Generations count    `placeholder:"N" help:"How many generations are due: 5 of each dataset for Life, and 50 steps for predator."`
	Format      string   `enum:"text,csv,json,gradescope" default:"text" placeholder:"FORMAT" help:"One of ${enum}."`
	memoryFlag
}

func (c *checkCommand) Validate() error {
	names := append([]string{c.Input}, c.Files...)
	if i := slices.Index(names, standardStream); i >= 0 && slices.Contains(names[i+1:], standardStream) {
		return errors.New("only one of the files can be standard input")
	}
	return nil
}

func (c *checkCommand) Run() error {
	task, err := c.task()
	if err != nil {
		return err
	}
	class := c.collect()
	defer class.Close()
	if len(class.Files) == 0 {
		return about(c.Files[0], sim.Errorf("The folder holds no files to check."))
	}
	if c.Input == "" && len(class.Files) > 1 {
		fmt.Fprintln(os.Stderr, "eco: With no `--input`, a Life output of any pattern can be right.")
	}
	return c.report(marking.Mark(context.Background(), class.Files, task))
}

func (c *checkCommand) task() (sim.Task, error) {
	task := sim.Task{Generations: int(min(c.Generations, 1<<30)), Limits: c.limits()}
	if c.Input == "" {
		return task, nil
	}
	data, err := readFile(c.Input)
	if err != nil {
		return task, about(c.Input, err)
	}
	file, err := catalog.Read(context.Background(), data, catalog.Options{Limits: task.Limits})
	if err == nil && file.Input == nil {
		err = sim.Errorf("`--input` needs a homework file: the grid's size, then a row and column on each line.")
	}
	task.Kind, task.Input = file.Kind, file.Input
	return task, about(c.Input, err)
}

func (c *checkCommand) collect() *marking.Collection {
	var class marking.Collection
	// The input, and the report that is being written, often lie among the submissions.
	if info, err := os.Stat(c.Input); err == nil {
		class.Skip = append(class.Skip, info)
	}
	if info, err := os.Stdout.Stat(); err == nil {
		class.Skip = append(class.Skip, info)
	}
	for _, name := range c.Files {
		if name == standardStream {
			class.Files = append(class.Files, marking.File{Name: "standard input", Open: func() (io.ReadCloser, error) { return os.Stdin, nil }})
		} else {
			class.Add(name)
		}
	}
	return &class
}

// report fails unless every submission is right.
func (c *checkCommand) report(rows []marking.Row) (err error) {
	studentOf := marking.Student
	if c.Format == "gradescope" {
		studentOf = func(string) string { return "" }
	}
	switch rows = marking.Outputs(rows, studentOf); {
	case c.Format == "csv":
		err = marking.WriteCSV(os.Stdout, rows)
	case c.Format == "json":
		err = marking.WriteJSON(os.Stdout, rows)
	case c.Format == "gradescope":
		err = marking.WriteGradescope(os.Stdout, rows)
	case len(rows) > 1 || rows[0].File != c.Files[0] && c.Files[0] != standardStream:
		err = marking.WriteText(os.Stdout, rows)
	case rows[0].Result == sim.Unreadable:
		return about(rows[0].File, &sim.UserError{Message: rows[0].Text, Memory: rows[0].NeedsMemory})
	default:
		_, err = fmt.Println(rows[0].Text)
	}
	if err == nil && slices.ContainsFunc(rows, func(row marking.Row) bool { return row.Result != sim.Right }) {
		return errReported
	}
	return err
}
