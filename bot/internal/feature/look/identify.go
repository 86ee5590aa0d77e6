package look

import (
	"cmp"
	"context"
	"errors"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// answerIdentify says what becomes of the world in a file or pasted text, or else of the
// channel's. It runs its own job, since a file must be fetched first.
func answerIdentify(call *channel.Call, args string) error {
	c, err := call.Look()
	if err != nil {
		return err
	}
	subject, err := intake.ReceiveSubject(call, args)
	if err != nil {
		return err
	}
	defer subject.Close()
	return c.ReplyWith(work.Look, func() (chat.Message, error) {
		w, which, err := subject.Future(c)
		if err != nil {
			return chat.Message{}, err
		}
		fate, err := identify(c.Job, w)
		return chat.Message{Text: which + fate}, err
	})
}

func identify(job *work.Job, w sim.World) (fate string, err error) {
	kind := w.Status().Kind
	if kind.Identify == nil {
		return "", sim.Errorf("`identify` is for %s. For this %s world, try `/eco stats` or `/eco experiment`.",
			kindsThatIdentify(), kind.Name)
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

// kindsThatIdentify names the kinds of world that `identify` is for, for a sentence.
func kindsThatIdentify() string {
	return kindsThat(func(k *sim.Kind) bool { return k.Identify != nil })
}
