package terminal

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"ecobot/bot/chat"
)

// framePrefix starts the id of a playing world's board, so that it is still known
// for one after a restart.
const framePrefix = "frame-"

const watchHint = "Press any key to pause, or Tab to type while it plays."

// A liveBoard is a playing world's board at the foot of a person's screen. Each frame
// is drawn over the last, and other messages are printed above it.
type liveBoard struct {
	id      chat.MessageID
	text    string        // of the latest frame
	rows    int           // that it takes up, or 0 while it is not drawn
	retired chan struct{} // closed when its play has ended
}

// watch takes the place of the prompt while there is a live board.
func (s *session) watch(ctx context.Context, in input) {
	retired := s.screen.watching()
	if retired == nil {
		return
	}
	key, pressed := in.readKey(retired)
	pause := pressed && key != '\t'
	if s.screen.stopWatching(pressed && !pause); pause {
		s.say(ctx, "pause")
	}
}

// watching returns the live board's retired channel, or nil if there is no such board.
func (s *screen) watching() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live == nil {
		return nil
	}
	return s.live.retired
}

// stopWatching takes the live board off the screen. If the world plays on, it says so.
func (s *screen) stopWatching(playsOn bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eraseLiveBoard()
	if s.live = nil; playsOn {
		s.sayPlaying()
	}
}

func (s *screen) sayPlaying() {
	s.toldOfPlay = true
	s.write("(The world is playing. `play` watches it, and `pause` stops it.)")
}

// startWatching makes a board the live one, in place of any other. The caller holds s.mu,
// as do those of the methods below.
func (s *screen) startWatching(id chat.MessageID, text string) {
	if s.live == nil {
		s.live = &liveBoard{retired: make(chan struct{})}
	}
	s.live.id, s.live.text, s.toldOfPlay = id, text, true
	s.drawLiveBoard()
}

// editFrame shows an edit of a playing world's board, if somebody is watching it.
func (s *screen) editFrame(at shown, m chat.Message) {
	s.place(at, m.Buttons)
	switch watched := s.live != nil && s.live.id == at.id; {
	case watched && m.Frame:
		s.live.text = m.Text
		s.drawLiveBoard()
	case watched:
		s.live.id = "" // An edit may be sent twice.
		close(s.live.retired)
	case m.Frame && s.size != nil && at.channel == s.here && !s.toldOfPlay:
		s.sayPlaying() // The play is from before a restart.
	}
}

func (s *screen) eraseLiveBoard() {
	if s.live != nil && s.live.rows > 0 {
		s.emit(fmt.Sprintf("\x1b[%dA\x1b[J", s.live.rows))
		s.live.rows = 0
	}
}

// drawLiveBoard overwrites each row in one write, since clearing them first would flicker.
func (s *screen) drawLiveBoard() {
	if s.live == nil {
		return
	}
	width, height := s.size()
	rows := fitWindow(printable(s.live.text)+"\n"+watchHint, width, height-1)
	var out strings.Builder
	if s.live.rows > 0 {
		fmt.Fprintf(&out, "\x1b[%dA", s.live.rows)
	}
	// With wrapping off, a row of double-width characters cannot spoil the count of rows.
	out.WriteString("\x1b[?7l")
	for _, row := range rows {
		out.WriteString("\x1b[K" + row + "\n")
	}
	s.emit(out.String() + "\x1b[?7h\x1b[J")
	s.live.rows = len(rows)
}

func (s *screen) emit(text string) {
	if s.err == nil {
		_, s.err = io.WriteString(s.out, text)
	}
}

// fitWindow breaks a board into rows, and leaves out as many as it must from the end of
// its code blocks. The cursor cannot go back to a row that has scrolled out of the window.
func fitWindow(text string, width, height int) []string {
	var rows []string
	var fenced []int // the indexes of the rows in code blocks
	inFence := false
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, fence) {
			inFence = !inFence
			continue
		}
		for row := range slices.Chunk([]rune(line), width) {
			if inFence {
				fenced = append(fenced, len(rows))
			}
			rows = append(rows, string(row))
		}
	}
	if extra := len(rows) - height; extra > 0 && len(fenced) > 0 {
		hidden := fenced[max(len(fenced)-extra-1, 0):]
		rows[hidden[0]] = fmt.Sprintf("(%d more rows need a taller window.)", len(hidden))
		for _, i := range slices.Backward(hidden[1:]) {
			rows = slices.Delete(rows, i, i+1)
		}
	}
	return rows[max(len(rows)-max(height, 1), 0):]
}
