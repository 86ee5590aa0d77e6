package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
)

const (
	ctrlC  = 3
	escape = 27
	// abandon is what Ctrl-C becomes at the prompt. The editor would take the
	// real key for the end of the input, even in the middle of a line.
	abandon = 7

	withinKey = 20 * time.Millisecond // the longest gap between the bytes of one key
)

// openInput returns a keyboard if a person is there, and otherwise a pipe.
func openInput(ctx context.Context, cfg Config, complete func(string) string) (input, error) {
	in, _ := cfg.In.(*os.File)
	out, _ := cfg.Out.(*os.File)
	if !isTerminal(in) || !isTerminal(out) {
		return openPipe(ctx, cfg), nil
	}
	cooked, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, fmt.Errorf("setting up the terminal: %w", err)
	}
	k := newKeyboard(ctx, in, out, complete)
	k.size = func() (int, int, error) { return term.GetSize(int(out.Fd())) }
	k.restore = func() { _ = term.Restore(int(in.Fd()), cooked) } // it fails only if the terminal is gone
	return k, nil
}

func isTerminal(f *os.File) bool { return f != nil && term.IsTerminal(int(f.Fd())) }

// A keyboard is input from a person. What is written to it appears above the
// line that they are typing.
type keyboard struct {
	*term.Terminal
	keys      keys
	interrupt atomic.Pointer[context.CancelFunc] // of the command being obeyed, if any
	size      func() (width, height int, err error)
	restore   func()
}

func newKeyboard(ctx context.Context, in io.Reader, out io.Writer, complete func(string) string) *keyboard {
	ctx, leave := context.WithCancel(ctx)
	k := &keyboard{keys: keys{make(chan byte, 4096), ctx.Done()}}
	k.Terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{k.keys, out}, "")
	k.SetBracketedPasteMode(true)
	k.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		switch {
		case key == '\t' && pos == len(line):
			line = complete(line)
			return line, len(line), true
		case key == abandon && line == "":
			leave()
		}
		return "", 0, key == abandon
	}
	go k.listen(bufio.NewReader(in))
	return k
}

// listen reads keys all the time, so that it sees Ctrl-C during a command.
func (k *keyboard) listen(in *bufio.Reader) {
	defer close(k.keys.typed)
	for {
		key, err := in.ReadByte()
		if err != nil {
			return
		}
		if key == ctrlC {
			if cancel := k.interrupt.Load(); cancel != nil {
				(*cancel)()
				continue
			}
			key = abandon
		}
		select {
		case k.keys.typed <- key:
		case <-k.keys.done:
			return
		}
	}
}

func (k *keyboard) readLine(prompt string) (line string, pasted bool, err error) {
	if width, height, err := k.size(); err == nil && width > 0 {
		if err := k.SetSize(width, height); err != nil {
			return "", false, err
		}
	}
	k.SetPrompt(prompt)
	line, err = k.ReadLine()
	if errors.Is(err, term.ErrPasteIndicator) {
		return line, true, nil
	}
	return line, false, err
}

func (k *keyboard) readKey(stop <-chan struct{}) (key byte, pressed bool) {
	select {
	case key, pressed = <-k.keys.typed:
	case <-stop:
	case <-k.keys.done:
	}
	if key == escape || key >= utf8.RuneSelf { // An arrow or an é is several bytes, which come together.
		time.Sleep(withinKey)
		for len(k.keys.typed) > 0 {
			<-k.keys.typed
		}
	}
	return key, pressed
}

// windowSize returns the size of the window, or the usual one if it cannot be told.
func (k *keyboard) windowSize() (width, height int) {
	if width, height, err := k.size(); err == nil && width > 0 && height > 0 {
		return width, height
	}
	return 80, 24
}

func (k *keyboard) interruptibly(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	k.interrupt.Store(&cancel)
	defer k.interrupt.Store(nil)
	work(ctx)
}

func (*keyboard) person() bool { return true }

func (k *keyboard) close() {
	k.SetPrompt("")
	_, _ = k.Write(nil) // wipes the last prompt, so that the shell's starts a line
	k.SetBracketedPasteMode(false)
	k.restore()
}

// keys is a reader of what has been typed ahead, which ends when done does.
type keys struct {
	typed chan byte
	done  <-chan struct{}
}

func (k keys) Read(p []byte) (int, error) {
	select {
	case key, ok := <-k.typed:
		if ok {
			p[0] = key
			n := 1
			for ; n < len(p) && len(k.typed) > 0; n++ {
				p[n] = <-k.typed
			}
			return n, nil
		}
	case <-k.done:
	}
	return 0, io.EOF
}
