package bottest

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/render"
)

// DoLab takes a student's part in a lab that deals them something, going only by what they are sent.
func (s *School) DoLab(student string, dice *rand.Rand) {
	s.t.Helper()
	switch dealt := s.Say(student, "lab mine").Privately(); {
	case strings.Contains(dealt.Text, "your square"):
		s.Say(student, fmt.Sprint("answer ", strings.Count(strings.Split(dealt.Text, "```")[1], "X"))).Privately("You counted")
	case strings.Contains(dealt.Text, "answer catch"):
		s.Say(student, "answer catch").Privately("You caught")
	case strings.Contains(dealt.Text, "Lincoln"):
		n := s.Figures(dealt.Text, "You caught # …, and # had a mark. The class marked #.")
		s.Say(student, fmt.Sprint("answer ", n[2]*n[0]/max(n[1], 1))).Lacks("Check").Privately("Your estimate")
	case dealt.Files != nil: // They take what stands out most, as an eye that is up to a tenth out would judge it.
		seen := s.Contrasts(dealt.Files[0])
		squares := slices.Sorted(maps.Keys(seen))
		for _, square := range squares {
			seen[square] *= 0.9 + 0.2*dice.Float64()
		}
		s.Say(student, "answer "+slices.MaxFunc(squares, func(a, b string) int { return cmp.Compare(seen[a], seen[b]) }))
	}
}

// Contrasts says by how much the middle of each square of a picture differs from its ground.
func (s *School) Contrasts(f chat.File) map[string]float64 {
	img, err := png.Decode(bytes.NewReader(f.Data))
	if err != nil {
		s.t.Fatal(err)
	}
	light := func(p image.Point) float64 { return float64(color.GrayModel.Convert(img.At(p.X, p.Y)).(color.Gray).Y) }
	box, side, seen := f.Grid.Box, f.Grid.Box.Dx()/f.Grid.Cols, map[string]float64{}
	for row := range f.Grid.Rows {
		for col := range f.Grid.Cols {
			middle := box.Min.Add(image.Pt(col*side+side/2, row*side+side/2))
			seen[render.SquareName(row, col)] = math.Abs(light(middle) - light(box.Min))
		}
	}
	return seen
}

// Figures returns the whole numbers that stand for each # in a phrase of a text, where … stands for anything.
func (s *School) Figures(text, phrase string) (all []float64) {
	s.t.Helper()
	m := regexp.MustCompile(strings.NewReplacer("#", `([\d,]*\d)`, "…", ".*?").Replace(regexp.QuoteMeta(phrase))).FindStringSubmatch(text)
	if m == nil {
		s.t.Fatalf("no %q in:\n%s", phrase, text)
	}
	for _, digits := range m[1:] {
		n, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
		all = append(all, n)
	}
	return all
}
