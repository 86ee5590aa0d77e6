// Package e2e holds the tests that use the whole product: lessons played through
// every adapter, the process killed at random, and the load benchmark. It has no
// code of its own, and its tests may import anything.
//
// # Transcripts
//
// A lesson is a txtar file in testdata: a conversation in the terminal's
// language, then the files that it uploads. Each is played in the terminal, through
// the real Discord and Slack libraries against fakes, and over HTTP as browsers would.
// The clock is simulated, so a /wait of up to an hour costs nothing.
//
//	# a comment
//	> step 5                   what somebody types; `you` is the host
//	. more                     a further line of it
//	Predator world · step 5    text that one message must hold, in this order
//	born …, eaten              … stands for anything within a line
//	[Step] [Step 5]            its buttons
//	! died out                 text that it must not hold
//	+                          what follows is another message
//	(only ann can see this)    it is private; without this it must be public
//	Saved chart.png            a file comes too, and can be uploaded later
//	(form) Title               it is a form; its labels may follow
//	discord: text              a line for some adapters only
//
// A message that the transcript does not expect fails it, unless it is an edit or a form.
// Beside the terminal's own commands there is /restart. A command that starts
// with @eco is sent as a mention, and any other as a slash command.
//
// The further lines of a /press fill in the form that it opens, one for each field.
// A dot alone leaves a field as it is, and a field for a file takes the file's name.
//
//	> /press Design
//	. Fluffles
//	.
//
// Run with -v to read the conversations in full.
//
// # The binary
//
// Some tests run eco itself. They build it, unless ECO_BINARY gives its path.
package e2e
