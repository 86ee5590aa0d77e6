package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"

	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/experiment"
)

type experimentCommand struct {
	Args   []string `arg:"" name:"kind-or-file" help:"A kind of world (${kinds}) or a file, and any key=value words: its options, runs=100, steps=500 and seed. A list such as starve=2,3,4 sweeps. A change at the end, such as remove carnivores, is tried against a control."`
	Format string   `enum:"text,csv" default:"text" help:"A summary as text, or csv with a row for each run."`
	memoryFlag
}

func (c *experimentCommand) Validate() error {
	_, _, err := c.request()
	return err
}

// request separates the kind or file from the experiment's words.
func (c *experimentCommand) request() (subject string, r experiment.Request, err error) {
	if len(c.Args) == 0 {
		return "", r, nil // Kong says what is missing.
	}
	i := max(0, slices.IndexFunc(c.Args, func(arg string) bool { return !strings.Contains(arg, "=") }))
	r, err = experiment.ParseRequest(strings.Join(slices.Concat(c.Args[:i], c.Args[i+1:]), " "))
	if err == nil && len(r.Words) > 0 {
		err = fmt.Errorf("%s is not of the form key=value, nor a change that starts with add, remove, set or species", sim.Quote(r.Words[0]))
	}
	return c.Args[i], r, err
}

func (c *experimentCommand) Run() error {
	ctx := interruptible()
	plan, err := c.plan(ctx)
	if err != nil {
		return err
	}
	var bar progressBar
	var progress func(done, total int)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		bar = newProgressBar(os.Stderr)
		progress = bar.show
	}
	result, err := plan.Run(ctx, runtime.GOMAXPROCS(0), progress)
	bar.erase()
	if err != nil {
		return err
	}
	if c.Format == "csv" {
		err = buffered(os.Stdout, result.WriteCSV)
	} else {
		_, err = fmt.Println(render.Experiment(result, 0))
	}
	if err == nil && result.Runs < result.Planned {
		err = sim.Errorf("Stopped after %s of %s runs.", sim.Commas(int64(result.Runs)), sim.Commas(int64(result.Planned)))
	}
	return err
}

func (c *experimentCommand) plan(ctx context.Context) (*experiment.Plan, error) {
	subject, r, err := c.request()
	if err != nil {
		return nil, err
	}
	if kind, err := catalog.Find(subject); err == nil {
		return r.PlanKind(ctx, kind, c.limits())
	}
	w, err := startWorld([]string{subject}, c.limits())
	if err != nil {
		return nil, err
	}
	if r.Change == "" && !r.Board || !isDescription(w) {
		return r.PlanWorld(ctx, w, c.limits())
	}
	return r.PlanStart(ctx, w.(sim.Designable).Restart, c.limits())
}
