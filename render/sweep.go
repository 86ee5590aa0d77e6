package render

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// sweep gives a table for each outcome that changed, the clearest first, in at most limit
// code points. It leaves out the least clear outcomes before it leaves out any setting.
func sweep(r *experiment.Result, head string, limit int) string {
	named := legend.All(speciesOf(r.Species))
	all := chart.Outcomes(named, r)
	changed := slices.DeleteFunc(slices.Clone(all), func(o chart.Outcome) bool { return o.Flat })
	write := func(outcomes, trials int) string {
		var rest string
		if trials < len(r.Trials) {
			rest = fmt.Sprintf("There is room for %d of the %d settings; the CSV has them all.", trials, len(r.Trials))
		} else if outcomes < len(changed) {
			rest = fmt.Sprintf("These are the clearest %d of %d changes; the CSV has them all.", outcomes, len(changed))
		}
		return text.Lines(head, chart.Lead(all, r), sweepTables(r, changed[:outcomes], r.Trials[:trials]), unchanged(all[len(changed):], r), rest)
	}
	const leastRow = 12 // A row is at least this long, which bounds how many can fit.
	outcomes, trials := len(changed), len(r.Trials)
	if limit > 0 {
		outcomes, trials = min(outcomes, max(limit/leastRow/trials, 1)), min(trials, limit/leastRow)
	}
	said := write(outcomes, trials)
	for limit > 0 && text.Width(said) > limit && trials > 0 {
		if outcomes > 1 {
			outcomes--
		} else {
			trials--
		}
		said = write(outcomes, trials)
	}
	return said
}

// unchanged sums up the outcomes that were the same with every setting.
func unchanged(flat []chart.Outcome, r *experiment.Result) string {
	const most = 4
	var lasted, others []string
	for _, o := range flat {
		switch v := o.In(r.Trials[0]); {
		case v.Runs == 0:
		case o.Survival && v.Value == 1:
			lasted = append(lasted, r.Species[o.Species].Name)
		case o.IsShareOfRuns():
			others = append(others, o.Name+" "+text.Percent(v.Value))
		default:
			others = append(others, o.Name+" "+v.String())
		}
	}
	var said []string
	if lasted != nil {
		said = append(said, text.List(lasted, most)+" survived every run.")
	}
	if len(others) > most {
		others = append(others[:most-1], sim.Count(len(others)-most+1, "other figure"))
	}
	if others != nil {
		said = append(said, "The same with every setting: "+strings.Join(others, "; ")+".")
	}
	return text.Sentences(said...)
}

// sweepTables gives each outcome a table down the last swept option, for each
// setting of the others.
func sweepTables(r *experiment.Result, outcomes []chart.Outcome, trials []experiment.Trial) string {
	last := len(r.Swept) - 1
	var block []string
	for _, o := range outcomes {
		for rest := trials; len(rest) > 0; {
			n := 1
			for n < len(rest) && slices.Equal(rest[n].Values[:last], rest[0].Values[:last]) {
				n++
			}
			heading := []string{o.Name}
			if text.Width(o.Name) > text.PhoneColumns {
				heading = strings.Split(o.Name, ", ")
			}
			block = append(block, text.Flow(append(heading, text.Assignments(r.Swept[:last], rest[0].Labels)...)...)...)
			block = append(append(block, sweepTable(r.Swept[last], rest[:n], o)...), "")
			rest = rest[n:]
		}
	}
	if block == nil {
		return ""
	}
	about := "By `" + r.Swept[last] + "`, with 95% intervals"
	if slices.ContainsFunc(outcomes, func(o chart.Outcome) bool { return o.Survival }) {
		about += " and the median step at which a species died out"
	}
	return text.Lines(about+":", text.Fence(block[:len(block)-1]))
}

func sweepTable(key string, trials []experiment.Trial, o chart.Outcome) []string {
	if len(key) > len("starve") { // The sentence above the tables has it in full.
		key = ""
	}
	header := []string{key, "mean", "95%"}
	if o.Survival {
		header = []string{key, "alive", "95%", "died"}
	} else if o.Variety {
		header[1] = "runs"
	}
	var rows [][]string
	for _, t := range trials {
		row := []string{t.Labels[len(t.Labels)-1], "-", "-"}
		switch v := o.In(t); {
		case o.Survival:
			s, died := t.Species[o.Species], "-"
			if s.Extinct != experiment.Never {
				died = text.Short(float64(s.Extinct))
			}
			row = append(row[:1], text.Percent(s.Share), interval(s.Low, s.High), died)
		case o.Variety:
			row[1], row[2] = text.Percent(v.Value), interval(v.Low, v.High)
		case v.Runs > 1:
			row[1], row[2] = o.Write(v.Value), "±"+o.Write(v.High-v.Value)
		case v.Runs == 1:
			row[1] = o.Write(v.Value)
		}
		rows = append(rows, row)
	}
	block, _ := text.Table(header, rows)
	return block
}
