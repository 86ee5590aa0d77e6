package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// openForm answers a press of Hand in. The form must open within seconds, so nothing
// here waits for the platform or for a commit until it has.
func openForm(c *channel.Call, id uint64) error {
	tasks, err := openTasks(c, id)
	if err != nil || len(tasks) == 0 {
		return cmp.Or(err, errClosed)
	}
	t := tasks[0]
	err = c.OpenForm(chat.Form{
		ID: reply.ID(handInVerb, t.ID), Title: fmt.Sprint("Hand in homework ", t.Number),
		Fields: []chat.Field{{Label: "Your program's output", Hint: "A text file of what it printed, not its source", File: true}},
	}, "Send me your program's output in a direct message.")
	return cmp.Or(err, t.enrol(c))
}

// receive has a file, or else pasted text, checked and handed in. A form's id, unless
// it is 0, names the homework.
func receive(c *channel.Call, id uint64, text string) error {
	switch {
	case c.PublicOnly:
		return askForFile(c, "A mention cannot be answered privately here. Use the slash command `/eco check` and attach your output, or send the file to me in a direct message.")
	case len(c.Files) == 0 && text == "":
		return askForFile(c, "`check` needs the file that your program printed. "+c.Limits.FileAdvice)
	}
	f, err := intake.Receive(c, text)
	if err != nil {
		return err
	}
	defer f.Close()
	return check(c, id, f.Data)
}

// askForFile refuses a `check` that cannot be answered as it came. If a homework is
// open, it offers that one's button.
func askForFile(c *channel.Call, why string) error {
	tasks, err := openTasks(c, 0)
	if err != nil || len(tasks) != 1 {
		return cmp.Or(err, sim.Errorf("%s", why))
	}
	return cmp.Or(tasks[0].enrol(c), error(reply.Refusal{
		Reason:  sim.Errorf("Nothing was handed in. Press Hand in, or send me your program's output in a direct message."),
		Buttons: []chat.Button{tasks[0].handInButton()},
	}))
}

// check gives an output its verdict, and hands it in if the sender has a homework
// open. A form's id, unless it is 0, names the homework.
func check(c *channel.Call, id uint64, output []byte) error {
	tasks, err := openTasks(c, id)
	if err != nil {
		return err
	}
	if len(tasks) == 0 {
		return checkAlone(c, output)
	}
	verdicts, err := judge(c, tasks, output)
	if err != nil {
		return err
	}
	return handIn(c, tasks, verdicts)
}

// checkStray is check for a file in a direct message that eco could not read as anything
// else, and which may be no attempt at all. It answers with the fault if this is no output.
func checkStray(c *channel.Call, data []byte, fault error) error {
	if !c.Direct {
		return fault
	}
	if errors.Is(fault, intake.ErrOutput) || looksLikeOutput(c, data) {
		return check(c, 0, data)
	}
	tasks, err := openTasks(c, 0)
	if err != nil || len(tasks) == 0 {
		return cmp.Or(err, fault)
	}
	verdicts, err := judge(c, tasks, data)
	if err != nil {
		return err
	}
	for _, v := range verdicts {
		if v.Result != sim.Unreadable {
			return handIn(c, tasks, verdicts)
		}
	}
	return sim.Errorf("Nothing was handed in. %s", verdicts[0].Text)
}

// looksLikeOutput reads a file as it would be read if dropped in a channel, where one
// board of a predator run is taken for an output, and not for a faulty pattern.
func looksLikeOutput(c *channel.Call, data []byte) bool {
	var f sim.File
	err := c.Job.Run(work.Look, func() (err error) {
		f, err = read(c.Job, data, catalog.Options{Dropped: true})
		return err
	})
	c.Job.Release()
	return err == nil && f.IsOutput
}

