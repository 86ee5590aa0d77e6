package main

import (
	"fmt"
	"os"
	"runtime"

	"golang.org/x/term"

	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/experiment"
)

type experimentCommand struct {
	Args   []string `arg:"" name:"kind" help:"A kind of world (${kinds}) and any key=value words: its options, runs=100, steps=500 and seed. A list such as starve=2,3,4 sweeps."`
	Format string   `enum:"text,csv" default:"text" help:"A summary as text, or csv with a row for each run."`
	memoryFlag
}

func (c *experimentCommand) Validate() error {
	_, _, err := splitArguments(c.Args)
	return err
}

func (c *experimentCommand) Run() error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	var bar progressBar
	var progress func(done, total int)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		bar = newProgressBar(os.Stderr)
		progress = bar.show
	}
	result, err := plan.Run(interruptible(), runtime.GOMAXPROCS(0), progress)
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

func (c *experimentCommand) plan() (*experiment.Plan, error) {
	name, settings, err := splitArguments(c.Args)
	if err != nil {
		return nil, err
	}
	kind, err := catalog.Find(name)
	if err != nil {
		return nil, err
	}
	return experiment.NewPlan(kind, settings, c.limits())
}
