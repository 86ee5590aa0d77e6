package sim

import "slices"

// A Shape names the silhouette that an animal is drawn as, such as "rabbit".
type Shape string

// GrazerShapes lists the silhouettes that suit an eater of plants, the plainest first.
func GrazerShapes() []Shape {
	return []Shape{"rabbit", "deer", "snail", "mouse", "bug", "fish", "sheep", "butterfly", "turtle", "bird", "frog", "moth", "crab", "shell", "urchin"}
}

// HunterShapes lists the silhouettes that suit an eater of animals, the plainest first.
func HunterShapes() []Shape {
	return []Shape{"fox", "owl", "wolf", "shark", "hawk", "cat", "snake", "bear", "spider", "otter"}
}

// Shapes lists every silhouette. A person's is only for a species that asks for it, or is named so.
func Shapes() []Shape { return slices.Concat(GrazerShapes(), HunterShapes(), []Shape{"person"}) }
