package record

import (
	"strings"
	"time"
)

// What a channel keeps of answers, by [KeptAnswer.Size].
const (
	// RoomyKeptBytes is the most with which a round may open, so that no class is cut off halfway.
	RoomyKeptBytes = 4 << 20
	// MaxKeptBytes is the most in all, which still fits in one file.
	MaxKeptBytes = 7 << 20
)

// A KeptAnswer is one person's answer to a host's round, which hosts can read once the round is over.
type KeptAnswer struct {
	Person
	Round uint64    `json:"round"`
	Kind  RoundKind `json:"kind"`
	// Number is its place in the order of arrival. A changed answer gets a new one, so
	// a number always means the words that a host has read under it.
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	Row
}

// A Row is what a kind of round has to say of an answer, in plain text.
type Row struct {
	Question string   `json:"question"`
	Answer   string   `json:"answer"`
	Columns  []Column `json:"columns,omitempty"` // that only some kinds have
}

// A Column is one further cell of a row, under its heading.
type Column struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// KeptAnswers are filed under the [Group] of their round.
var KeptAnswers = PerPerson[KeptAnswer]("kept/")

// Key returns the answer's key in its table.
func (a KeptAnswer) Key() string { return Group(a.Round) + a.ID }

// Size is no less than the answer takes as a line of CSV. That of the zero answer is 0.
func (a KeptAnswer) Size() int {
	if a.Round == 0 {
		return 0
	}
	const numbersAndCommas = 80
	cells := []string{a.ID, a.Name, string(a.Kind), a.Question, a.Answer}
	for _, c := range a.Columns {
		cells = append(cells, c.Value)
	}
	text := strings.Join(cells, ",")
	return len(text) + strings.Count(text, `"`) + numbersAndCommas
}
