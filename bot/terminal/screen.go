package terminal

import (
	"context"
	"crypto/rand"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"

	"ecobot/bot/chat"
)

// mostShown is how many messages' buttons stay within reach of /press.
const mostShown = 500

// A screen prints messages and remembers their buttons. It is the
// [chat.Platform], so results arrive on it at any time.
type screen struct {
	out io.Writer
	// size returns the window's columns and rows. It is nil unless a person is there.
	size func() (width, height int)

	mu         sync.Mutex // guards the rest, and keeps each message in one piece
	files      *folder
	here       chat.ChannelID
	shown      []shown // oldest first
	lastEdit   string
	live       *liveBoard // or nil
	toldOfPlay bool       // the person knows that a world is playing
	err        error      // of the first write that failed
}

// shown is where a message stands, who can see it, and its buttons.
type shown struct {
	id      chat.MessageID
	channel chat.ChannelID
	only    chat.User // zero if it is public
	buttons []chat.Button
}

// Post implements [chat.Platform].
func (s *screen) Post(_ context.Context, channel chat.ChannelID, _ chat.MessageRef, m chat.Message) (chat.MessageRef, error) {
	return s.show(shown{channel: channel}, m, false)
}

// Edit implements [chat.Platform]. Apart from a playing world's board, a screen can
// only print a message again, which is too much for every vote.
func (s *screen) Edit(_ context.Context, channel chat.ChannelID, ref chat.MessageRef, m chat.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := shown{id: chat.MessageID(ref), channel: channel}
	switch {
	case strings.HasPrefix(string(ref), framePrefix):
		s.editFrame(at, m)
		return s.err
	case m.Interim:
		return nil
	}
	at = s.place(at, m.Buttons)
	m.Text = "(edited)\n" + m.Text
	if text := s.layOut(at, m); text != s.lastEdit { // a ballot may have been shown several times
		s.lastEdit = text
		s.write(text)
	}
	return s.err
}

// show prints a new message, or one that takes the place of at.id. A playing world's
// board becomes the live one if it was asked for, or if it replaces the live one.
func (s *screen) show(at shown, m chat.Message, asked bool) (chat.MessageRef, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.Tracked {
		s.lastEdit = ""
	}
	if m.Frame {
		at.id = chat.MessageID(framePrefix + rand.Text())
	}
	at = s.place(at, m.Buttons)
	if m.Frame && s.size != nil && at.channel == s.here && (asked || s.live != nil && s.live.id != "") {
		s.startWatching(at.id, m.Text)
	} else {
		s.write(s.layOut(at, m))
	}
	return chat.MessageRef(at.id), s.err
}

// place makes a message the newest, with these buttons.
func (s *screen) place(at shown, buttons []chat.Button) shown {
	if at.id == "" {
		at.id = chat.MessageID(rand.Text())
	} else if i := slices.IndexFunc(s.shown, func(old shown) bool { return old.id == at.id }); i >= 0 {
		at.only = s.shown[i].only
		s.shown = slices.Delete(s.shown, i, i+1)
	}
	if at.buttons = buttons; len(at.buttons) > 0 {
		s.shown = append(s.shown[max(0, len(s.shown)+1-mostShown):], at)
	}
	return at
}

func (s *screen) layOut(at shown, m chat.Message) string {
	var lines, buttons []string
	if at.channel != s.here {
		lines = append(lines, "(in #"+string(at.channel)+")")
	}
	if at.only.ID != "" {
		lines = append(lines, "(only "+at.only.Name+" can see this)")
	}
	lines = append(lines, strings.TrimRight(m.Text, "\n"))
	for _, f := range m.Files {
		if path, err := s.files.save(f); err != nil {
			lines = append(lines, "Could not save "+f.Name+" ("+err.Error()+"). Start eco with `--files` and a folder that you can write to.")
		} else {
			lines = append(lines, "Saved "+path)
		}
	}
	for _, b := range m.Buttons {
		buttons = append(buttons, "["+b.Label+"]")
	}
	if len(buttons) > 0 {
		lines = append(lines, strings.Join(buttons, " "))
	}
	if at.channel == s.here && s.live == nil && slices.Contains(buttons, "[Step]") {
		lines = append(lines, "Press Enter to step.")
	}
	return strings.Join(lines, "\n")
}

// write prints a paragraph, above any live board.
func (s *screen) write(text string) {
	s.eraseLiveBoard()
	s.emit(printable(text) + "\n\n")
	s.drawLiveBoard()
}

// printable keeps text from a file or a name from moving the cursor, retitling the
// window or turning a line round.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// print says something on the terminal's own account.
func (s *screen) print(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(text)
}

// hint is print for what would only clutter a script's output.
func (s *screen) hint(text string) {
	if s.size != nil {
		s.print(text)
	}
}

func (s *screen) moveTo(channel chat.ChannelID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.here, s.toldOfPlay = channel, s.toldOfPlay && channel == s.here
}

func (s *screen) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// findButton returns the newest button that the user can see here whose label
// is label or, failing that, starts with it.
func (s *screen) findButton(user chat.UserID, label string) (chat.MessageID, chat.ButtonID, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, matches := range []func(string, string) bool{strings.EqualFold, strings.HasPrefix} {
		for _, m := range slices.Backward(s.shown) {
			if m.channel != s.here || m.only.ID != "" && m.only.ID != user {
				continue
			}
			for _, b := range m.buttons {
				if matches(strings.ToLower(b.Label), strings.ToLower(label)) {
					return m.id, b.ID, true
				}
			}
		}
	}
	return "", "", false
}

// A responder answers one request on the screen.
type responder struct {
	screen   *screen
	channel  chat.ChannelID
	user     chat.User
	pressed  chat.MessageID
	answered bool
	form     *openForm
}

// Reply implements [chat.Responder].
func (r *responder) Reply(_ context.Context, m chat.Message) (chat.MessageRef, error) {
	r.answered = true
	at := shown{channel: r.channel}
	if m.Private {
		at.only = r.user
	}
	return r.screen.show(at, m, true)
}

// Update implements [chat.Responder].
func (r *responder) Update(_ context.Context, m chat.Message) error {
	r.answered = true
	_, err := r.screen.show(shown{id: r.pressed, channel: r.channel}, m, true)
	return err
}
