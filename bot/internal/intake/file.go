// Package intake fetches the files and pasted text that come with a request, and reads
// them within the budget.
package intake

import (
	"context"
	"errors"
	"fmt"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// ErrOutput refuses to take a program's output for a world.
var ErrOutput = sim.Errorf("That is a program's output, not an input, so it is not loaded. To have it checked privately, or to hand it in, use `/eco check`.")

// ErrNotRead is wrapped by the refusal of a file that is in none of our formats, or is faulty.
var ErrNotRead = errors.New("not read")

// A File is an upload or a pasted text that has been fetched. It counts against the
// process's memory until it is closed.
type File struct {
	Title string // how a sentence names it
	Data  []byte
	Close func()

	dropped bool  // nobody asked the bot to read it
	rule    *File // a rule file that came with it, until that is part of Data
}

// Pasted returns a text as a file.
func Pasted(text string) *File {
	return &File{Title: "The pasted text", Data: []byte(text), Close: func() {}}
}

// WithData calls f with the bytes of the file that came with a command, or with nil.
func WithData(c *channel.Call, f func(data []byte) error) error {
	if len(c.Files) == 0 {
		return f(nil)
	}
	file, err := Receive(c, "")
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Data == nil { // An empty file is a file still.
		return f([]byte{})
	}
	return f(file.Data)
}

// Receive fetches the file that came with a command, or else takes the pasted text.
func Receive(c *channel.Call, text string) (*File, error) {
	switch files, rule := CutRuleFile(c.Files); len(files) {
	case 0:
		return Pasted(text), nil
	case 1:
		return Download(c, files[0], rule, false)
	}
	return nil, sim.Errorf("`%s` takes one file at a time, and %d were attached. Send it again with one.", c.Command, len(c.Files))
}

func title(u chat.Upload) string { return sim.Quote(u.Name) }

// sizeOf returns the most memory that fetching an upload takes.
func sizeOf(u chat.Upload) int64 {
	switch {
	case u.Size > catalog.MaxFile: // It is refused unread.
		return 0
	case u.Size == 0: // The platform did not say.
		return catalog.MaxFile
	}
	return u.Size
}

func readUpload(c *channel.Call, u chat.Upload, dropped bool) (data []byte, err error) {
	if u.Size <= catalog.MaxFile {
		if data, err = u.Read(c.Ctx, catalog.MaxFile); len(data) <= catalog.MaxFile {
			return data, err
		}
	}
	if dropped {
		return nil, catalog.ErrNotOurs
	}
	return nil, sim.Errorf("%s is past the limit of 8 MiB for a file. Compress it with gzip, or send a smaller one.", title(u))
}

// Fetch gets a file's bytes once there is room for them in memory.
func Fetch(c *channel.Call, title string, size int64, get func() ([]byte, error)) (*File, error) {
	done, err := c.Job.Receive(size)
	if err != nil {
		return nil, err
	}
	var data []byte
	if err := work.Recover(func() (err error) { data, err = get(); return err }); err != nil {
		done()
		return nil, err
	}
	return &File{Title: title, Data: data, Close: done}, nil
}

// Contents are what a file was found to hold.
type Contents struct {
	sim.File
	Title string // of the file
}

// Read reads the file, as part of a job's attempt.
func (f *File) Read(job *work.Job) (*Contents, error) {
	if f.rule != nil {
		if err := f.joinRuleFile(job); err != nil {
			return nil, err
		}
	}
	if err := job.Handle(int64(len(f.Data))); err != nil {
		return nil, err
	}
	in := &Contents{Title: f.Title}
	err := job.Do(func(ctx context.Context) (err error) {
		in.File, err = catalog.Read(ctx, f.Data, catalog.Options{Limits: job.Limits(), Dropped: f.dropped})
		return f.blame(err)
	})
	return in, err
}

// blame puts the file's title before a user's error.
func (f *File) blame(err error) error {
	if theirs, ok := errors.AsType[*sim.UserError](err); ok {
		return fmt.Errorf("%w: %w", ErrNotRead, &sim.UserError{Message: f.Title + " was not read. " + theirs.Message, Memory: theirs.Memory})
	}
	return err
}

// Datasets counts the worlds in the file.
func (in *Contents) Datasets() int {
	if in.Input == nil {
		return 1
	}
	return in.Input.Datasets()
}

// WorldOf returns the world of one of the datasets, counted from 1.
func (in *Contents) WorldOf(job *work.Job, dataset int) (w sim.World, err error) {
	switch {
	case in.IsOutput:
		return nil, ErrOutput
	case dataset < 1 || dataset > in.Datasets():
		return nil, sim.Errorf("%s has %s, so there is no dataset %d. Use `dataset=%d` or less.", in.Title, sim.Count(in.Datasets(), "dataset"), dataset, in.Datasets())
	case in.Input == nil:
		return in.World, nil
	}
	err = job.Do(func(ctx context.Context) (err error) {
		w, err = in.Input.World(ctx, dataset)
		return err
	})
	return w, err
}
