package ecosystem

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
)

// This file has the changes by hand that concern genes.

func (w *world) defineRunningGene(name string, settings []sim.Setting) (string, error) {
	d, was := w.clone(), w.geneIndex(keyOf(name))
	g, err := d.defineGene(name, settings)
	if err != nil {
		return "", err
	}
	isNew := was < 0 || w.genes[was].in != g.in
	if err := w.adopt(d); err != nil {
		return "", err
	}
	s := &w.species[g.species]
	if isNew {
		return fmt.Sprintf("Gave %s the gene %s, with `%s`.", s.number(int(w.counts[g.species])), g.name, typed(geneOptions, *g)), nil
	}
	said := fmt.Sprintf("Changed %s to `%s`.", g.name, typed(geneOptions, *g))
	if slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "start" }) {
		said += " `start` does not change the living." + w.adviseMigrants(g)
	}
	return said, nil
}

func (w *world) adviseMigrants(g *gene) string {
	which := ifSet(len(w.species[g.species].genes) > 1, g.key+" ")
	return fmt.Sprintf(" `add %s 20 %sAA` brings in more of A, and `remove %[1]s %[2]saa` takes out those without it.", g.in, which)
}

// A carrier is a genotype that an edit asks for.
type carrier struct {
	locus    int
	genotype sim.Genotype
}

// cutCarriers takes the genotypes out of what an edit is for, as in "moths aa" and
// "moths colour aa wings Aa". It returns the rest, and each genotype by the key of its
// gene, which is "" if it stands alone.
func (w *world) cutCarriers(what string) (thing string, asked []sim.Setting) {
	if _, err := w.findThing(sim.Edit{What: keyOf(what)}); err == nil {
		return keyOf(what), nil // Something may be called "aa".
	}
	var rest []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(what, "=", " ")) {
		if _, ok := sim.ParseGenotype(word); !ok {
			rest = append(rest, word)
		} else if last := len(rest) - 1; last >= 0 && w.geneIndex(rest[last]) >= 0 {
			asked, rest = append(asked, sim.Setting{Key: rest[last], Value: word}), rest[:last]
		} else {
			asked = append(asked, sim.Setting{Value: word})
		}
	}
	if asked == nil || len(rest) == 0 {
		return what, nil
	}
	return strings.Join(rest, " "), asked
}

// findCarriers finds the locus of each genotype that is asked of the thing with that key.
func (w *world) findCarriers(key string, asked []sim.Setting) ([]carrier, error) {
	if asked == nil {
		return nil, nil
	}
	i := w.speciesIndex(key)
	if i < 0 || w.species[i].level == 0 {
		return nil, sim.Errorf("Only animals have genes here, so leave out %s.", sim.Quote(asked[0].Value))
	}
	s := &w.species[i]
	if len(s.genes) == 0 {
		return nil, sim.Errorf("The %s have no gene, so none is %s. Give them one first, as in `gene colour in=%s`.", s.name, asked[0].Value, s.key)
	}
	var keys []string
	for _, j := range s.genes {
		keys = append(keys, w.genes[j].key)
	}
	var carriers []carrier
	for _, a := range asked {
		c := carrier{locus: slices.Index(keys, a.Key)}
		if a.Key == "" && len(keys) == 1 {
			c.locus = 0
		}
		if c.genotype, _ = sim.ParseGenotype(a.Value); c.locus < 0 {
			return nil, sim.Errorf("Say which gene of the %s is %s, as in `%s %[2]s`. They have %[4]s.", s.name, a.Value, keys[0], codeList(keys, "and"))
		}
		if slices.ContainsFunc(carriers, func(other carrier) bool { return other.locus == c.locus }) {
			return nil, sim.Errorf("An animal has one genotype of %s, so give only one.", keys[c.locus])
		}
		carriers = append(carriers, c)
	}
	return carriers, nil
}

func (o *organism) carries(asked []carrier) bool {
	return !slices.ContainsFunc(asked, func(c carrier) bool { return o.genome.At(c.locus) != c.genotype })
}

// withGenotypes words what was asked for, to follow a species' name: " with colour aa".
func (w *world) withGenotypes(s *species, asked []carrier) string {
	var parts []string
	for _, c := range asked {
		parts = append(parts, w.genes[s.genes[c.locus]].name+" "+c.genotype.String())
	}
	return ifSet(parts != nil, " with "+strings.Join(parts, " and "))
}
