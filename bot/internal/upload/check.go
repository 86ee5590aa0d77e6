package upload

import (
	"context"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// Check answers `check`, which marks what a student's program printed.
func Check(c *session.Call, args string) error {
	switch {
	case c.PublicOnly:
		return sim.Errorf("A mention cannot be answered privately here. Use the slash command `/eco check` and attach your output, or send the file to me in a direct message.")
	case len(c.Files) == 0 && args == "":
		return sim.Errorf("`check` needs the file that your program printed. %s", c.Limits.FileAdvice)
	}
	f, err := Receive(c, args)
	if err != nil {
		return err
	}
	defer f.Close()
	var verdict chat.Message
	err = c.Job.Run(work.Look, func() error {
		in, err := f.Read(c.Job)
		if err != nil {
			return err
		}
		if !in.IsOutput {
			return sim.Errorf("%s is not a program's output, which has a line such as `Generation 1:` above each picture. To run it, use `/eco load`.", f.Title)
		}
		verdict, err = checkOutput(c.Job, f)
		return err
	})
	if err != nil {
		return err
	}
	return c.Reply(verdict)
}

func checkOutput(job *work.Job, f *File) (chat.Message, error) {
	var verdict sim.Verdict
	err := job.Do(func(ctx context.Context) (err error) {
		verdict, err = catalog.Check(ctx, f.Data, sim.Task{Limits: job.Limits()})
		return err
	})
	return chat.Message{Text: verdict.Text, Private: true}, err
}
