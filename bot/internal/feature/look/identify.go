package look

import (
	"cmp"
	"context"
	"errors"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/feature/upload"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// Identify says what becomes of the world in a file or pasted text, or else of the
// channel's. It runs its own job, since a file must be fetched first.
func Identify(call *channel.Call, args string) error {
	c, err := call.ReadOnly(access.ToForesee)
	if err != nil {
		return err
	}
	subject, err := upload.ReceiveSubject(call, args)
	if err != nil {
		return err
	}
	defer subject.Close()
	var text string
	err = c.Job.Run(work.Look, func() error {
		w, which, err := subject.World(c)
		if err != nil {
			return err
		}
		fate, err := identify(c.Job, w)
		text = which + fate
		return err
	})
	if err != nil {
		return err
	}
	return c.Say("%s", text)
}

func identify(job *work.Job, w sim.World) (fate string, err error) {
	kind := w.Status().Kind
	if kind.Identify == nil {
		return "", sim.Errorf("`identify` is for %s. For this %s world, try `/eco stats` or `/eco experiment`.",
			KindsThatIdentify(), kind.Name)
	}
	err = job.Do(func(ctx context.Context) (err error) {
		fate, err = kind.Identify(ctx, w)
		return cmp.Or(err, ctx.Err())
	})
	// At either limit, there is still an answer: how far it looked.
	if limit, ok := errors.AsType[*sim.UserError](err); ok && limit.Memory {
		return limit.Message, nil
	}
	if errors.Is(err, work.ErrTimeLimit) && fate != "" {
		return fate, nil
	}
	return fate, err
}

// KindsThatIdentify names the kinds of world that `identify` is for, for a sentence.
func KindsThatIdentify() string {
	return kindsThat(func(k *sim.Kind) bool { return k.Identify != nil })
}
