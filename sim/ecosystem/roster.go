package ecosystem

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"

	"ecobot/sim"
)

// writeAnimals writes CSV with a row for each animal, a species at a time. A genotype
// comes with its number of copies of A, since spreadsheets' COUNTIF and pivot tables
// take AA, Aa and aa for the same word.
func writeAnimals(ctx context.Context, to io.Writer, of sim.World) error {
	w, ok := of.(*world)
	if !ok {
		return fmt.Errorf("listing the animals of a %T, which is no ecosystem", of)
	}
	row := slices.Concat([]string{"species", "row", "col", "age", "energy"}, traitNames(), []string{"disease"})
	for _, g := range w.genes {
		row = append(row, g.key+"_genotype", g.key+"_copies_of_A")
	}
	out := csv.NewWriter(to)
	if err := out.Write(row); err != nil {
		return err
	}
	places := w.living(&w.animals, w.scratch)
	slices.SortStableFunc(places, func(a, b place) int { return int(w.animals.contents[a]) - int(w.animals.contents[b]) })
	for _, at := range places {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := out.Write(w.appendAnimal(row[:0], at)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (w *world) appendAnimal(fields []string, at place) []string {
	species, o := indexOf(w.animals.contents[at]), &w.animals.organisms[at]
	row, col := w.position(at)
	age := ifSet(o.lifespan != 0, strconv.Itoa(int(o.lifespan)-int(o.life)))
	fields = append(fields, w.species[species].key, strconv.Itoa(row), strconv.Itoa(col), age, strconv.Itoa(int(o.energy)))
	for _, value := range o.traits {
		fields = append(fields, formatTrait(int(value)))
	}
	if o.illness == 0 {
		fields = append(fields, "")
	} else {
		fields = append(fields, w.diseases[o.illness-1].key)
	}
	for i := range w.genes {
		if g := &w.genes[i]; g.species == species {
			genotype := o.genome.At(g.locus)
			fields = append(fields, genotype.String(), strconv.Itoa(int(sim.NoA-genotype)))
		} else {
			fields = append(fields, "", "")
		}
	}
	return fields
}
