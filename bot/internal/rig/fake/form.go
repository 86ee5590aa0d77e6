package fake

import (
	"cmp"
	"fmt"
)

// A Form is a modal that the bot has opened for one person.
type Form struct {
	Title  string
	Fields []Field
}

// A Field is one input of a form.
type Field struct {
	ID, Label, Value string
	Optional, File   bool
}

// An Answer is what somebody puts in a field. The zero Answer leaves it as it is.
type Answer struct {
	Text string
	File *File
}

// FormMark starts the text of a form in the [Log].
const FormMark = "(form)"

// Shown returns the form as it appears in the [Log]: its title, then its labels.
func (f Form) Shown(channel, user string) Message {
	m := Message{Channel: channel, Only: user, Form: &f, Text: FormMark + " " + f.Title}
	for _, field := range f.Fields {
		m.Text += "\n" + field.Label
		if field.Value != "" {
			m.Text += " [" + field.Value + "]"
		}
	}
	return m
}

// Filled returns what the fields hold once they have been given answers, or the
// reason why a client would not submit them.
func (f Form) Filled(answers []Answer) ([]Answer, error) {
	if len(answers) != len(f.Fields) {
		return nil, fmt.Errorf("the form %q has %d fields, and got %d answers", f.Title, len(f.Fields), len(answers))
	}
	var filled []Answer
	for i, field := range f.Fields {
		a := Answer{cmp.Or(answers[i].Text, field.Value), answers[i].File}
		switch {
		case field.File && a.Text != "", !field.File && a.File != nil:
			return nil, fmt.Errorf("the field %q cannot take that kind of answer", field.Label)
		case !field.Optional && a == Answer{}:
			return nil, fmt.Errorf("the field %q is required", field.Label)
		}
		filled = append(filled, a)
	}
	return filled, nil
}
