package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ecobot/cmd/eco/internal/marking"
	"ecobot/render/gradebook"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

type checkCommand struct {
	Files       []string `arg:"" optional:"" name:"file" help:"What a program printed, a folder or zip of such files, or - for standard input. The assignment's options may follow, as in size=20."`
	Kind        string   `placeholder:"KIND" help:"The assignment: life or predator. Without it, a class is marked as the kind that most of it is."`
	Input       string   `placeholder:"FILE" help:"The homework file that the programs read. Without it, first pictures are taken on trust."`
	Generations count    `placeholder:"N" help:"How many generations are due: 5 of each dataset for Life, and 50 steps for predator."`
	Format      string   `enum:"text,csv,json,gradescope" default:"text" placeholder:"FORMAT" help:"One of ${enum}. A score needs --kind or --input."`
	Gradebook   string   `placeholder:"FILE" help:"A CSV file from Canvas or Moodle, which is printed with the scores filled in."`
	Column      string   `placeholder:"NAME" help:"The gradebook's assignment, if it has more than one."`
	Points      float64  `placeholder:"N" help:"What right work is worth, if the gradebook does not say."`
	memoryFlag
}

func (c *checkCommand) Validate() error {
	names := append([]string{c.Input, c.Gradebook}, c.Files...)
	switch i := slices.Index(names, standardStream); {
	case len(c.Files) == 0:
		return errors.New("there is no file to check: name a file, a folder or a zip")
	case i >= 0 && slices.Contains(names[i+1:], standardStream):
		return errors.New("only one of the files can be standard input")
	case c.Gradebook == "" && (c.Column != "" || c.Points != 0):
		return errors.New("--column and --points need --gradebook")
	case c.Gradebook != "" && c.Format != "text" && c.Format != "csv":
		return errors.New("a gradebook is printed as CSV, so leave out --format")
	case c.Gradebook != "" && !c.namesAssignment():
		return errUnnamedAssignment
	case !(c.Points >= 0 && c.Points < 1e6):
		return errors.New("--points must be above 0 and below 1,000,000")
	}
	return nil
}

var errUnnamedAssignment = sim.Errorf("A score needs to know the assignment. Add `--input FILE` for Life, or `--kind predator`.")

func (c *checkCommand) namesAssignment() bool { return c.Kind != "" || c.Input != "" }

// Run fails unless every student's work is right.
func (c *checkCommand) Run() error {
	switch {
	case c.Format == "gradescope":
		return c.autograde()
	case c.Gradebook != "":
		return c.fillGradebook()
	}
	attempts, err := c.mark()
	if err != nil {
		return err
	}
	class := marking.Class{Rows: marking.Students(attempts, nil), Scored: c.namesAssignment()}
	switch only := attempts[0]; {
	case c.Format != "text":
		err = c.writeTable(class)
	case len(attempts) > 1 || !slices.Contains(c.Files, only.File) && !slices.Contains(c.Files, standardStream):
		err = class.WriteText(os.Stdout)
	case only.Result == sim.Unreadable:
		return about(only.File, &sim.UserError{Message: only.Text, Memory: only.NeedsMemory})
	case class.Scored && only.Result != sim.Right:
		_, err = fmt.Printf("%s\nThe score is %s.\n", only.Text, gradebook.FormatScore(only.Score()))
	default:
		_, err = fmt.Println(only.Text)
	}
	return cmp.Or(err, failUnless(class.AllRight()))
}

func failUnless(right bool) error {
	if right {
		return nil
	}
	return errReported
}

// note tells the teacher something beside the results.
func note(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(os.Stderr, "eco:", line)
	}
}

func (c *checkCommand) writeTable(class marking.Class) error {
	if !class.Scored {
		note("The scores are left empty. " + errUnnamedAssignment.Error())
	}
	note(class.Warnings()...)
	if c.Format == "json" {
		return class.WriteJSON(os.Stdout)
	}
	return class.WriteCSV(os.Stdout)
}

// autograde marks one student's files for Gradescope, which needs results whatever goes wrong.
func (c *checkCommand) autograde() error {
	var attempts []marking.Attempt
	err := errUnnamedAssignment
	if c.namesAssignment() {
		attempts, err = c.mark()
	}
	if err != nil {
		return errors.Join(err, marking.WriteGradescopeFault(os.Stdout, err.Error()))
	}
	isRight := slices.ContainsFunc(attempts, func(a marking.Attempt) bool { return a.Result == sim.Right })
	return cmp.Or(marking.WriteGradescope(os.Stdout, attempts), failUnless(isRight))
}

// tellGradescope gives an autograder its results when "eco check" cannot even start.
func tellGradescope(args []string, why string) {
	line := strings.ReplaceAll(" "+strings.Join(args, " ")+" ", "=", " ")
	if strings.HasPrefix(line, " check ") && strings.Contains(line, " --format gradescope ") {
		_ = marking.WriteGradescopeFault(os.Stdout, why) // The exit status already says that it failed.
	}
}

