package experiment

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"ecobot/sim"
)

// WriteCSV writes a row for each run. Every cell is a number or starts with a letter,
// so none can be taken for a formula.
func (r *Result) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(r.header()); err != nil {
		return err
	}
	for _, trial := range r.Trials {
		for _, run := range trial.Runs {
			if err := out.Write(r.row(trial, run)); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

func (r *Result) row(trial Trial, run Run) []string {
	row := []string{strconv.Itoa(run.Number), strconv.FormatUint(run.Seed, 10)}
	row = append(append(row, trial.Values...), strconv.FormatInt(r.Steps, 10))
	for _, n := range run.Populations {
		row = append(row, strconv.FormatInt(n, 10))
	}
	first, last := sim.CSVOrder(r.Measures)
	for _, i := range first {
		row = append(row, r.Measures[i].Format(run.Readings[i]))
	}
	for _, step := range run.Extinct {
		cell := ""
		if step != Never {
			cell = strconv.FormatInt(step, 10)
		}
		row = append(row, cell)
	}
	for _, i := range last {
		row = append(row, r.Measures[i].Format(run.Readings[i]))
	}
	return row
}

func (r *Result) header() []string {
	var ends, extinctions []string
	for _, s := range r.Species {
		ends = append(ends, s.Key)
		extinctions = append(extinctions, s.Key+"_extinct")
	}
	first, last := sim.CSVOrder(r.Measures)
	for _, i := range first {
		ends = append(ends, r.Measures[i].Column())
	}
	header := []string{"run", "seed"}
	for _, key := range r.Swept {
		if slices.Contains(ends, key) {
			key += "_start" // Two columns of one name would hide each other.
		}
		header = append(header, key)
	}
	header = slices.Concat(header, []string{"step"}, ends, extinctions)
	for _, i := range last {
		header = append(header, r.Measures[i].Column())
	}
	return header
}
