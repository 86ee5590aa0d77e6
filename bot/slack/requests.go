package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/address"
	"ecobot/bot/slack/internal/install"
	"ecobot/persist"
	"ecobot/sim"
)

// handle does what an envelope asks.
func (a *adapter) handle(e envelope) {
	defer func() {
		if p := recover(); p != nil {
			a.log.Error("panic", "value", p, "stack", string(debug.Stack()))
		}
	}()
	var err error
	switch e.Type {
	case "slash_commands":
		err = decode(a.work, e.Payload, a.onCommand)
	case "interactive":
		err = decode(a.work, e.Payload, a.onInteraction)
	case "events_api":
		err = a.onEvent(a.work, e)
	}
	if err != nil {
		a.log.Error("cannot handle an envelope", "type", e.Type, "error", err)
	}
}

func decode[T any](ctx context.Context, payload json.RawMessage, handle func(context.Context, T)) error {
	var v T
	err := json.Unmarshal(payload, &v)
	if err == nil {
		handle(ctx, v)
	}
	return err
}

// Payloads are decoded into types of our own, which hold only what we read, so
// that a change to any other field cannot cost a request.

type command struct {
	team
	Channel     chat.ChannelID `json:"channel_id"`
	User        chat.UserID    `json:"user_id"`
	UserName    string         `json:"user_name"`
	Text        string
	ResponseURL string         `json:"response_url"`
	Trigger     chat.RequestID `json:"trigger_id"`
}

func (a *adapter) onCommand(ctx context.Context, c command) {
	w, err := a.ofTeam(c.team)
	if err != nil {
		a.turnAway(ctx, c.ResponseURL, c.ID, err)
		return
	}
	r := &responder{workspace: w, place: place{channel: c.Channel}, user: c.User, hook: a.receive(w.scope.channel(c.Channel), c.ResponseURL)}
	r.submit(ctx, c.UserName, chat.Request{ID: c.Trigger, Via: chat.Slash, Text: asTyped(c.Text)})
}

// An interaction is a press or a submitted form.
type interaction struct {
	Type string
	User struct {
		ID       chat.UserID
		Username string
	}
	Container struct {
		Channel   chat.ChannelID `json:"channel_id"`
		Message   chat.MessageID `json:"message_ts"`
		Thread    string         `json:"thread_ts"`
		Ephemeral bool           `json:"is_ephemeral"`
	}
	Message struct {
		Thread string `json:"thread_ts"`
	}
	Actions []struct {
		Block  tag           `json:"block_id"`
		Button chat.ButtonID `json:"action_id"`
		TS     string        `json:"action_ts"`
		Scope  scope         `json:"value"`
	}
	View        submittedView
	ResponseURL string         `json:"response_url"`
	Trigger     chat.RequestID `json:"trigger_id"`
}

func (a *adapter) onInteraction(ctx context.Context, in interaction) {
	switch {
	case in.Type == "view_submission":
		a.onSubmit(ctx, in)
	case in.Type == "block_actions" && len(in.Actions) > 0 && in.Container.Channel != "":
		a.onPress(ctx, in)
	}
}

func (a *adapter) onPress(ctx context.Context, p interaction) {
	w, err := a.inScope(p.Actions[0].Scope)
	if err != nil {
		a.turnAway(ctx, p.ResponseURL, string(p.Actions[0].Scope), err)
		return
	}
	on := p.Container
	r := &responder{
		workspace: w, place: place{on.Channel, threadOf(string(on.Message), cmp.Or(on.Thread, p.Message.Thread))},
		user: p.User.ID, hook: a.receive(w.scope.channel(on.Channel), p.ResponseURL), trigger: p.Trigger, message: on.Message, ephemeral: on.Ephemeral,
	}
	if t := p.Actions[0].Block; t.ours() {
		r.tag = t
		a.pressed.Put(t, r.hook)
	}
	r.submit(ctx, p.User.Username, chat.Request{ID: p.Trigger, Via: chat.Press, Button: p.Actions[0].Button, Message: on.Message, Sent: timeOf(p.Actions[0].TS)})
}

// timeOf reads one of Slack's timestamps, such as "1700000000.000100". It returns the
// zero time for anything else.
func timeOf(ts string) time.Time {
	sinceEpoch, err := time.ParseDuration(ts + "s")
	if err != nil {
		return time.Time{}
	}
	return time.Unix(0, 0).Add(sinceEpoch)
}

// threadOf returns the thread that a message is in. The message that starts one
// names itself, and is still in the channel.
func threadOf(message, thread string) string {
	if thread == message {
		return ""
	}
	return thread
}

