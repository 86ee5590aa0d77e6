package play

import (
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const rememberedPlayers = 10_000

var errNotPlaying = sim.Errorf("The world is not playing. `/eco play` makes it step by itself.")

// A player runs the plays of one platform's channels.
type player struct {
	channels   *channel.Channels
	boards     *boards
	allowances *recent.Map[string, rate.Limiter] // by the id of whoever started the play
}

// play answers `play` and the Play button. In a world that is playing already, options
// start a new play, and the bare command brings the board down to where people are.
func (p *player) play(c *channel.Call, args string) error {
	switch word, rest := syntax.CutWord(args); {
	case slices.Contains(pauseWords, word):
		return p.pause(c, rest)
	case slices.Contains(paceWords, word):
		if err := syntax.NoMore(rest, "play "+word); err != nil {
			return err
		}
		return p.changePace(c, word == "faster")
	}
	plan, err := parsePlan(args)
	if err != nil {
		return err
	}
	if c.Reach != nil {
		if limit, advice := c.Reach(c.Ctx); limit > 0 {
			return sim.Errorf("I could not keep a board up to date here, so the world cannot play. %s", advice)
		}
	}
	var board reply.Board
	var posted time.Time
	err = c.Commit(func(ch *record.Channel) (err error) {
		who := c.Actor(ch)
		again := ch.Play != nil && args == ""
		heldByMember := who.Host && !ch.Playing() && ch.Round != nil && !ch.Round.Hosted
		if again && !heldByMember && (c.Via == chat.Press || !ch.Playing() || access.Check(ch, who, access.ToPause) != nil) {
			return alreadyPlaying(ch)
		}
		if _, err := c.Claim(ch, access.ToPlay); err != nil {
			return err
		}
		scene, err := channel.CurrentScene(c.Job, ch)
		if err != nil {
			return err
		}
		if !again {
			if err := start(ch, who, c.Server, plan, scene.World.Status()); err != nil {
				return err
			}
		}
		posted = time.Now()
		ch.Play.Posted, scene.Run = posted, nil
		board = playingBoard(ch, scene)
		return nil
	})
	if err != nil {
		return err
	}
	m := p.boards.draw(board)
	m.Tracked = true
	ref, err := c.ReplyRef(m)
	if err != nil {
		return err
	}
	return p.boards.adopt(c.Channel, posted, ref)
}

func alreadyPlaying(ch *record.Channel) error {
	if !ch.Playing() {
		return sim.Errorf("The world will play on by itself once the %s has closed.", string(ch.Round.Kind))
	}
	p := ch.Play
	return sim.Errorf("The world is playing already: %s. `/eco show` shows it as it is now.", describe(p.Steps, p.Every, p.Until))
}

// start gives a channel a play, in place of any that it has.
func start(ch *record.Channel, who access.Actor, server string, plan plan, world sim.Status) error {
	if err := plan.check(who.Host); err != nil {
		return err
	}
	if isLifeless(world) {
		return sim.Errorf("Nothing is alive here, so there is nothing to play. %s", remedy(world))
	}
	now := time.Now()
	ch.EndPlay()
	ch.Play = &record.Play{
		By: who.Person, Hosted: who.Host, Server: server,
		Steps: plan.steps, Every: plan.every, Length: plan.length, Next: now.Add(plan.every),
	}
	if plan.length != 0 {
		ch.Play.Until = now.Add(plan.length)
	}
	if plan.isLong() {
		ch.Play.Census = takeCensus(world, now)
	}
	if who.Host {
		ch.Revealing = false
		ch.MarkHostLeft(!ch.IsHostLeft(*ch.Current()))
	}
	ch.AddToLog(who.Person, "played "+describe(plan.steps, plan.every, ch.Play.Until))
	return nil
}

// pause answers `pause`, `play stop` and the Pause button.
func (p *player) pause(c *channel.Call, args string) error {
	if err := syntax.NoMore(args, "pause"); err != nil {
		return err
	}
	var board reply.Board
	var unseen error
	err := c.Commit(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if ch.Play == nil {
			return errNotPlaying
		}
		if err := access.Check(ch, who, access.ToPause); err != nil {
			return err
		}
		ch.EndPlay()
		board = reply.Board{Revision: ch.Revision, Lead: reply.NameOf(who.Person) + " paused the world."}
		if board.Scene, unseen = channel.CurrentScene(c.Job, ch); errors.Is(unseen, channel.ErrDamaged) || ch.HidesTotals() {
			return nil // It can still be paused.
		}
		return unseen
	})
	if err != nil {
		return err
	}
	if unseen != nil {
		return reply.Extend(unseen, "The play is paused.")
	}
	board.Run = nil
	return c.Reply(c.Draw(board))
}

func isLifeless(world sim.Status) bool {
	return !slices.ContainsFunc(world.Species, func(s sim.Species) bool { return s.Count > 0 })
}

// remedy says how to bring a lifeless world back.
func remedy(world sim.Status) string {
	commands := []string{"undo", "new " + world.Kind.Name}
	if ideas := world.Kind.Ideas(world); len(ideas) > 0 && !strings.HasPrefix(ideas[0], "new") {
		commands = slices.Insert(commands, 0, ideas[0])
	}
	return "Try " + syntax.ListOf(commands, "/eco ") + "."
}
