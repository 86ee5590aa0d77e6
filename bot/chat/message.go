package chat

import (
	"image"
	"time"
)

// A Message is something that the bot says. Its text is never empty and keeps
// within [Limits]. Code spans and code fences are its only markup: the adapter
// sees that nothing else in it is live, and that it pings nobody.
type Message struct {
	Text    string
	Buttons []Button // at most 25
	Files   []File
	// Deadline, unless zero, is when the round that the text shows will close. The
	// text gives it in one zone; an adapter that can adds it in each reader's own time.
	Deadline time.Time
	// Link, unless empty, is an address of the bot's own that is a line of the text.
	// An adapter makes that line a live link, and no other.
	Link string

	Private bool // for the one who asked alone
	Tracked bool // the bot will edit it, or post near it
	Interim bool // an edit that a later one will replace, so it may be dropped
	Stored  bool // a reply to a request that has changed something
	Frame   bool // the board of a world that is playing, which edits will redraw
}

// A Button has a label of at most 75 code points.
type Button struct {
	Label string   `json:"label"`
	ID    ButtonID `json:"id"`
	// Hosts is set if only a host has a use for it, so that a page need not show it to others.
	Hosts bool `json:"hosts,omitempty"`
}

// A File is an attachment. If it cannot be sent, the adapter still sends the
// text, and says why the file is missing.
type File struct {
	Name string
	Alt  string // describes a picture; "" for any other file
	Data []byte
	Grid *Grid // nil unless the picture's squares are answers
}

// A Grid is the squares of a picture, whose columns are lettered from A and whose rows are
// numbered from 1. An adapter may take a tap on square B3 for the command `answer B3`.
type Grid struct {
	Rows, Cols int
	Box        image.Rectangle // that they fill evenly, in the picture's pixels
}
