// Package terminal is the adapter that needs no token: it reads chat commands a
// line at a time, from a person or a pipe, and prints the replies as chat would
// show them. Its own commands (/as, /in, /upload, /press, /wait) stand in for
// what people do on a platform, so one keyboard can play a whole class.
//
// Of this module it imports only bot and sim. It opens no socket.
package terminal

import (
	"context"
	"errors"
	"io"
	"strings"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/sim"
)

// Config says where a conversation takes place.
type Config struct {
	// In and Out get line editing and history if both are a terminal.
	In  io.Reader
	Out io.Writer
	// Files is the folder for attachments, made when the first one comes.
	Files string
}

const (
	fence = "```"
	// mostInput bounds one command. It is above the bot's limit on a file, so
	// that the bot is the one to explain that limit.
	mostInput = 16 << 20

	greeting = "This is eco. Start with `new predator`, or type `help`. Ctrl-D leaves."
)

// Run holds a conversation with the bot until the input or the context ends. A
// round or a play that is still going then stays in the store. Run may leave a goroutine
// behind that is blocked reading In.
func Run(ctx context.Context, b *bot.Bot, cfg Config) error {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	s := &session{user: firstUser, room: firstRoom}
	in, err := openInput(ctx, cfg, s.complete)
	if err != nil {
		return err
	}
	defer in.close()
	return s.converse(ctx, b, in, cfg.Files)
}

func (s *session) converse(ctx context.Context, b *bot.Bot, in input, files string) error {
	s.screen = &screen{out: in, files: newFolder(files), here: s.channel()}
	if k, ok := in.(*keyboard); ok {
		s.screen.size = k.windowSize
	}
	s.screen.hint(greeting)
	s.port = b.Attach("terminal", chat.Limits{
		Text:       2000, // as on Discord, so that a lesson tried here looks the same there
		File:       8 << 20,
		FileAdvice: "Send a file with `/upload FILE`, followed by the command.",
	}, s.screen)
	defer s.port.Close()

	for ctx.Err() == nil && !s.leaving && s.screen.failure() == nil {
		command, err := readCommand(in, s.prompt())
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			break
		}
		if err != nil {
			return err
		}
		in.interruptibly(ctx, func(ctx context.Context) { s.obey(ctx, command) })
		if s.form != nil {
			if err := s.fill(ctx, in); err != nil {
				return err
			}
		}
		s.watch(ctx, in)
	}
	return s.screen.failure()
}

// An input is where lines come from, and the screen that goes with it.
type input interface {
	io.Writer
	// readLine returns io.EOF at the end of the input or of its context.
	readLine(prompt string) (line string, pasted bool, err error)
	// readKey waits for a key, until stop is closed or the input ends.
	readKey(stop <-chan struct{}) (key byte, pressed bool)
	// interruptibly calls work with a context that Ctrl-C ends.
	interruptibly(ctx context.Context, work func(context.Context))
	person() bool
	close()
}

// readCommand reads one line or, if that opens a code fence, all up to its end.
func readCommand(in input, prompt string) (string, error) {
	var command strings.Builder
	for fences := 0; ; {
		line, pasted, err := in.readLine(prompt)
		if fences > 0 && errors.Is(err, io.EOF) && !in.person() {
			return "", sim.Errorf("The input ended inside a code fence, so its last command was not run. End it with a line of three backticks.")
		}
		if err != nil {
			return "", err
		}
		if fences == 0 && pasted && strings.TrimSpace(line) == "" {
			continue // a gap in a pasted worksheet is not a press of Enter
		}
		if command.Len()+len(line) > mostInput {
			return "", errTooLong
		}
		command.WriteString(line + "\n")
		if fences += strings.Count(line, fence); fences%2 == 0 {
			return strings.TrimSpace(command.String()), nil
		}
		prompt = "| "
	}
}

var errTooLong = sim.Errorf("A command is longer than %d MiB, which is the limit.", mostInput>>20)
