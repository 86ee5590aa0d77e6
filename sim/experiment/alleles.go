package experiment

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/stat"
)

// Alleles is what became of one gene in the runs of one trial.
type Alleles struct {
	Measure int // the index of its [sim.AlleleShare] in [Result.Measures]
	// These count the runs at whose last step A alone is left, a alone, and both. In any
	// others the species died out.
	Fixed, Lost, Mixed int
	Low, High          float64 // the 95% Wilson interval of the share of the runs that are mixed
	// Paths has p in each of the first runs, as many as there was room to follow. A path is
	// parallel to [Result.PathSteps], but stops where its species died out.
	Paths [][]float64
}

func isAlleleShare(m sim.Measure) bool { return m.Type == sim.AlleleShare }

func (p *Plan) hasGenes() bool { return slices.ContainsFunc(p.measures, isAlleleShare) }

// alleles follows each gene through a trial's runs.
func (p *Plan) alleles(runs []Run) (all []Alleles) {
	for i, m := range p.measures {
		if !isAlleleShare(m) {
			continue
		}
		a := Alleles{Measure: i}
		for _, run := range runs {
			switch run.Readings[i] {
			case sim.NoReading:
			case sim.WholeShare:
				a.Fixed++
			case 0:
				a.Lost++
			default:
				a.Mixed++
			}
			if path := p.path(run, len(p.status.Species)+i); path != nil {
				a.Paths = append(a.Paths, path)
			}
		}
		if n := float64(len(runs)); n > 0 {
			a.Low, a.High = stat.Wilson(float64(a.Mixed)/n, n)
		}
		all = append(all, a)
	}
	return all
}

func (p *Plan) path(run Run, column int) (values []float64) {
	for at := column; at < len(run.track) && run.track[at] != sim.NoReading; at += p.width() {
		values = append(values, p.inUnits(column, run.track[at]))
	}
	return values
}