// onEvent passes over file_shared, should the app subscribe to it: the message
// event says the same, and also has the text and the thread.
func (a *adapter) onEvent(ctx context.Context, e envelope) error {
	var outer struct {
		Event          json.RawMessage
		Time           int64  `json:"event_time"`
		team                  // where it happened
		Authorizations []team // an installation of the app that can see it
	}
	var event struct {
		Type string
		From chat.ChannelID `json:"old_channel_id"`
		To   chat.ChannelID `json:"new_channel_id"`
	}
	if err := cmp.Or(json.Unmarshal(e.Payload, &outer), json.Unmarshal(outer.Event, &event)); err != nil {
		return err
	}
	if event.Type == "app_uninstalled" || event.Type == "tokens_revoked" {
		return a.onRemoval(ctx, outer.team)
	}
	w, err := a.ofTeam(append(outer.Authorizations, outer.team)[0])
	if errors.Is(err, install.ErrNotAdded) || errors.Is(err, errNotListed) || errors.Is(err, persist.ErrUnavailable) {
		return nil // With no token there is no way to answer.
	} else if err != nil {
		return err
	}
	switch event.Type {
	case "message", "app_mention":
		var late time.Duration
		if e.Retry > 0 { // Otherwise a clock that is wrong would make every message seem late.
			late = time.Since(time.Unix(outer.Time, 0))
		}
		return decode(ctx, outer.Event, func(ctx context.Context, m message) { w.addressee(ctx, m).onMessage(ctx, m, late) })
	case "member_joined_channel":
		return decode(ctx, outer.Event, w.onJoin)
	case "channel_id_changed":
		return a.port.Move(ctx, w.scope.channel(event.From), w.scope.channel(event.To))
	}
	return nil
}

type message struct {
	Type, Subtype string
	Channel       chat.ChannelID
	User          chat.UserID
	Team          string // the sender's, unless UserTeam is set
	UserTeam      string `json:"user_team"`
	Bot           string `json:"bot_id"`
	Text          string
	TS            string
	Thread        string `json:"thread_ts"`
	Edited        *struct{}
	Files         []file
}

func (m message) said() address.Message {
	return address.Message{Text: asTyped(m.Text), Direct: isDirect(m.Channel), HasFiles: len(m.Files) > 0}
}

// twinWait is how long an app_mention waits for the message event about the same
// message, which is sure to list its files. The mention comes alone when it is
// what got the bot invited.
const twinWait = 2 * time.Second

// tooLate is the age past which a command is not carried out. Slack tries again after one
// minute and after five, by when the sender has typed it again or the class has moved on.
const tooLate = 45 * time.Second

func (w *workspace) onMessage(ctx context.Context, m message, late time.Duration) {
	byPerson := m.Bot == "" && !slices.Contains([]string{"", "USLACKBOT", w.self.BotUser}, string(m.User))
	if !byPerson || m.Edited != nil || !slices.Contains([]string{"", "file_share", "thread_broadcast"}, m.Subtype) {
		return
	}
	via, text, ours := m.said().Read("<@" + w.self.BotUser + ">")
	if !ours {
		return
	}
	req := chat.Request{ID: chat.RequestID(string(m.Channel) + "/" + m.TS), Via: via, Text: text, Sent: timeOf(m.TS)}
	if m.Type == "app_mention" && len(m.Files) == 0 {
		select {
		case <-time.After(twinWait):
		case <-w.stopping:
		}
	}
	if _, seen := w.seen.Get(chat.RequestID(w.scope.prefix()) + req.ID); seen {
		return
	}
	w.noteMembership(m.Channel, true)
	r := &responder{workspace: w, place: place{m.Channel, threadOf(m.TS, m.Thread)}, user: m.User}
	if text != "" && late > tooLate {
		r.say(ctx, fmt.Sprintf("Your message %s reached me %s late, so I am leaving it. If it had no answer and you still want it, send it again.",
			sim.Quote(text), minutes(late)))
		return
	}
	req.Files = w.uploads(ctx, m.Files)
	r.submit(ctx, "", req)
}

func minutes(d time.Duration) string {
	if n := d.Round(time.Minute) / time.Minute; n > 1 {
		return fmt.Sprintf("%d minutes", n)
	}
	return "a minute"
}

type joining struct {
	User    chat.UserID
	Channel chat.ChannelID
}

func (w *workspace) onJoin(_ context.Context, j joining) {
	if string(j.User) == w.self.BotUser {
		w.noteMembership(j.Channel, true)
	}
}

func isDirect(channel chat.ChannelID) bool { return strings.HasPrefix(string(channel), "D") }

// submit fills in who and where, and has the bot answer.
func (r *responder) submit(ctx context.Context, handle string, req chat.Request) {
	req.Channel, req.Direct, req.Responder = r.scope.channel(r.channel), isDirect(r.channel), r
	req.Server = r.self.ID
	req.User = chat.User{ID: r.scope.user(r.user), Name: handle}
	req.LookUpName = func(ctx context.Context) string { return r.name(ctx, r.user, routine) }
	typed := urgency(req.Via == chat.Slash || req.Via == chat.Mention) // presses and drops come in crowds
	req.IsHost = func(ctx context.Context) (bool, error) { return r.isHost(ctx, r.channel, r.user, typed) }
	req.LookUpZone = func(ctx context.Context) string { return r.zone(ctx, r.user) }
	req.FindUser = r.findUser
	req.Reach = r.reach
	r.port.Handle(ctx, req)
}
