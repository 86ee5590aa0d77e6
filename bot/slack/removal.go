package slack

import (
	"context"
	"errors"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/slack/internal/install"
	"ecobot/persist"
)

// When a workspace removes the app, its token is dropped and its screens end. Its
// channels are erased after [install.EraseAfter], unless it adds the app again.

// meansRemoved leaves out invalid_auth, which Slack also says to an address that the
// app's settings do not allow. A fault in the set-up must not erase anybody's worlds.
func meansRemoved(err error) bool {
	return code(err) == "token_revoked" || code(err) == "account_inactive"
}

// onRemoval takes in app_uninstalled and tokens_revoked. Either may come late, when the
// app has been added again, or be about somebody else's token. So the token decides.
func (a *adapter) onRemoval(ctx context.Context, t team) error {
	if a.registry == nil {
		return nil
	}
	e, err := a.registry.Get(t.ID)
	if errors.Is(err, install.ErrNotAdded) {
		e, err = a.registry.Get(t.Enterprise)
	}
	switch {
	case errors.Is(err, install.ErrNotAdded), !e.Removed.IsZero():
		return nil
	case errors.Is(err, install.ErrWrongKey):
		return a.remove(e)
	case err != nil:
		return err
	}
	if err := a.tryToken(ctx, e); botToken.refused(err) != nil {
		return a.remove(e)
	}
	return unlessOvertaken(e.SetAlarm(time.Now().Add(upkeepEvery))) // The event may have run ahead of the token's end.
}

func (a *adapter) tryToken(ctx context.Context, e install.Entry) error {
	_, err := a.app.withToken(e.Token).identify(ctx)
	return err
}

func (a *adapter) remove(e install.Entry) error {
	err := e.Remove()
	if err == nil {
		a.log.Info("removed from a workspace", "workspace", e.ID, "erasing", time.Now().Add(install.EraseAfter).Format(time.DateOnly))
		select {
		case a.removed <- struct{}{}:
		default:
		}
	}
	return unlessOvertaken(err)
}

// unlessOvertaken drops the error of a change to a workspace that has since been added
// again, or removed by another process.
func unlessOvertaken(err error) error {
	if errors.Is(err, persist.ErrConflict) {
		return nil
	}
	return err
}

const upkeepEvery = time.Minute

// keepWorkspaces attends to each workspace when its alarm rings, until ctx ends.
func (a *adapter) keepWorkspaces(ctx context.Context) {
	const atOnce = 100 // This allows 144,000 workspaces their daily check.
	for {
		leases, _ := a.store.LeaseDue(ctx, install.Platform, atOnce) // The bot logs an outage, and the alarms wait.
		for _, lease := range leases {
			if err := unlessOvertaken(a.attend(lease.Context, lease.Channel.ID)); err != nil && ctx.Err() == nil {
				a.log.Error("cannot attend to a workspace; trying again", "workspace", lease.Channel.ID, "error", err)
			}
			lease.Release()
		}
		select {
		case <-a.removed:
		case <-time.After(upkeepEvery):
		case <-ctx.Done():
			return
		}
	}
}

func (a *adapter) attend(ctx context.Context, id string) error {
	e, err := a.registry.Get(id)
	if err != nil && !errors.Is(err, install.ErrWrongKey) {
		return err
	}
	switch erasure := e.Removed.Add(install.EraseAfter); {
	case e.Removed.IsZero():
		if err == nil {
			err = a.tryToken(ctx, e)
		}
		if meansRemoved(err) {
			return a.remove(e)
		} else if err != nil && ctx.Err() == nil {
			a.log.Warn("a workspace's token did not work", "workspace", id, "error", err)
		}
		return e.SetAlarm(time.Now().Add(install.CheckEvery))
	case time.Now().Before(erasure):
		if err := a.eachChannel(ctx, e, a.port.EndScreen); err != nil {
			return err
		}
		return e.SetAlarm(erasure)
	}
	if err := a.eachChannel(ctx, e, a.port.Erase); err != nil {
		return err
	}
	a.log.Info("erased a workspace", "workspace", id)
	return e.Delete()
}

// eachChannel calls f with the channels of a removed workspace, for as long as it stays removed.
func (a *adapter) eachChannel(ctx context.Context, e install.Entry, f func(chat.ChannelID) error) error {
	channels, err := a.store.Channels(platformName, scope(e.ID).prefix())
	if err != nil {
		return err
	}
	for _, ch := range channels {
		if err := errors.Join(ctx.Err(), e.Unchanged()); err != nil {
			return err
		}
		if err := f(chat.ChannelID(ch.ID)); err != nil {
			return err
		}
	}
	return nil
}
