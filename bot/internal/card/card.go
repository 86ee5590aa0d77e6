// Package card describes rounds and their results as data, which chat and the page
// each draw in their own way. Neither knows a kind of round.
//
// Cards are stored, so their fields may be added to but never renamed. In their
// sentences, backticks mark users' text and what to type, as in chat.
package card

import (
	"ecobot/bot/chat"
	"ecobot/render/graph"
)

// A View is what everybody may know of an open round.
type View struct {
	Title   string   `json:"title"` // what is asked
	Choices []Choice `json:"choices,omitempty"`
	// Counted is set if the choices' counts are public. They then go by their numbers, too.
	Counted     bool   `json:"counted,omitempty"`
	Parts       []Part `json:"parts,omitempty"`
	Answered    string `json:"answered"`    // how many have, as a sentence
	Instruction string `json:"instruction"` // how to answer
	// Invitation leads up to the buttons, for somebody whose command the round is in the way of.
	Invitation string        `json:"invitation"`
	Buttons    []chat.Button `json:"buttons,omitempty"` // by which people answer
}

// A Result is how a round came out.
type Result struct {
	Lead  string `json:"lead,omitempty"` // the small print, which chat puts first
	Title string `json:"title"`          // the answer
	Parts []Part `json:"parts,omitempty"`
	// Winner is the text of the view's choice that won, if one did.
	Winner string `json:"winner,omitempty"`
	// Notes say what else happened to the world.
	Notes   []string      `json:"notes,omitempty"`
	Buttons []chat.Button `json:"buttons,omitempty"`
}

// A Part is one thing on a card. Exactly one of its fields is set.
type Part struct {
	Text    string   `json:"text,omitempty"`
	Bars    []Choice `json:"bars,omitempty"`
	Spread  *Spread  `json:"spread,omitempty"`
	Podium  []Place  `json:"podium,omitempty"`  // the few who did best
	Ranking []Place  `json:"ranking,omitempty"` // everybody, since each looks for their own place
	// Graph is left out of an open round in chat, where an edit cannot replace a picture.
	Graph *graph.Graph `json:"graph,omitempty"`
}

// A Choice is one of the answers on offer.
type Choice struct {
	Text  string `json:"text"` // users' text, with no markup
	Count int    `json:"count,omitempty"`
}

// A Spread is a histogram of people's numbers round the true one.
type Spread struct {
	Values []int64 `json:"values"` // at least one, in rising order, so that none can be traced to a person
	Truth  int64   `json:"truth"`
	// Hundredths is set if the numbers are hundredths, so that 62 is written 0.62.
	Hundredths bool `json:"hundredths,omitempty"`
}

// A Place is how one person did.
type Place struct {
	Place  int    `json:"place"`           // from 1, shared by equals
	Name   string `json:"name"`            // users' text, with no markup
	Entry  string `json:"entry,omitempty"` // likewise: what they entered, if it has a name
	Detail string `json:"detail"`          // a few words, such as "guessed 400"
	Note   string `json:"note,omitempty"`  // users' text, such as a design
	Score  int64  `json:"score,omitempty"` // what they are ranked by, if more is better
	Points int    `json:"points,omitempty"`
	// Species is the id of the entry in the channel's world, if it lives there.
	Species *int `json:"species,omitempty"`
}
