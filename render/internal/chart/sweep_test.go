package chart

import (
	"testing"

	"ecobot/sim/experiment"
)

func TestTheOptionWithMostValuesGoesAlongTheAxis(t *testing.T) {
	r := &experiment.Result{Swept: []string{"rows", "cols"}}
	for _, rows := range []string{"12", "5", "9"} {
		for _, cols := range []string{"5", "6"} {
			r.Trials = append(r.Trials, experiment.Trial{Values: []string{rows, cols}, Labels: []string{rows, cols}})
		}
	}
	along, all := curves(r)
	if along != 0 || len(all) != 2 || all[1].name != "cols=6" || len(all[1].trials) != 3 || all[1].trials[2].Values[0] != "12" {
		t.Errorf("curves %v along option %d", all, along)
	}
}
