package chart

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// A Tier is one level of the energy pyramid.
type Tier struct {
	Name   string
	Intake int64 // all that its species have had from their food or the sun
}

// Tiers sums a world's species by level, from the plants up. It returns nil unless there
// are two levels to compare and the lowest has taken something in.
func Tiers(st sim.Status) []Tier {
	names := sim.Tiers()
	var tiers []Tier
	for _, s := range st.Species {
		level := min(s.Level, len(names)-1)
		for len(tiers) <= level {
			tiers = append(tiers, Tier{Name: names[len(tiers)]})
		}
		tiers[level].Intake += s.Intake
	}
	if len(tiers) < 2 || tiers[0].Intake == 0 {
		return nil
	}
	return tiers
}

// DescribeTiers says what share of the plants' energy has reached each level.
func DescribeTiers(tiers []Tier) string {
	var shares []string
	for _, t := range tiers[1:] {
		shares = append(shares, share(t.Intake, tiers[0].Intake)+" to the "+t.Name)
	}
	return "Of the energy that plants took from the sun, the food web has passed " + text.List(shares, len(shares)) + "."
}

// share writes a percentage to two figures, since the top of a pyramid has far less than 1%.
func share(part, whole int64) string {
	percent := 100 * float64(part) / float64(whole)
	if percent >= 9.95 {
		return text.Whole(percent) + "%"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(percent, 'g', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
}

// Pyramid draws each level's energy as a bar whose width is in proportion to it.
func Pyramid(f *plot.Figure, tiers []Tier) (alt string) {
	const labelWidth = 112
	f.Gap(8)
	f.Line("Energy pyramid", canvas.KeySize+1, canvas.Black)
	most := slices.MaxFunc(tiers, func(a, b Tier) int { return cmp.Compare(a.Intake, b.Intake) }).Intake
	for i, t := range slices.Backward(tiers) {
		band := f.Band(f.Px(32))
		label := image.Rect(band.Min.X, band.Min.Y, band.Min.X+f.Px(labelWidth), band.Min.Y+band.Dy()/2)
		f.Write(label, strings.ToUpper(t.Name[:1])+t.Name[1:], canvas.NoteSize+1, canvas.Black)
		f.Write(label.Add(image.Pt(0, label.Dy()-f.Px(2))), text.Short(float64(t.Intake))+" · "+share(t.Intake, tiers[0].Intake), canvas.NoteSize, canvas.Grey)
		band.Min.X = label.Max.X
		half := int(float64(band.Dx()/2) * float64(t.Intake) / float64(most))
		if t.Intake > 0 {
			half = max(half, 1)
		}
		middle := (band.Min.X + band.Max.X) / 2
		ink := canvas.Vermilion
		switch i {
		case 0:
			ink = canvas.Green
		case 1:
			ink = canvas.Blue
		}
		f.Fill(image.Rect(middle-half, band.Min.Y+f.Px(1), middle+half, band.Max.Y), ink)
	}
	f.Gap(3)
	f.Note("All the energy that each level has taken in so far, to scale.")
	return " " + DescribeTiers(tiers)
}
