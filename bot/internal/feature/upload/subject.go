package upload

import (
	"fmt"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

var datasetOption = syntax.OptionsNamed("dataset")

// A Subject is what a command is to look at: the attached file or pasted text, if
// there is one, and otherwise the channel's world.
type Subject struct {
	file    *File // nil for the channel's world
	dataset int
}

// ReceiveSubject reads a command's `dataset=K` and pasted text, and fetches its file.
// The caller must close the subject.
func ReceiveSubject(c *channel.Call, args string) (*Subject, error) {
	text, settings := datasetOption.Cut(args)
	if len(c.Files) == 0 && text == "" {
		if len(settings) > 0 {
			return nil, sim.Errorf("`dataset` needs the homework file with it. Or use `/eco load dataset=K`, then `/eco %s`.", c.Command)
		}
		return &Subject{}, nil
	}
	if _, stray := sim.SplitWords(text); len(c.Files) > 0 && len(stray) > 0 {
		return nil, sim.Errorf("`%s` has no option %s. To change the rule, use `/eco load` and `/eco set`, then `/eco %[1]s`.", c.Command, sim.Quote(stray[0].Key))
	}
	a, err := newLoadArgs(text, settings)
	if err != nil {
		return nil, err
	}
	file, err := Receive(c, text)
	return &Subject{file, a.dataset}, err
}

// World returns the subject's world, as part of a job's attempt. If there was a
// choice of datasets, which is a line that names the one taken.
func (s *Subject) World(c *channel.ReadOnly) (w sim.World, which string, err error) {
	if s.file == nil {
		scene, err := c.Scene()
		if err != nil {
			return nil, "", err
		}
		return scene.World, "", nil
	}
	in, err := s.file.Read(c.Job)
	if err != nil {
		return nil, "", err
	}
	if in.datasets() > 1 {
		which = fmt.Sprintf("This is dataset %d of %d; `dataset=K` picks another.\n", s.dataset, in.datasets())
	}
	w, err = in.world(c.Job, s.dataset)
	return w, which, err
}

// Close lets go of the subject's file.
func (s *Subject) Close() {
	if s.file != nil {
		s.file.Close()
	}
}
