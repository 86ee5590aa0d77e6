package look

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// answerGIF animates the next steps of a copy of the world in a file or pasted text, or else
// of the channel's. It runs its own job, since a file must be fetched first.
func answerGIF(call *channel.Call, args string) error {
	args, gene := cutGenotypes(args)
	a, text, err := parseAnimation(args)
	if err != nil {
		return err
	}
	c, err := call.Look()
	if err != nil {
		return err
	}
	// It would sway a vote, and a pasted copy of the board would do so just as well.
	if r := c.Stored.Round; r != nil && r.Policy.Holds == record.UnlessPlaying && !c.Actor(c.Stored).Host {
		return access.NotDuring(r, "An animation would show the future, so it must wait")
	}
	subject, err := intake.ReceiveSubject(call, text)
	if err != nil {
		return err
	}
	defer subject.Close()
	return c.ReplyWith(work.Look, func() (chat.Message, error) {
		w, which, err := subject.Future(c)
		if err != nil && len(c.Files) == 0 && errors.Is(err, intake.ErrNotRead) && c.Job.Err() == nil && isWord(text) {
			err = notAPattern(text)
		}
		if err != nil {
			return chat.Message{}, err
		}
		if a.Genotypes, err = gene(w); err != nil {
			return chat.Message{}, err
		}
		m, err := animate(c, a, w)
		m.Text = which + m.Text
		return m, err
	})
}

// checkGIF reads no pattern but a name, since a longer one needs a job.
func checkGIF(args string, w sim.World) error {
	args, gene := cutGenotypes(args)
	_, text, err := parseAnimation(args)
	switch {
	case err != nil:
	case text == "" && w != nil:
		_, err = gene(w)
	case isWord(text):
		if _, err = catalog.Read(context.Background(), []byte(text), catalog.Options{Limits: sim.ChatLimits()}); err != nil {
			err = notAPattern(text)
		}
	}
	return err
}

func notAPattern(word string) error {
	return sim.Errorf("`gif` takes a whole number of steps or a pattern, and %s is neither. Try `/eco gif 50`, or `/eco gif glider`.", sim.Quote(word))
}

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
}

func animate(c *channel.Look, a sim.Animation, w sim.World) (chat.Message, error) {
	film, err := c.Job.Film(a, w)
	if err != nil {
		return chat.Message{}, err
	}
	var drawn render.Animation
	err = c.Job.DoSlow(func(ctx context.Context) (err error) {
		drawn, err = c.Viewer().Animate(ctx, film.Frames, film.Cycle, c.Limits.File)
		return err
	})
	if err != nil {
		return chat.Message{}, err
	}
	first, last := film.Frames[0].Status, film.Frames[len(film.Frames)-1].Status
	lines := []string{first.Kind.Title + " world · steps " + sim.Commas(first.Step) + " to " + sim.Commas(max(last.Step, first.Step+film.Cycle.Period)) +
		", on a copy. The channel's world has not moved."}
	if film.CutShort {
		lines = append(lines, "That is as far as it got, of "+sim.Count(a.Steps, "step")+", within the work limit.")
	}
	text := strings.TrimSpace(strings.Join(append(lines, drawn.Note), "\n"))
	return chat.Message{Text: text, Files: []chat.File{reply.Attach("world.gif", drawn.Picture)}}, nil
}

const usualFrames = 50

// parseAnimation reads gif's options, and returns any pasted text that stands beside them.
func parseAnimation(args string) (a sim.Animation, text string, err error) {
	options, text := cutPasted(args)
	words, at, zoom, err := cutWindow(options, "gif")
	if err != nil {
		return a, "", err
	}
	if at != nil || zoom > 0 {
		a.Aim = func(st sim.Status) sim.Window { return render.Board{Status: st, At: at, Zoom: zoom}.Window() }
	}
	if words, a.Every, err = cutNumber(words, "every", "the steps between two frames, such as `/eco gif 500 every 10`"); err != nil {
		return a, "", err
	}
	count := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(strings.Join(words, " "), "steps"), "steps"))
	a.Loop, a.Open = true, count == ""
	a.Steps, err = syntax.ParseCount(count, "gif", usualFrames*max(a.Every, 1))
	return a, text, err
}
