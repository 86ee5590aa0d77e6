// Package ecosystem is the world whose species its users describe: any food web,
// with inherited traits, genes, disease and seasons. docs/ecosystem.md and docs/genes.md
// are its manual.
//
// A [description] is what a file says, and a [world] is a description being
// played out on a [board]. The rules of a step are in plants.go, animals.go,
// heredity.go and disease.go, and the numbers that they use are in numbers.go.
//
// It imports only sim and sim/internal.
package ecosystem

import "ecobot/sim"

// Kind returns the ecosystem world's kind. Its worlds are [sim.Designable] and
// [sim.Measured].
func Kind() *sim.Kind { return kind }

const kindName = "ecosystem"

var kind = &sim.Kind{
	Name:       kindName,
	Title:      "Ecosystem",
	Help:       "any food web that you describe, with evolution and disease",
	Options:    worldOptions.Options(),
	Things:     []string{"grass", "rabbits", "foxes", wallsName},
	Random:     true,
	Designable: true,
	New:        newWorld,
	Decode:     decode,
	Ideas:      ideas,
	Rescale:    rescale,
	Read:       read,
	Examples: []string{
		"species hawks eats=rabbits speed=2", "species mange infects=foxes spread=30% lasts=20 kills=10% immune=0",
		"experiment set sun=50 steps=200", "new ecosystem scenario=moths", "set ground=90",
	},
	Exports: []sim.Export{{
		Name:  "description",
		File:  "ecosystem.txt",
		About: "The world's species and rules. Edit the file and drop it here to start a world from it.",
		Write: writeDescription,
	}, {
		Name:  "animals",
		File:  "animals.csv",
		About: "A row for each animal, with its place, age, traits and genotypes.",
		Write: writeAnimals,
	}},
}

func newWorld(settings []sim.Setting, l sim.Limits) (sim.World, error) {
	d, err := startingDescription(settings, defaultScenario)
	if err != nil {
		return nil, err
	}
	return d.start(settings, l)
}
