package render

import (
	"slices"

	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// listedSteps is the longest run whose every step a board lists.
const listedSteps = 10

// history shows how the populations went during the run.
func (b Board) history(l legend.Legend) string {
	if !b.stepped() || b.Series == nil {
		return ""
	}
	first, _ := slices.BinarySearch(b.Series.Steps, b.Run.From+1)
	if first == len(b.Series.Steps) {
		return ""
	}
	if b.Run.To-b.Run.From <= listedSteps {
		// A few huge numbers may overflow a phone, but many species have sparklines instead.
		if rows, fits := b.stepTable(l, first); fits || len(l) <= 3 {
			return text.Fence(rows)
		}
	}
	return text.Fence(b.sparklines(l, first))
}

// stepTable lists the series from index first on, and reports whether that fits a phone.
func (b Board) stepTable(l legend.Legend, first int) ([]string, bool) {
	header, rows := []string{"step"}, make([][]string, len(b.Series.Steps)-first)
	for i := range rows {
		rows[i] = append(make([]string, 0, 1+len(l)), text.Digits(b.Series.Steps[first+i]))
	}
	for _, e := range l {
		header = append(header, e.Name)
		for i, n := range e.History(b.Series)[first:] {
			rows[i] = append(rows[i], text.Digits(n))
		}
	}
	if out, fits := text.Table(header, rows); fits {
		return out, true
	}
	for i, row := range rows { // The title has the step in full.
		row[0] = "+" + text.Digits(b.Series.Steps[first+i]-b.Run.From)
	}
	return text.Table(header, rows)
}

// sparklines draws each named species from index first of the series on.
func (b Board) sparklines(l legend.Legend, first int) []string {
	var rows []string
	for _, e := range l.Named() {
		i := e.Members[0]
		rows = append(rows, text.Flow(e.Name, "min "+text.Digits(b.Run.Min[i]), "max "+text.Digits(b.Run.Max[i]))...)
		rows = append(rows, sparkline(b.Series.Steps[first:], b.Series.Counts[i][first:], b.Run, i))
	}
	if b.Run.Sampled {
		rows = append(rows, "(not every step was counted)")
	}
	return rows
}

// sparkline gives each bar an equal share of the run's steps, however unevenly
// they were recorded, and the mean of the counts that fall in it.
func sparkline(steps, counts []int64, run *sim.Run, species int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	length := run.To - run.From
	line := make([]rune, min(length, text.PhoneColumns))
	low, span := run.Min[species], float64(max(run.Max[species]-run.Min[species], 1))
	level, i := float64(run.Before[species]-low), 0
	for bar := range line {
		end := run.From + share(length, bar+1, len(line))
		sum, n := 0.0, 0.0
		for ; i < len(steps) && steps[i] <= end; i++ {
			sum, n = sum+float64(counts[i]-low), n+1
		}
		if n > 0 {
			level = sum / n
		}
		line[bar] = bars[min(max(int(level/span*float64(len(bars))), 0), len(bars)-1)]
	}
	return string(line)
}

// share returns total × i / n, without overflow.
func share(total int64, i, n int) int64 {
	return total/int64(n)*int64(i) + total%int64(n)*int64(i)/int64(n)
}
