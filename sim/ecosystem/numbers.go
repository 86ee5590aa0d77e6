package ecosystem

// These numbers were tuned together, and the laws, the scenarios' claims and the
// arena's balance all rest on them. docs/ecosystem.md says how to measure those
// again. The unit of energy is a hundredth of what the usual sun gives one plant
// in one step.
const (
	seasonSwing = 60 // the percentage by which midsummer is brighter, and midwinter darker

	plantFull    = 2200 // A plant holds no more.
	plantRipe    = 300  // A plant with no more than this sheds no seed.
	plantSeeding = 1900 // A plant with this much more sheds one in every step.
	plantEdible  = 750  // A plant with less is too small to graze.
	plantStub    = 170  // what a grazed plant keeps, if it lives
	plantSeed    = 80   // what a seedling takes from its parent
	plantUpkeep  = 10
	rootsUpkeep  = 25 // more upkeep, for roots that always survive grazing

	// These are for an animal of size 1. They grow in proportion to its size.
	grazerFull   = 2500
	omnivoreFull = 4000
	hunterFull   = 6000

	breedAbove   = 66  // the percentage of a full store that an animal needs to breed
	grazerBirth  = 120 // the chance in a thousand that it then does so in a step
	hunterBirth  = 35
	shortestLife = 60
	longestLife  = 400

	baseUpkeep  = 49
	sizeUpkeep  = 15 // for each unit of size
	speedUpkeep = 10 // times the square of the speed
	sightUpkeep = 3  // for each cell of sight

	// These are the percentages of a meal's energy that the eater gets.
	plantYield    = 36
	meatYield     = 70
	omnivoreYield = 56 // An omnivore gets this percentage of either yield.

	catchChance   = 400 // in a thousand, for a prey like the hunter that matches the ground
	contrastBonus = 120 // the percentage that is added for a black prey on white ground
	speedEdge     = 200 // The smaller this is, the more the faster of the two gains.
	alarmRange    = 3
	wariness      = 130 // A second hunter within alarmRange makes a catch this percentage harder.
	digestion     = 3   // the steps that a hunter rests after a kill

	mateRange = maxSight // how far an animal with `mates=near` goes for a mate

	releaseEnergy = 36000 // what every member's design brings into the world
)
