package command

// Examples lists every example in the table, as a whole command.
func (t *Table) Examples() []string {
	var lines []string
	for _, r := range t.rows {
		for _, example := range r.examples {
			lines = append(lines, r.Name+" "+example)
		}
	}
	return lines
}