// checkAlone checks an output that belongs to no open homework.
func checkAlone(c *channel.Call, output []byte) error {
	secret, err := secrets(c)
	if err != nil {
		return err
	}
	var v sim.Verdict
	err = c.Job.Run(work.Look, func() (err error) {
		v, err = verdict(c.Job, output, sim.Task{Limits: c.Job.Limits(), Secret: len(secret) > 0})
		return err
	})
	if err != nil {
		return err
	}
	switch tasks, _ := tasksFor(c); { // The verdict is worth having even if this fails.
	case len(tasks) == 1:
		v.Text += "\nThis was not handed in: " + tasks[0].title() + " is closed."
	case c.Direct || len(secret) > 0:
		v.Text += "\nThis was not handed in. If it is homework, press Hand in under the task in your class's channel."
	}
	return c.Reply(chat.Message{Text: v.Text, Private: true})
}

// judge returns the verdict that an output would get in each of some homeworks.
func judge(c *channel.Call, tasks []task, output []byte) ([]sim.Verdict, error) {
	defer c.Job.Release()
	verdicts := make([]sim.Verdict, len(tasks))
	return verdicts, c.Job.Run(work.Look, func() error {
		for i, t := range tasks {
			theirs, err := t.forPerson(c.Job, c.User.ID)
			if err != nil {
				return err
			}
			if verdicts[i], err = verdict(c.Job, output, theirs); err != nil {
				return err
			}
		}
		return nil
	})
}

func verdict(job *work.Job, output []byte, t sim.Task) (v sim.Verdict, err error) {
	if err := job.Handle(int64(len(output))); err != nil {
		return v, err
	}
	err = job.Do(func(ctx context.Context) (err error) {
		v, err = catalog.Check(ctx, output, t)
		return err
	})
	return v, err
}

// handIn records a verdict, and then tells it. Of several homeworks it takes the one for
// which the output is right, and otherwise asks, since a guess could cost somebody a mark.
func handIn(c *channel.Call, tasks []task, verdicts []sim.Verdict) error {
	var fitting []int
	for i, v := range verdicts {
		if v.Result == sim.Right || len(tasks) == 1 {
			fitting = append(fitting, i)
		}
	}
	if len(fitting) != 1 {
		return which(tasks, "Nothing was handed in yet. ", handInVerb)
	}
	t, v := tasks[fitting[0]], verdicts[fitting[0]]
	if t.isHost(c) {
		return c.Reply(chat.Message{Text: v.Text + "\nYou are a host, so this is not recorded as a hand-in.", Private: true})
	}
	if err := t.enrol(c); err != nil {
		return err
	}
	mark, counts, err := t.record(c, v)
	if err != nil {
		return err
	}
	title := t.title()
	if len(tasks) > 1 {
		title += ", due " + t.dueDay() + ", from " + reply.NameOf(t.SetBy)
	}
	m := chat.Message{Private: true, Text: fmt.Sprintf("%s\n\n%s: handed in, as attempt %d. Your work ", v.Text, title, mark.Attempts)}
	if counts || mark.Result == sim.Right && v.Result == sim.Right {
		m.Text += "is " + describeMark(t.Homework, mark) + "."
	} else {
		m.Text += "still counts as " + describeMark(t.Homework, mark) + "."
	}
	if mark.Result != sim.Right {
		m.Text, m.Buttons = m.Text+" You may try again.", t.buttons()
	}
	return c.Reply(m)
}

// record adds an attempt to the sender's mark, and says whether it now stands for that.
func (t task) record(c *channel.Call, v sim.Verdict) (m Mark, counts bool, err error) {
	who := c.Person()
	err = c.CommitEvenIfRoundDue(t.channelID(), func(ch *record.Channel) error {
		h, err := t.reload(ch)
		if err != nil {
			return err
		}
		if m, err = marks.Get(ch, marksOf(h)+who.ID); err != nil {
			return err
		}
		if m.Attempts == 0 {
			if n, err := countMarks(ch, h); err != nil || n >= MaxPeople {
				return cmp.Or(err, sim.Errorf("This homework has work from %s, which is the limit, so yours was not handed in. Tell a host, who can set it in a second channel.", people(n)))
			}
		}
		// A direct message may lack the name that somebody goes by in their class.
		if m.ID = who.ID; m.Name == "" || !c.Direct && who.Name != "" {
			m.Name = who.Name
		}
		m, counts = h.addAttempt(m, v, c.Arrived.UTC().Truncate(time.Second))
		marks.Put(ch, marksOf(h)+m.ID, m)
		return nil
	})
	return m, counts, err
}
