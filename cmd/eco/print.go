package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecobot/render"
	"ecobot/sim"
)

// A printer steps a world and prints it in one format. Only the printer knows
// whether it needs to see the steps between two prints.
type printer interface {
	advance(ctx context.Context, n int64) (took int64, err error)
	print(io.Writer) error
}

// newPrinter also settles how many steps lie between prints: 0 for the last alone.
func newPrinter(format string, w sim.World, every int64) (printer, int64) {
	switch format {
	case "csv":
		return &csvPrinter{world: w, measures: sim.MeasuresOf(w), step: w.Status().Step}, cmp.Or(every, 1)
	case "json":
		return jsonPrinter{w}, 0
	default:
		return &boardPrinter{world: w}, every
	}
}

type boardPrinter struct {
	world sim.World
	board render.Board
	gap   string // before the next board
}

func (p *boardPrinter) advance(ctx context.Context, n int64) (int64, error) {
	// Past this many steps, a world that can leap is not counted on the way.
	const longest = 100
	p.board = render.Board{}
	status := p.world.Status()
	if n == 0 || status.Kind.Leaps && n > longest {
		return p.world.Advance(ctx, n)
	}
	run, series := sim.NewRun(p.world), new(sim.Series)
	series.Record(p.world)
	err := series.Advance(ctx, p.world, run, run.From+min(n, math.MaxInt64-run.From))
	if run.To > run.From {
		p.board.Run, p.board.Series = run, series
	}
	return run.To - run.From, err
}

func (p *boardPrinter) print(out io.Writer) error {
	p.board.Status, p.board.NoAdvice = p.world.Status(), true
	_, err := fmt.Fprintln(out, p.gap+p.board.Text(p.world.View(p.board.Window())))
	p.gap = "\n"
	return err
}

type csvPrinter struct {
	world    sim.World
	measures []sim.Measure
	step     int64  // kept here, since a Status costs more than a step
	order    []int  // of the measures' columns
	row      []byte // nil until the header is out
}

func (p *csvPrinter) advance(ctx context.Context, n int64) (int64, error) {
	took, err := p.world.Advance(ctx, n)
	p.step += took
	return took, err
}

func (p *csvPrinter) print(out io.Writer) error {
	row := p.row[:0]
	if p.row == nil {
		header := []string{"step"}
		for _, s := range p.world.Status().Species {
			header = append(header, s.Key)
		}
		p.order = slices.Concat(sim.CSVOrder(p.measures))
		for _, i := range p.order {
			header = append(header, p.measures[i].Column())
		}
		row = fmt.Appendln(row, strings.Join(header, ","))
	}
	row = strconv.AppendInt(row, p.step, 10)
	for _, n := range p.world.Populations() {
		row = strconv.AppendInt(append(row, ','), n, 10)
	}
	readings := sim.ReadingsOf(p.world)
	for _, i := range p.order {
		row = append(append(row, ','), p.measures[i].Format(readings[i])...)
	}
	row = append(row, '\n')
	p.row = row
	_, err := out.Write(p.row)
	return err
}

type jsonPrinter struct{ world sim.World }

func (p jsonPrinter) advance(ctx context.Context, n int64) (int64, error) {
	return p.world.Advance(ctx, n)
}

func (p jsonPrinter) print(out io.Writer) error {
	status := p.world.Status()
	state := struct {
		Kind        string      `json:"kind"`
		Step        int64       `json:"step"`
		Populations populations `json:"populations"`
		Width       int64       `json:"width"`
		Height      int64       `json:"height"`
		Seed        *uint64     `json:"seed,omitempty"`
	}{status.Kind.Name, status.Step, status.Species, status.Bounds.Cols, status.Bounds.Rows, nil}
	if status.Seeded {
		state.Seed = &status.Seed
	}
	return json.NewEncoder(out).Encode(state)
}

// populations marshal as an object that keeps the order of the food chain.
type populations []sim.Species

func (p populations) MarshalJSON() ([]byte, error) { //nolint:unparam // json.Marshaler has an error
	var members []string
	for _, s := range p {
		members = append(members, fmt.Sprintf("%q:%d", s.Key, s.Count))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}
