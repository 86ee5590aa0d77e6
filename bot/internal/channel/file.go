package channel

import (
	"bytes"
	"context"
	"io"

	"ecobot/bot/internal/work"
	"ecobot/sim"
)

const maxFileOut = 8 << 20

// WriteFile collects a file to send, within the limits on work and on its size. The
// advice is for when it is too large.
func (c *Call) WriteFile(advice string, write func(context.Context, io.Writer) error) ([]byte, error) {
	out := cappedBuffer{limit: min(maxFileOut, c.Limits.File), advice: advice, job: c.Job}
	err := c.Job.Do(func(ctx context.Context) error { return write(ctx, &out) })
	return out.data.Bytes(), err
}

type cappedBuffer struct {
	data   bytes.Buffer
	limit  int64
	advice string
	job    *work.Job
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	size := int64(b.data.Len() + len(p))
	if size > b.limit {
		return 0, sim.Errorf("That would be more than %d MiB of text, which is the limit in chat. %s", b.limit>>20, b.advice)
	}
	if err := b.job.Handle(size); err != nil {
		return 0, err
	}
	return b.data.Write(p)
}
