package card

// Rank gives a place, from 1, to each of some answers that are in order of merit.
// Those that tie share the higher place.
func Rank(answers int, tiesWithPrevious func(i int) bool) []int {
	ranks := make([]int, answers)
	for i := range ranks {
		if ranks[i] = i + 1; i > 0 && tiesWithPrevious(i) {
			ranks[i] = ranks[i-1]
		}
	}
	return ranks
}