func (c *checkCommand) fillGradebook() error {
	data, err := readFile(c.Gradebook)
	if err != nil {
		return about(c.Gradebook, err)
	}
	book, err := gradebook.Read(data)
	if err != nil {
		return about(c.Gradebook, err)
	}
	column, err := book.Column(gradebook.Choice{Column: c.Column, Points: c.Points, HowToName: "--column NAME", HowToScale: "--points N"})
	if err != nil {
		return about(c.Gradebook, err)
	}
	attempts, err := c.mark()
	if err != nil {
		return err
	}
	class := marking.Class{Rows: marking.Students(attempts, book), Scored: true}
	report := column.Fill(class.Marks())
	note(slices.Concat([]string{report.Summary()}, report.Lists(marking.Printable), class.Warnings())...)
	if slices.ContainsFunc(report.Unmatched, marking.IsAnonymous) {
		note("The gradebook does not have this zip's anonymous ids. Turn off anonymous grading in Canvas, and download the zip again.")
	}
	return cmp.Or(buffered(os.Stdout, book.Write), failUnless(class.AllRight() && len(report.Unmatched)+len(report.Ambiguous) == 0))
}

// mark returns the verdict on each file, of which there is at least one.
func (c *checkCommand) mark() ([]marking.Attempt, error) {
	ctx := context.Background()
	names, settings := c.splitFiles()
	if len(names) == 0 {
		return nil, sim.Errorf("Name a file, a folder or a zip to check.")
	}
	task, err := c.task(ctx, settings)
	if err != nil {
		return nil, err
	}
	pile := c.collect(names)
	defer pile.Close()
	if len(pile.Files) == 0 {
		return nil, about(names[0], sim.Errorf("The folder holds no files to check."))
	}
	isClass := len(pile.Files) > 1
	if task.Kind == nil && (isClass || len(settings) > 0) {
		if task.Kind = marking.CommonestKind(ctx, pile.Files, task.Limits); task.Kind != nil && isClass {
			note(fmt.Sprintf("Most of these look like the %s assignment, so all are marked as that. `--kind` names another.", task.Kind.Name))
		}
	}
	switch {
	case task.Kind != nil:
		err = task.Kind.Assignment.Validate(task)
	case len(settings) > 0:
		err = sim.Errorf("I cannot tell which assignment %s is for. Add `--kind`.", sim.Quote(settings[0].String()))
	case isClass:
		note("No assignment is the commonest here, so each file is marked as what it looks like. `--kind` names one.")
	}
	if err != nil {
		return nil, err
	}
	if isClass && task.Input == nil && (task.Kind == nil || task.Kind.Assignment.MakeInput != nil) {
		note("With no `--input`, a Life output of any pattern can be right.")
	}
	return marking.Mark(ctx, pile.Files, task), nil
}

var settingArgument = regexp.MustCompile(`^[\pL_-]+=`)

// splitFiles separates the files from the key=value words, which are those that name no file.
func (c *checkCommand) splitFiles() (names []string, settings []sim.Setting) {
	for _, arg := range c.Files {
		if _, err := os.Lstat(arg); err != nil && settingArgument.MatchString(arg) {
			key, value, _ := strings.Cut(arg, "=")
			settings = append(settings, sim.Setting{Key: strings.ToLower(key), Value: value})
		} else {
			names = append(names, arg)
		}
	}
	return names, settings
}

// task is what the flags say of the assignment. Its kind is nil if they do not name one.
func (c *checkCommand) task(ctx context.Context, settings []sim.Setting) (task sim.Task, err error) {
	task = sim.Task{Generations: int(min(c.Generations, 1<<30)), Settings: settings, Limits: c.limits()}
	if c.Kind != "" {
		if task.Kind, err = catalog.Find(c.Kind); err != nil || task.Kind.Assignment == nil {
			return task, sim.Errorf("There is no assignment called %s. `--kind` takes `life` or `predator`.", sim.Quote(c.Kind))
		}
	}
	if c.Input == "" {
		return task, nil
	}
	data, err := readFile(c.Input)
	if err != nil {
		return task, about(c.Input, err)
	}
	file, err := catalog.Read(ctx, data, catalog.Options{Limits: task.Limits})
	switch {
	case err != nil:
	case file.Input == nil:
		err = sim.Errorf("`--input` needs a homework file: the grid's size, then a row and column on each line.")
	case task.Kind != nil && task.Kind != file.Kind:
		err = sim.Errorf("This is an input for the %s assignment, not for %s. Leave out `--input` or `--kind`.", file.Kind.Name, task.Kind.Name)
	}
	task.Kind, task.Input = file.Kind, file.Input
	return task, about(c.Input, err)
}

func (c *checkCommand) collect(names []string) *marking.Collection {
	var pile marking.Collection
	// The teacher's own files, and the report that is being written, often lie among the submissions.
	for _, name := range []string{c.Input, c.Gradebook} {
		if info, err := os.Stat(name); err == nil {
			pile.Skip = append(pile.Skip, info)
		}
	}
	if info, err := os.Stdout.Stat(); err == nil {
		pile.Skip = append(pile.Skip, info)
	}
	for _, name := range names {
		if name == standardStream {
			pile.Files = append(pile.Files, standardInput())
		} else {
			pile.Add(name)
		}
	}
	return &pile
}

// standardInput can be opened twice, as a file is when its kind is unknown.
func standardInput() marking.File {
	read := sync.OnceValues(func() ([]byte, error) { return readFile(standardStream) })
	return marking.File{Name: "standard input", Open: func() (io.ReadCloser, error) {
		data, err := read()
		return io.NopCloser(bytes.NewReader(data)), err
	}}
}
