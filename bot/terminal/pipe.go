package terminal

import (
	"bufio"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A pipe is input from a file or a program: no prompts and no editing.
type pipe struct {
	io.Writer
	lines *bufio.Reader
}

func openPipe(ctx context.Context, cfg Config) pipe {
	// Nothing interrupts a Read, so it happens on a goroutine that can be left.
	r, w := io.Pipe()
	go func() {
		_, err := io.Copy(w, transform.NewReader(cfg.In, unicode.BOMOverride(transform.Nop)))
		w.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	return pipe{cfg.Out, bufio.NewReader(r)}
}

// readLine does without a Scanner, which would search a long line again from
// its start at every read.
func (p pipe) readLine(string) (line string, pasted bool, err error) {
	var whole []byte
	for more := true; more; {
		var part []byte
		part, more, err = p.lines.ReadLine()
		if err != nil && (len(whole) == 0 || !errors.Is(err, io.EOF)) {
			return "", false, err
		}
		if whole = append(whole, part...); len(whole) > mostInput {
			return "", false, errTooLong
		}
	}
	return string(whole), false, nil
}

func (pipe) interruptibly(ctx context.Context, work func(context.Context)) { work(ctx) }
func (pipe) readKey(<-chan struct{}) (key byte, pressed bool)              { return 0, false }
func (pipe) person() bool                                                  { return false }
func (pipe) close()                                                        {}
