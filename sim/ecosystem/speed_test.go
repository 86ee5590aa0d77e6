package ecosystem

import (
	"fmt"
	"testing"
	"time"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
	"ecobot/sim/vitality"
)

// BenchmarkStep gives the cost of one creature's step, beside the vitality world's.
// The larger grid has ten times the area.
func BenchmarkStep(b *testing.B) {
	for _, kind := range []*sim.Kind{vitality.Kind(), Kind()} {
		for _, side := range []int{30, 95} {
			b.Run(fmt.Sprintf("%s/size=%d", kind.Name, side), func(b *testing.B) {
				settled := gridtest.Step(b, gridtest.New(b, kind, "size=%d seed=1", side), 200)
				var creatures int64
				for b.Loop() {
					w := settled.Clone()
					for range 100 {
						for _, n := range gridtest.Step(b, w, 1).Populations() {
							creatures += n
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(creatures), "ns/creature")
			})
		}
	}
}

// BenchmarkGene steps and measures a meadow whose rabbits have a gene, turn about with
// one whose rabbits have none, and gives the ratio of their times.
func BenchmarkGene(b *testing.B) {
	for _, mates := range []string{anywhereName, nearName} {
		b.Run("mates="+mates, func(b *testing.B) {
			plain := advance(b, create(b, "size=50 seed=1 rabbits-mates=%s", mates), 200)
			gifted := plain.copy()
			mustDo(b, gifted, "gene fur in=rabbits")
			var spent [2]time.Duration
			for b.Loop() {
				for i, w := range []*world{plain.copy(), gifted.copy()} {
					start := time.Now()
					for range 50 {
						advance(b, w, 1).Readings()
					}
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "times")
		})
	}
}

// BenchmarkExperiment is the work of `experiment runs=200 steps=500`, on one core.
func BenchmarkExperiment(b *testing.B) {
	for b.Loop() {
		for seed := range 200 {
			advance(b, create(b, "seed=%d", seed), 500)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for _, name := range scenarioNames {
		w := create(t, "scenario=%s seed=1", name)
		// The count is the whole process's, and a mean that is rounded down hides the runtime's own few.
		if n := testing.AllocsPerRun(10, func() { advance(t, w, 20).Readings() }); n > 0 {
			t.Errorf("20 steps of %s allocate %v times", name, n)
		}
	}
}
