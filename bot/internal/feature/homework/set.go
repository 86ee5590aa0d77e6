package homework

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// checkHost refuses a member, and a direct message, which has no class.
func checkHost(c *channel.Call, ch *record.Channel) error {
	switch {
	case c.Direct:
		return sim.Errorf("A homework belongs to a class's channel, so type that there. To attach an input on Slack, mention me there in a message with the file: `@eco homework set`.")
	case !c.Actor(ch).Host:
		return access.NotForMembers("Only a host can do that. `/eco homework` shows the task, and how you stand.")
	}
	return nil
}

func set(c *channel.Call, args string, file []byte) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if err := checkHost(c, ch); err != nil {
		return err
	}
	zone := senderZone(c)
	h, kind, err := parseSet(args, c.Arrived, zoneOf(ch, zone))
	if err == nil {
		err = chooseInput(c, &h, kind, file)
	}
	if err != nil {
		return err
	}
	var replaced bool
	err = c.Commit(func(ch *record.Channel) (err error) {
		if err := checkHost(c, ch); err != nil {
			return err
		}
		if replaced, err = number(ch, &h); err != nil {
			return err
		}
		h.SetBy, h.Zone = c.Person(), zone
		if setHomework(ch, h); h.Attached {
			inputs.Put(ch, "", slices.Clone(file))
		}
		ch.AddToLog(h.SetBy, fmt.Sprint("set homework ", h.Number))
		return nil
	})
	if err != nil {
		return err
	}
	m := task{&h, ch, kind}.message(h.Due)
	if replaced {
		m.Text += fmt.Sprintf("\nThis replaces the earlier homework %d, which nobody had handed in.", h.Number)
		if h.Datasets > 0 {
			m.Text += " If you have its input, get it again."
		}
	}
	return c.Reply(m)
}

// chooseInput settles where a homework's input comes from, and sees that it will do.
func chooseInput(c *channel.Call, h *Homework, kind *sim.Kind, file []byte) error {
	switch {
	case kind.Assignment.MakeInput == nil && (file != nil || h.Each || h.Datasets > 0):
		return sim.Errorf("The %s assignment has no input, so it takes no file, `datasets` or `each`. Type `/eco homework set %[1]s`.", kind.Name)
	case kind.Assignment.MakeInput == nil:
		return nil
	case file == nil:
		h.Datasets = cmp.Or(h.Datasets, usualDatasets)
		return nil
	case h.Each || h.Datasets > 0:
		return sim.Errorf("`each` and `datasets` are for an input that I make. Leave them out, or leave out the file.")
	case len(file) > maxInput:
		return sim.Errorf("A homework's input may be at most %d KiB. Send a smaller one, or none, and I will make one.", maxInput>>10)
	}
	defer c.Job.Release()
	return c.Job.Run(work.Change, func() error {
		f, err := read(c.Job, file, catalog.Options{})
		if err != nil {
			return err
		}
		if f.Input == nil || f.Kind != kind {
			return sim.Errorf("That file is not a homework's input: the grid's size, a row and column on each line, then `-1`. `/eco export input` writes the channel's world as one.")
		}
		h.Attached, h.Datasets = true, f.Input.Datasets()
		_, err = c.WriteFile("Nobody could hand in so long an output: ask for fewer generations, or use smaller grids.", func(ctx context.Context, w io.Writer) error {
			return f.Input.Report(ctx, w, max(h.Generations, 1))
		})
		return err
	})
}

// number makes h the channel's next homework. If the open one has no marks yet, h takes
// its place and its buttons, so that a slip in setting it leaves no trace.
func number(ch *record.Channel, h *Homework) (replaced bool, err error) {
	earlier, err := homeworks.All(ch, "")
	if err != nil {
		return false, err
	}
	var last Homework
	if len(earlier) > 0 {
		last = earlier[len(earlier)-1]
	}
	if last.ID != 0 && !last.Closed {
		n, err := countMarks(ch, &last)
		if n > 0 {
			err = sim.Errorf("Homework %d is still open, with work from %s. End it first with `/eco homework close`, or move its deadline with `/eco homework due=2d`.", last.Number, people(n))
		}
		h.ID, h.Number, h.Seed, h.Extensions = last.ID, last.Number, last.Seed, last.Extensions
		return true, err
	}
	if len(earlier) >= MaxHomeworks {
		return false, sim.Errorf("A channel keeps %d homeworks, which is the limit. Save them with `/eco export marks`, then use a new channel or `/eco room forget`.", MaxHomeworks)
	}
	h.ID, h.Number, h.Seed = 1+rand.Uint64N(1<<62), last.Number+1, rand.Uint64()
	return false, nil
}

// changeLatest commits a host's change to the latest homework, and announces it.
func changeLatest(c *channel.Call, change func(task) (logged string, m chat.Message, err error)) error {
	return command.Change(c, func(ch *record.Channel, _ access.Actor) (chat.Message, error) {
		tasks, err := latest(ch)
		if err = cmp.Or(checkHost(c, ch), err); err != nil || len(tasks) == 0 {
			return chat.Message{}, cmp.Or(err, errNone)
		}
		logged, m, err := change(tasks[0])
		if err == nil {
			setHomework(ch, *tasks[0].Homework)
			ch.AddToLog(c.Person(), fmt.Sprint(logged, " homework ", tasks[0].Number))
		}
		return m, err
	})
}

func closeHomework(t task) (string, chat.Message, error) {
	n, err := countMarks(t.channel, t.Homework)
	t.Closed = true
	return "closed", chat.Message{Text: fmt.Sprintf("%s is closed, with work from %s. `/eco homework` says how you did. A host gets the marks with `/eco export marks`, or takes more work after `/eco homework reopen`.", t.title(), people(n))}, err
}

func reopen(t task) (string, chat.Message, error) {
	t.Closed = false
	_, err := t.inputFile("") // Store format 2 dropped an attached one on closing.
	m := t.message(t.Due)
	m.Text = "This homework is open, and its marks stand.\n" + m.Text
	return "reopened", m, err
}
