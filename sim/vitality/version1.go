package vitality

import "ecobot/sim/internal/grid"

// version1 is the order in which that version stored its values. Stores and
// world files still hold them so, and this list must therefore never change.
var version1 = grid.Layout{
	Options: []string{
		"rows", "cols", "wall-start",

		"plant-start", "plant-start-health", "plant-upkeep", "plant-gain-chance",
		"plant-gain", "plant-loss-chance", "plant-loss", "plant-breed-above",
		"plant-breed-chance", "plant-breed-cost", "plant-birth-health", "plant-move-above",
		"plant-move-chance", "plant-move-cost",

		"animal-start", "animal-start-health", "animal-upkeep", "animal-breed-above",
		"animal-breed-chance", "animal-breed-cost", "animal-birth-health", "animal-move-above",
		"animal-move-chance", "animal-move-cost", "animal-eat-chance", "animal-bite",
		"animal-sow-chance", "animal-seedling-health",

		"carnivore-start", "carnivore-start-health", "carnivore-upkeep", "carnivore-breed-above",
		"carnivore-breed-chance", "carnivore-breed-cost", "carnivore-birth-health", "carnivore-animal-chance",
		"carnivore-move-above", "carnivore-move-chance", "carnivore-move-cost", "carnivore-eat-chance",
		"carnivore-bite", "carnivore-kill-chance", "carnivore-sow-chance", "carnivore-seedling-health",
	},
	Events:  []string{"born", "sown", "eaten", "withered"},
	Species: []string{"plants", "animals", "carnivores"},
}
