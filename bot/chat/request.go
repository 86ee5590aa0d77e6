package chat

import (
	"context"
	"time"
)

// Via is the way that a request came in.
type Via uint8

// The ways in.
const (
	Slash   Via = iota // a slash command, or a line in the terminal
	Mention            // a message to the bot, by mention or in a direct message
	Drop               // files in a message that says nothing to the bot
	Press              // a button
	Submit             // a form that has been filled in
)

// A Request is one thing that somebody did. The bot calls its functions only
// when it needs them, as they may cost a call to the platform; any may be nil.
type Request struct {
	ID      RequestID // the same for a redelivery, which is answered only once
	Channel ChannelID
	Direct  bool // the channel is the user's direct messages
	User    User
	Via     Via
	// Server names the Discord server or Slack workspace, or is "". Slow work is
	// shared fairly between servers.
	Server string
	// Sent is when the platform says that it happened, or zero. Requests may reach
	// the bot out of order, and of a person's votes it counts the one sent last.
	Sent time.Time

	Text    string    // as typed, without "/eco" or the mention
	Files   []Upload  // attached to it
	Button  ButtonID  // of a Press, or the form's id of a Submit
	Fields  []string  // of a Submit, in the form's order; a file field's is "", and its file is in Files
	Message MessageID // that the pressed button is on

	Responder Responder
	// FileAdvice, unless it is "", takes the place of the platform's [Limits.FileAdvice].
	FileAdvice string
	// PublicOnly is set if the Responder cannot keep a reply private.
	PublicOnly bool

	// IsHost says whether the platform makes the user a host of the channel. After
	// an error they count as a member, and a refusal says that it is not certain.
	IsHost func(context.Context) (bool, error)
	// LookUpName returns a better name than User.Name, or "".
	LookUpName func(context.Context) string
	// LookUpZone returns the user's time zone as [time.LoadLocation] names it, or "".
	LookUpZone func(context.Context) string
	// FindUser returns whom a word of Text, such as a mention, names.
	FindUser func(ctx context.Context, word string) (User, bool)
	// Reach says for how long [Platform.Post] will work near a reply to this
	// request, and what would lift that limit. Zero means for ever.
	Reach func(context.Context) (limit time.Duration, advice string)
}

// A User is a person. Name is users' text, and may be empty.
type User struct {
	ID   UserID
	Name string
}

// An Upload is a file that has not been downloaded yet.
type Upload struct {
	Name      string
	MediaType string // as the platform states it, or ""
	Size      int64  // likewise, or 0
	// Read fetches the file, or its first limit+1 bytes. Where the cause is one
	// that the user can act on, the error is a sim.UserError.
	Read func(ctx context.Context, limit int64) ([]byte, error)
}

// A Responder answers one request. The bot calls its methods one at a time, in
// any order, at most three times for each file or else in all, and not at all
// for a request that it ignores. An adapter whose platform wants an answer in
// time sees to that itself.
type Responder interface {
	// Reply sends a new message. The ref may be "" unless m.Tracked is set.
	Reply(ctx context.Context, m Message) (MessageRef, error)
	// Update replaces the message whose button was pressed, files and all.
	Update(ctx context.Context, m Message) error
}
