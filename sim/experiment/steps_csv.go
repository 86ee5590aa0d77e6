package experiment

import (
	"ecobot/sim"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A timeColumn is parallel to [Result.PathSteps], but may stop short.
type timeColumn struct {
	heading string
	values  []float64
}

// WriteStepsCSV writes what charts show over time, with a row for each of [Result.PathSteps]:
// a what-if's bands, and then p in each run that was followed.
func (r *Result) WriteStepsCSV(w io.Writer) error {
	columns := slices.Concat(r.bandColumns(), r.pathColumns())
	rows := [][]string{{"step"}}
	for _, c := range columns {
		rows[0] = append(rows[0], c.heading)
	}
	for i, step := range r.PathSteps {
		row := []string{strconv.FormatInt(step, 10)}
		for _, c := range columns {
			cell := ""
			if i < len(c.values) {
				cell = strconv.FormatFloat(math.Round(c.values[i]*sim.WholeShare)/sim.WholeShare, 'f', -1, 64)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

var trialNames = [...]string{Control: "_without", Changed: "_with"}

func (r *Result) bandColumns() (columns []timeColumn) {
	if r.WhatIf == nil {
		return nil
	}
	add := func(key string, e Effect) {
		for trial, b := range e.Bands {
			name := key + trialNames[trial]
			columns = append(columns, timeColumn{name, b.Mean}, timeColumn{name + "_low", b.Low}, timeColumn{name + "_high", b.High})
		}
	}
	for i, s := range r.Species {
		add(s.Key, r.WhatIf.Species[i])
	}
	for i, m := range r.Measures {
		add(m.Column(), r.WhatIf.Measures[i])
	}
	return columns
}

func (r *Result) pathColumns() (columns []timeColumn) {
	for i, t := range r.Trials {
		var setting strings.Builder
		for j, key := range r.Swept {
			setting.WriteString("_" + key + "_" + t.Values[j])
		}
		name := setting.String()
		if r.WhatIf != nil {
			name = trialNames[i]
		}
		for _, a := range t.Alleles {
			for run, path := range a.Paths {
				columns = append(columns, timeColumn{fmt.Sprint(r.Measures[a.Measure].Column(), name, "_run_", run+1), path})
			}
		}
	}
	return columns
}
