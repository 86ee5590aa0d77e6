package slack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/download"
	"ecobot/bot/internal/quota"
	"ecobot/bot/slack/internal/install"
	"ecobot/persist"
)

// A scope keeps one workspace's channels and people apart from every other's, although
// Slack may give both the same ids. It is the id of a workspace that was added through
// the install page, and the bot knows their ids as SCOPE/ID. The workspace of
// SLACK_BOT_TOKEN, called home, has the empty scope and Slack's own ids.
type scope string

func (s scope) prefix() string {
	if s == "" {
		return ""
	}
	return string(s) + "/"
}

func (s scope) channel(id chat.ChannelID) chat.ChannelID { return chat.ChannelID(s.prefix()) + id }
func (s scope) user(id chat.UserID) chat.UserID          { return chat.UserID(s.prefix()) + id }

// unscope is the inverse of [scope.channel].
func unscope(id chat.ChannelID) (scope, chat.ChannelID) {
	if s, channel, found := strings.Cut(string(id), "/"); found {
		return scope(s), chat.ChannelID(channel)
	}
	return "", id
}

// A workspace acts in one of Slack's, with its token and within its rate limits. Its
// methods take Slack's own ids. It has no state, and so is made afresh for each event.
type workspace struct {
	*adapter
	*client
	self  install.Workspace
	scope scope
}

// files downloads the workspace's files.
func (w *workspace) files() download.Client { return w.fileHosts(w.cfg.API) }

// quota returns one of the workspace's rate limits, which all processes share.
func (w *workspace) quota(name string, every time.Duration, burst int) quota.Quota {
	return quota.Quota{Store: w.store, Name: "slack/" + w.self.ID + "/" + name, Every: every, Burst: burst}
}

// newHome returns the workspace of SLACK_BOT_TOKEN, which has yet to sign in. If Slack
// refuses that token, the run ends, unless it serves other workspaces too.
func (a *adapter) newHome() *workspace {
	w := &workspace{adapter: a, client: a.app.withToken(a.cfg.BotToken)}
	var reported atomic.Bool
	w.refused = func(err error) error {
		fault := botToken.refused(err)
		if a.registry == nil {
			a.giveUp(fault)
		} else if !reported.Swap(true) {
			a.log.Error(fault.What+", so its workspace is not served", "fix", fault.Fix)
		}
		return fault // The message can be sent once the token is right.
	}
	return w
}

func (a *adapter) newAdded(e install.Entry) *workspace {
	w := &workspace{adapter: a, client: a.app.withToken(e.Token), self: e.Workspace, scope: scope(e.ID)}
	w.refused = func(err error) error {
		if meansRemoved(err) {
			_ = a.remove(e) // If this fails, the next call or the daily check does it.
		}
		return fmt.Errorf("the token of workspace %s is refused: %w", e.ID, err)
	}
	return w
}

// The reasons why a workspace is not served.
var (
	errNotListed = errors.New("the workspace is not in ECO_SLACK_WORKSPACES")
	errNoHome    = errors.New("SLACK_BOT_TOKEN is not set, or was refused")
)

// inScope returns the workspace that has a scope. It reads the store each time, and so
// knows at once what another process has added or removed.
func (a *adapter) inScope(s scope) (*workspace, error) {
	switch {
	case s == "" && a.home != nil:
		return a.home, nil
	case s == "":
		return nil, errNoHome
	case a.registry == nil:
		return nil, install.ErrNotAdded
	}
	e, err := a.readEntry(s)
	switch {
	case err != nil:
		return nil, err
	case !e.Removed.IsZero():
		return nil, install.ErrNotAdded
	case !a.cfg.allows(e.Workspace):
		return nil, errNotListed
	}
	return a.newAdded(e), nil
}

// readEntry reads a workspace from the store. While that is away it gives what it read
// last, since people can be told of the outage only with their workspace's token.
func (a *adapter) readEntry(s scope) (install.Entry, error) {
	e, err := a.registry.Get(string(s))
	switch earlier, _ := a.entries.Get(s); {
	case err == nil:
		a.entries.Put(s, e)
	case errors.Is(err, persist.ErrUnavailable) && earlier.ID != "":
		return *earlier, nil
	}
	return e, err
}

func (c Config) allows(w install.Workspace) bool {
	return len(c.Workspaces) == 0 || slices.Contains(c.Workspaces, w.ID) || slices.Contains(c.Workspaces, w.Enterprise)
}

// A team is how a payload names its workspace.
type team struct {
	ID         string `json:"team_id"`
	Enterprise string `json:"enterprise_id"`
}

// ofTeam returns the workspace that serves a team. With no install page that is always
// home, even for somebody from another workspace in a channel that the two share.
func (a *adapter) ofTeam(t team) (*workspace, error) {
	if a.registry == nil || a.home != nil && t.ID == a.home.self.ID {
		return a.home, nil
	}
	for _, id := range []string{t.ID, t.Enterprise} {
		if id == "" {
			continue
		}
		if w, err := a.inScope(scope(id)); !errors.Is(err, install.ErrNotAdded) {
			return w, err
		}
	}
	if a.home != nil && t.Enterprise != "" && t.Enterprise == a.home.self.Enterprise {
		return a.home, nil
	}
	return nil, install.ErrNotAdded
}

// turnAway tells somebody why their workspace is not served. A response URL needs no token.
func (a *adapter) turnAway(ctx context.Context, responseURL, teamID string, why error) {
	var text string
	switch {
	case errors.Is(why, install.ErrNotAdded), errors.Is(why, errNoHome):
		text = "eco is not set up in this workspace. Add it again from its install page, whose address whoever runs it can give you."
	case errors.Is(why, errNotListed):
		text = "I am not open to this workspace. Ask whoever runs me to add its id, `" + teamID + "`."
	case errors.Is(why, persist.ErrUnavailable):
		text = "eco cannot reach its database just now, so nothing was changed. Try again in a minute."
	default:
		a.log.Error("cannot read a workspace", "workspace", teamID, "error", why)
		text = "I cannot read this workspace's set-up. Tell whoever runs me, or add me again from my install page. Your worlds are kept."
	}
	h := hook{URL: responseURL, Until: time.Now().Add(hookLife)}
	if err := a.respond(ctx, &h, 0, scope("").webhook(chat.Message{Text: text, Private: true}, "", "")); err != nil {
		a.log.Warn("could not reply", "error", err)
	}
}
