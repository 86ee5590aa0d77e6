package ecosystem

import (
	"math"
	"testing"

	"ecobot/sim"
)

// These tests compare the worlds with the formulas of population genetics. Their seeds are
// fixed, and each allows what sampling allows: three and a half standard errors.

const pasture = "ecosystem size=%d seed=%d / species grass eats=sun roots=80%% / species voles eats=grass start=%d / gene fur in=voles %s"

// forRuns does so many runs, or with -seeds that many times as many.
func forRuns(t *testing.T, n int, run func(seed int)) {
	t.Helper()
	if *seedCount == 0 && testing.Short() {
		t.Skip("the laws take seconds")
	}
	for i := range n * max(*seedCount, 1) {
		run(*firstSeed + i)
	}
}

// A tally sums up a sample.
type tally struct{ n, sum, squares float64 }

func (s *tally) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

func (s *tally) count(happened bool) {
	if s.n++; happened {
		s.sum, s.squares = s.sum+1, s.squares+1
	}
}

func (s *tally) mean() float64     { return s.sum / s.n }
func (s *tally) variance() float64 { return (s.squares - s.sum*s.mean()) / (s.n - 1) }

// expectMean wants the mean that theory gives, for values that have that variance.
func (s *tally) expectMean(t *testing.T, what string, want, variance float64) {
	t.Helper()
	standardError := math.Sqrt(variance / s.n)
	t.Logf("%s: %.4f in %v, where theory has %.4f with a standard error of %.4f", what, s.mean(), s.n, want, standardError)
	if !(math.Abs(s.mean()-want) <= 3.5*standardError) {
		t.Errorf("%s is too far from theory", what)
	}
}

func (s *tally) expectShare(t *testing.T, what string, want float64) {
	t.Helper()
	s.expectMean(t, what, want, want*(1-want))
}

func TestMendelsRatios(t *testing.T) {
	t.Parallel()
	w := open(t, pasture+" / gene tail in=voles / gene teeth in=voles start=100%% mutation=10%% survive=1/1/25%%", 4, 1, 0, "")
	mustDo(t, w, "add voles 2 fur Aa tail Aa")
	parents := w.animalsOf(1)
	mother := animal{organism: parents[0].organism(), w: w, kind: &w.species[1]}
	var both [3][3]tally
	var changed, lost tally
	for range 20_000 {
		var child organism
		lost.count(!mother.conceive(&child, parents[1].organism()))
		changed.count(child.genome.At(2) != sim.TwoA)
		for _, fur := range sim.Genotypes() {
			for _, tail := range sim.Genotypes() {
				both[fur][tail].count(child.genome.At(0) == fur && child.genome.At(1) == tail)
			}
		}
	}
	shares := [3]float64{0.25, 0.5, 0.25}
	for _, fur := range sim.Genotypes() {
		for _, tail := range sim.Genotypes() {
			both[fur][tail].expectShare(t, fur.String()+" "+tail.String(), shares[fur]*shares[tail])
		}
	}
	changed.expectShare(t, "with a mutation", 1-0.9*0.9)
	lost.expectShare(t, "lost at birth", 0.1*0.1*0.75)
}

func TestHardyWeinbergsLaw(t *testing.T) {
	t.Parallel()
	var p, chiSquare, rejected tally
	forRuns(t, 60, func(seed int) {
		// No founder is Aa, and none is left after the longest life.
		w := open(t, pasture, 24, seed, 0, "sets=shade values=90/90/10")
		mustDo(t, w, "add voles 48 AA")
		mustDo(t, w, "add voles 72 aa")
		genotypes := pool(advance(t, w, longestLife+100), "fur")
		p.add(genotypes.P())
		chiSquare.add(genotypes.ChiSquare())
		rejected.count(genotypes.ChiSquare() > sim.ChiSquareLimit)
	})
	p.expectMean(t, "p", 0.4, p.variance())
	chiSquare.expectMean(t, "χ²", 1, 2)
	rejected.expectShare(t, "the share that χ² rejects", 0.05)
}

func TestANeutralAlleleTakesOverAsOftenAsItsShare(t *testing.T) {
	t.Parallel()
	drift := func(runs, side int) (steps tally) {
		var won tally
		forRuns(t, runs, func(seed int) {
			w := open(t, pasture, side, seed, side*side/4, "start=25%")
			p := pool(w, "fur").P()
			for p > 0 && p < 1 { // It is NaN if the voles die out.
				p = pool(advance(t, w, 20), "fur").P()
			}
			if !math.IsNaN(p) {
				won.count(p == 1)
				steps.add(float64(w.step))
			}
		})
		won.expectShare(t, "the share in which A takes over", 0.25)
		return steps
	}
	small, large := drift(150, 6), drift(25, 11)
	t.Logf("one allele is left after %.0f steps in the small world, and %.0f in the large", small.mean(), large.mean())
	if large.mean()-small.mean() < 2*math.Sqrt(small.variance()/small.n+large.variance()/large.n) {
		t.Error("that is no sooner")
	}
}

func TestAFavouredHeterozygoteSettlesP(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]float64{
		"start=70% survive=0/100%/50%":   0.5 / (1 + 0.5),
		"start=20% survive=60%/100%/40%": 0.6 / (0.4 + 0.6),
	} {
		var p tally
		forRuns(t, 8, func(seed int) {
			w, later := advance(t, open(t, pasture, 24, seed, 140, settings), 1200), tally{}
			for range 8 {
				later.add(pool(advance(t, w, 100), "fur").P())
			}
			p.add(later.mean())
		})
		p.expectMean(t, settings, want, p.variance())
	}
}
