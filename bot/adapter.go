package bot

import "ecobot/bot/internal/chat"

// The types that adapters and the bot exchange are defined in bot/internal/chat,
// so that the bot's own packages can use them too. Their fields are documented there.
type (
	// A ChannelID names a place with a world of its own.
	ChannelID = chat.ChannelID
	// A UserID names a person, in every channel of their platform.
	UserID = chat.UserID
	// A RequestID is unique in its channel.
	RequestID = chat.RequestID
	// A MessageID is unique in its channel.
	MessageID = chat.MessageID
	// A ButtonID is handed back unread when its button is pressed.
	ButtonID = chat.ButtonID
	// A MessageRef is whatever an adapter needs to edit a message later.
	MessageRef = chat.MessageRef

	// A Platform delivers what the bot says unasked.
	Platform = chat.Platform
	// Limits are what an adapter states about its platform.
	Limits = chat.Limits

	// A Request is one thing that somebody did.
	Request = chat.Request
	// Via is the way that a request came in.
	Via = chat.Via
	// A User is a person.
	User = chat.User
	// An Upload is a file that has not been downloaded yet.
	Upload = chat.Upload
	// A Responder answers one request.
	Responder = chat.Responder
	// A FormOpener is a [Responder] that can also answer a press with a form.
	FormOpener = chat.FormOpener

	// A Message is something that the bot says.
	Message = chat.Message
	// A Button is a button under a message.
	Button = chat.Button
	// A File is an attachment.
	File = chat.File
	// A Form asks one person a few things, privately.
	Form = chat.Form
	// A Field is one line of a form.
	Field = chat.Field

	// A Command is what an adapter needs to know to register one.
	Command = chat.Command
	// A Completion is one thing that the text after a command could become.
	Completion = chat.Completion

	// An Event sums up one request, for metrics.
	Event = chat.Event
	// Outcome says how a request ended.
	Outcome = chat.Outcome
)

// The outcomes.
const (
	OK      = chat.OK
	Refused = chat.Refused // the user's error
	Failed  = chat.Failed  // ours
)

// The ways in.
const (
	Slash   = chat.Slash   // a slash command, or a line in the terminal
	Mention = chat.Mention // a message to the bot, by mention or in a direct message
	Drop    = chat.Drop    // files in a message that says nothing to the bot
	Press   = chat.Press   // a button
	Submit  = chat.Submit  // a form that has been filled in
)

// ErrUndeliverable is wrapped by a [Platform]'s error when trying again cannot
// help: the message or channel is gone, or the bot has no access.
var ErrUndeliverable = chat.ErrUndeliverable

// A Finding is one result of checking a platform's set-up.
type Finding struct {
	What string // what was checked, and how it stands
	Fix  string // where to click, or "" if all is well
}
