package record

import (
	"time"

	"ecobot/bot/chat"
)

// A Post is one of the bot's public messages, in a channel that has no chat service to keep it.
type Post struct {
	Number  uint64        `json:"number"`
	At      time.Time     `json:"at"`
	Asker   string        `json:"asker,omitempty"` // the name of whoever it answers
	Text    string        `json:"text"`
	Buttons []chat.Button `json:"buttons,omitempty"`
	Files   []PostFile    `json:"files,omitempty"`

	Deadline time.Time `json:"deadline,omitzero"`
}

// A PostFile describes an attachment, whose bytes are in [PostFiles].
type PostFile struct {
	Key  string `json:"key"`
	Name string `json:"name"`
	Alt  string `json:"alt,omitempty"`
	Size int    `json:"size"`
}

var (
	// Posts are filed by their [Number].
	Posts = Expendable[Post]("post/")
	// PostFiles are filed by their [PostFile.Key].
	PostFiles = Expendable[[]byte]("post-file/")
)
