package ecosystem

import (
	"image/color"
	"slices"
	"strings"

	"ecobot/sim"
)

func shapeNames() []string {
	var names []string
	for _, shape := range sim.Shapes() {
		names = append(names, string(shape))
	}
	slices.Sort(names)
	return names
}

func parseShape(text string) (sim.Shape, error) {
	if shape := shapeOfWord(keyOf(text)); shape != "" {
		return shape, nil
	}
	return "", sim.Errorf("There is no shape %s. There are %s.", sim.Quote(text), codeList(shapeNames(), "and"))
}

// lookalikes has, for each silhouette, the other animals that it can stand for.
var lookalikes = map[sim.Shape]string{
	"rabbit":    "hare bunny bunnies",
	"deer":      "elk moose antelope gazelle stag reindeer caribou horse zebra",
	"snail":     "slug whelk periwinkle",
	"mouse":     "mice vole rat shrew lemming hamster squirrel",
	"bug":       "beetle ant aphid insect ladybird ladybug cricket grasshopper locust",
	"fish":      "minnow trout salmon cod herring sardine guppy guppies tuna carp goldfish",
	"sheep":     "lamb goat cow cattle",
	"butterfly": "butterflies bee fly flies",
	"turtle":    "tortoise",
	"bird":      "finch sparrow robin crow pigeon chicken hen duck gull",
	"frog":      "toad",
	"crab":      "lobster shrimp krill",
	"shell":     "limpet clam mussel oyster scallop barnacle",
	"urchin":    "starfish",
	"wolf":      "wolves dog coyote dingo jackal hyena",
	"shark":     "orca whale dolphin pike",
	"hawk":      "eagle falcon kestrel vulture bat",
	"cat":       "lynx lion tiger leopard cheetah puma cougar",
	"snake":     "python viper cobra worm eel",
	"bear":      "panda badger",
	"otter":     "weasel stoat mink ferret seal",
	"person":    "people human villager farmer",
}

// shapeOfWord returns the silhouette of the animal that a word names, or "".
func shapeOfWord(word string) sim.Shape {
	names := func(animal string) bool {
		ending, ok := strings.CutPrefix(word, animal)
		return ok && (ending == "" || ending == "s" || ending == "es")
	}
	for _, shape := range sim.Shapes() {
		if names(string(shape)) || slices.ContainsFunc(strings.Fields(lookalikes[shape]), names) {
			return shape
		}
	}
	return ""
}

// shapeOfName reads a name from its end, since a wolf-spider is a spider.
func shapeOfName(key string) sim.Shape {
	for _, word := range slices.Backward(strings.Split(key, "-")) {
		if shape := shapeOfWord(strings.TrimRight(word, "0123456789")); shape != "" {
			return shape
		}
	}
	return ""
}

// assignShapes gives every animal a silhouette: the one that it chose, or else that of
// its name, the one that it had, or one that suits its diet. It needs their colours.
func (d *description) assignShapes() {
	for i := range d.species {
		switch s := &d.species[i]; {
		case s.isPlant():
			s.shape, s.shapeChosen = "", false
		case !s.shapeChosen && s.shapedAs != s.key:
			if named := shapeOfName(s.key); named != "" {
				s.shape = named
			}
			s.shapedAs = s.key
		}
	}
	for i := range d.species {
		if s := &d.species[i]; s.shape == "" && !s.isPlant() {
			s.shape = d.freeShape(s)
		}
	}
}

// freeShape returns a shape that no species has, or else the one whose wearers' hues
// are farthest from that of s.
func (d *description) freeShape(s *species) (best sim.Shape) {
	choices := sim.GrazerShapes()
	if s.hunts {
		choices = sim.HunterShapes()
	}
	farthest := -1
	for _, shape := range choices {
		nearest := 1 << 30
		for i := range d.species {
			if other := &d.species[i]; other.shape == shape {
				nearest = min(nearest, distance(fullStrength(s.color), fullStrength(other.color)))
			}
		}
		if nearest > farthest {
			best, farthest = shape, nearest
		}
	}
	return best
}

// fullStrength leaves only a colour's hue, since pictures change its lightness to suit the field.
func fullStrength(c color.RGBA) color.RGBA {
	low, high := int(min(c.R, c.G, c.B)), int(max(c.R, c.G, c.B))
	stretch := func(v uint8) uint8 { return uint8(255 * (int(v) - low) / max(high-low, 1)) }
	return color.RGBA{R: stretch(c.R), G: stretch(c.G), B: stretch(c.B), A: 255}
}
