package lesson

import (
	"cmp"
	"strings"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

var (
	errNoLesson = sim.Errorf("No lesson is running. `/eco lesson` lists them.")
	errNotHost  = access.NotForMembers("Only a host can run a lesson here. To try one by yourself, type `lesson` in a direct message to me.")
)

// load reads a channel and its latest lesson.
func load(c *channel.Call) (*record.Channel, record.Lesson, error) {
	ch, err := c.Load()
	if err != nil {
		return nil, record.Lesson{}, err
	}
	l, err := record.Lessons.Get(ch, "")
	return ch, l, err
}

// start checks a lesson's file, and makes it the channel's lesson in place of any other.
func (t teacher) start(c *channel.Call, data []byte) error {
	ch, err := command.LoadAsHost(c, errNotHost)
	if err != nil {
		return err
	}
	s, err := read(data)
	if err != nil {
		return err
	}
	if err := c.Job.Run(work.Look, func() error { return t.check(c, ch, s) }); err != nil {
		return err
	}
	err = c.Commit(func(ch *record.Channel) error {
		ch.AddToLog(c.Person(), "started the lesson "+s.Title)
		put(ch, s.Lesson)
		putSaying(ch, s.Lesson, s.Opening)
		return nil
	})
	if err != nil {
		return err
	}
	if err := c.Say("%s", strings.Join(append([]string{"Lesson · " + s.Title}, s.Opening.Said...), "\n")); err != nil {
		return err
	}
	return prompt(c, "Press Next for each step, and type anything in between. Until the lesson ends, only hosts change the world.")
}

// startDropped starts a lesson that a host has dropped. While one is running, such a file is
// most likely its handout.
func (t teacher) startDropped(c *channel.Call, data []byte, refusal error) error {
	if _, err := read(data); err != nil {
		return refusal
	}
	ch, l, err := load(c)
	switch {
	case err != nil:
		return err
	case !c.Actor(ch).Host:
		return refusal
	case l.IsRunning(ch.Round):
		return sim.Errorf("A lesson is running, so that file has not started another. To replace it, send the file with `/eco lesson`. %s", c.Limits.FileAdvice)
	}
	return t.start(c, data)
}

func stop(c *channel.Call) error {
	err := c.Commit(func(ch *record.Channel) error {
		if !c.Actor(ch).Host {
			return errNotHost
		}
		if l, err := record.Lessons.Get(ch, ""); err != nil || !l.IsRunning(ch.Round) {
			return cmp.Or(err, errNoLesson)
		}
		ch.AddToLog(c.Person(), "stopped the lesson")
		record.Sayings.Delete(ch, "")
		record.Lessons.Delete(ch, "")
		ch.TaughtUntil = time.Time{}
		return nil
	})
	if err != nil {
		return err
	}
	return prompt(c, "")
}

// put stores a lesson at a new place, which no button that has been drawn is bound to.
func put(ch *record.Channel, l record.Lesson) {
	if l.Mark, ch.TaughtUntil = ch.Requests, (time.Time{}); l.Done < len(l.Steps) {
		ch.TaughtUntil = time.Now().Add(record.LessonHold)
	}
	record.Lessons.Put(ch, "", l)
}

// putSaying gives the screen a step's words for the class, in place of any before.
func putSaying(ch *record.Channel, l record.Lesson, step record.Step) {
	record.Sayings.Put(ch, "", record.Saying{Heading: l.Title, Lines: step.Said, At: time.Now()})
}
