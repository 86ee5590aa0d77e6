package play

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
	"slices"
	"time"
)

// A pace is so many steps in each tick.
type pace struct {
	steps int64
	every time.Duration
}

// paces are those that Slower and Faster go through. None ticks more than once a second, which
// is as often as a board can be redrawn; a screen spreads a tick's steps out.
var paces = []pace{
	{1, 10 * time.Second}, {1, usualEvery}, {1, fastest}, {2, fastest}, {5, fastest}, {10, fastest}, {20, fastest}, {50, fastest},
}

func (p pace) isFasterThan(other pace) bool {
	return float64(p.steps)*other.every.Seconds() > float64(other.steps)*p.every.Seconds()
}

// next returns the nearest of the paces that is faster, or slower.
func (p pace) next(faster bool) (pace, error) {
	if faster {
		if i := slices.IndexFunc(paces, func(q pace) bool { return q.isFasterThan(p) }); i >= 0 {
			return paces[i], nil
		}
		return p, sim.Errorf("That is as fast as the button goes. For more, give a number, as in `/eco play every=1s steps=%d`.", min(2*p.steps, maxSteps))
	}
	for _, q := range slices.Backward(paces) {
		if p.isFasterThan(q) {
			return q, nil
		}
	}
	return p, sim.Errorf("That is as slow as the button goes. `/eco pause` stops the world, and `/eco play every=1m` moves it once a minute.")
}

// changePace answers `play slower`, `play faster` and their buttons. The play keeps its owner and its end.
func (p *player) changePace(c *channel.Call, faster bool) error {
	var board reply.Board
	err := c.Commit(func(ch *record.Channel) error {
		who, play := c.Actor(ch), ch.Play
		switch {
		case play == nil:
			return errNotPlaying
		case !ch.Playing():
			return alreadyPlaying(ch)
		case access.Check(ch, who, access.ToPause) != nil:
			return access.NotForMembers("Only a host can change the pace of this play. Ask one, or open a ballot with `/eco vote`.")
		case plan{length: play.Length}.isLong():
			return sim.Errorf("A play this long moves at most once a minute. Give it another pace in full, as in `/eco play for=forever every=1m steps=20`.")
		}
		next, err := pace{play.Steps, play.Every}.next(faster)
		if err != nil {
			return err
		}
		play.Steps, play.Every = next.steps, next.every
		if soonest := time.Now().Add(next.every); soonest.Before(play.Next) {
			play.Next = soonest
		}
		scene, err := channel.CurrentScene(c.Job, ch)
		if err == nil {
			scene.Run = nil
			board = playingBoard(ch, scene)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case c.Via == chat.Press && c.Responder.Update(c.Ctx, p.boards.draw(board)) == nil:
		return nil
	default: // There is no pressed board to say it on.
		return c.Reply(chat.Message{Text: board.Notes[0], Private: true})
	}
}
