package intake

import (
	"fmt"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/option"
)

var subjectOptions = syntax.NewOptions(DatasetOption(func(k *int) *int { return k }))

// DatasetOption is the option `dataset`, which is 0 unless it is given.
func DatasetOption[C any](field func(*C) *int) option.Row[C] {
	return option.Whole(sim.Option{Name: "dataset", Min: 1, Max: 1000, Help: "which of a file's to take"}, field)
}

// A Subject is what a command is to look at: the attached file or pasted text, if
// there is one, and otherwise the channel's world.
type Subject struct {
	file    *File // nil for the channel's world
	dataset int
}

// ReceiveSubject reads a command's `dataset=K` and pasted text, and fetches its file.
// The caller must close the subject.
func ReceiveSubject(c *channel.Call, args string) (*Subject, error) {
	dataset, text, err := subjectOptions.Cut(args)
	if err != nil {
		return nil, err
	}
	if len(c.Files) == 0 && text == "" {
		if dataset > 0 {
			return nil, sim.Errorf("`dataset` needs the homework file with it. Or use `/eco load dataset=K`, then `/eco %s`.", c.Command)
		}
		return &Subject{}, nil
	}
	if _, stray := sim.SplitWords(text); len(c.Files) > 0 && len(stray) > 0 {
		return nil, sim.Errorf("`%s` has no option %s. To change the rule, use `/eco load` and `/eco set`, then `/eco %[1]s`.", c.Command, sim.Quote(stray[0].Key))
	}
	file, err := Receive(c, text)
	return &Subject{file, max(dataset, 1)}, err
}

// Future returns the subject's world, if the caller may see what becomes of it,
// as part of a job's attempt. If there was a choice of datasets, which is a line that names the one taken.
func (s *Subject) Future(c *channel.Look) (w sim.World, which string, err error) {
	if s.file == nil {
		scene, err := c.Future()
		if err != nil {
			return nil, "", err
		}
		return scene.World, "", nil
	}
	in, err := s.file.Read(c.Job)
	if err != nil {
		return nil, "", err
	}
	if in.Datasets() > 1 {
		which = fmt.Sprintf("This is dataset %d of %d; `dataset=K` picks another.\n", s.dataset, in.Datasets())
	}
	if w, err = in.WorldOf(c.Job, s.dataset); err != nil {
		return nil, "", err
	}
	return w, which, c.Foresee(in.File)
}

// Close lets go of the subject's file.
func (s *Subject) Close() {
	if s.file != nil {
		s.file.Close()
	}
}
