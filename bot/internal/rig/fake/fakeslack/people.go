package fakeslack

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/internal/rig/fake"
)

var (
	escaper    = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	typedTag   = regexp.MustCompile(`&lt;@(U\w+)&gt;`)
	typedShout = regexp.MustCompile(`\B@(channel|here|everyone)\b`)
	typedLink  = regexp.MustCompile(`\b[\w-]+\.(com|org|io)\b`)
)

// markUp turns what somebody typed into what Slack delivers.
func markUp(text string) string {
	text = typedTag.ReplaceAllString(escaper.Replace(text), "<@$1>")
	text = typedShout.ReplaceAllString(text, "<!$1>")
	return typedLink.ReplaceAllString(text, "<http://$0|$0>")
}

// Slash implements [fake.Service].
func (s *Server) Slash(userName, channel, text string) {
	s.do(func() {
		u, p := s.user(userName), s.place(userName, channel)
		commands := s.manifest.Features.Commands
		if p.thread != "" || len(commands) == 0 || !s.has("commands") {
			s.violate("Slack offers no slash command in %s", channel)
			return
		}
		if commands[0].Escape {
			text = strings.ReplaceAll(markUp(text), "<@"+u.id+">", "<@"+u.id+"|"+escaper.Replace(u.name)+">")
		} else {
			text = escaper.Replace(text)
		}
		name := map[kind]string{public: p.name, private: "privategroup", direct: "directmessage", group: "mpdm-" + p.name}
		enterprise := s.workspaceOf(userName).enterprise
		s.send("slash_commands", object{
			"token": "unused", "api_app_id": appID, "team_id": u.team, "team_domain": "school",
			"channel_id": p.id, "channel_name": name[p.kind], "user_id": u.id, "user_name": u.name,
			"command": commands[0].Command, "text": text, "enterprise_id": enterprise,
			"is_enterprise_install": strconv.FormatBool(enterprise != ""),
			"response_url":          s.newHook(u, p, nil), "trigger_id": s.newTrigger(u, p),
		})
	})
}

// Press implements [fake.Service].
func (s *Server) Press(userName string, m fake.Message, b fake.Button) {
	s.do(func() {
		if !s.manifest.Settings.Interactivity.Enabled || m.Only != "" && m.Only != userName {
			s.violate("%s cannot press %q", userName, b.Label)
			return
		}
		u, p := s.user(userName), s.place(userName, m.Channel)
		on := s.messages[serialOf(m.ID)]
		if on == nil { // forgotten under load
			on = &message{ts: m.ID, place: p}
		}
		ids := strings.SplitN(b.ID, "\n", 3)
		container := object{"type": "message", "message_ts": m.ID, "channel_id": p.id, "is_ephemeral": on.only != ""}
		payload := object{
			"type": "block_actions", "api_app_id": appID, "token": "unused", "container": container,
			"team":    object{"id": u.team, "domain": "school"},
			"user":    object{"id": u.id, "username": u.name, "name": u.name, "team_id": u.team},
			"channel": object{"id": p.id, "name": p.name},
			"actions": []object{{
				"type": "button", "block_id": ids[0], "action_id": ids[1], "value": ids[2],
				"text": object{"type": "plain_text", "text": b.Label}, "action_ts": timestamp(s.next()),
			}},
			"response_url": s.newHook(u, p, on), "trigger_id": s.newTrigger(u, p), "is_enterprise_install": false,
		}
		message := object{"type": "message", "user": BotUser, "bot_id": botID, "ts": m.ID, "text": escaper.Replace(m.Text)}
		if p.thread != "" {
			container["thread_ts"], message["thread_ts"] = p.thread, p.thread
		}
		if on.only == "" { // Slack keeps no copy of an ephemeral message
			payload["message"] = message
		}
		s.send("interactive", payload)
	})
}

// Mention implements [fake.Service]. In direct messages it names nobody.
func (s *Server) Mention(user, channel, text string, files ...fake.File) {
	if !strings.HasPrefix(channel+"/", fake.Direct+"/") {
		s.do(func() { text = strings.TrimSpace("<@" + s.workspaceOf(channel).botUser + "> " + text) })
	}
	s.Say(user, channel, text, files...)
}

// Drop implements [fake.Service].
func (s *Server) Drop(user, channel string, files ...fake.File) { s.Say(user, channel, "", files...) }

// Say sends any message.
func (s *Server) Say(userName, channel, text string, files ...fake.File) {
	s.do(func() {
		u, p := s.user(userName), s.place(userName, channel)
		if home := s.manifest.Features.Home; p.kind == direct && (!home.Messages || home.ReadOnly) {
			s.violate("the manifest lets nobody message the bot")
			return
		}
		var shared []*file
		for _, f := range files {
			shared = append(shared, s.newFile(p.workspace, f))
		}
		s.announce(p, object{"user": u.id, "team": u.team, "text": markUp(text), "ts": timestamp(s.next())}, shared)
	})
}

// SayAsBot sends a message from another app.
func (s *Server) SayAsBot(channel, text string) {
	s.do(func() {
		from := object{"user": "U0OTHERAPP", "bot_id": "B0OTHERAPP", "text": markUp(text), "ts": timestamp(s.next())}
		s.announce(s.place("", channel), from, nil)
	})
}

// announce sends the events that one message causes, the bot's own included.
func (s *Server) announce(p place, message object, files []*file) {
	if p.outside {
		return
	}
	message["channel"], message["event_ts"] = p.id, message["ts"]
	if p.thread != "" {
		message["thread_ts"] = p.thread
	}
	order := s.order
	if order == nil {
		order = []string{"app_mention", "file_shared", "message"}
	}
	for _, name := range order {
		event := maps.Clone(message)
		event["type"] = name
		switch name {
		case "app_mention": // Slack's sample of this event has no files
			if p.kind != direct && strings.Contains(fmt.Sprint(event["text"]), "<@"+p.workspace.botUser+">") {
				s.emit(p.workspace, name, "app_mentions:read", event)
			}
		case "file_shared":
			for _, f := range files {
				s.emit(p.workspace, name, "files:read", object{
					"type": name, "file_id": f.id, "file": object{"id": f.id}, "user_id": event["user"], "channel_id": p.id,
				})
			}
		case "message":
			event["channel_type"] = strings.TrimSuffix(string(p.kind), "s")
			if len(files) > 0 {
				event["subtype"], event["files"] = "file_share", s.describeAll(files, event["team"] == "T0ELSEWHERE")
			}
			s.emit(cmp.Or(p.reporter, p.workspace), "message."+string(p.kind), string(p.kind)+":history", event)
		}
	}
}

// emit sends an event, if the app has subscribed to it and has its scope.
func (s *Server) emit(w *workspace, subscription, scope string, event object) {
	subscribed := slices.Contains(s.manifest.Settings.Events.Bot, subscription) || slices.Contains(s.order, subscription)
	if subscribed && w.token != "" && s.has(scope) {
		s.sendEvent(w, event)
	}
}

func (s *Server) sendEvent(w *workspace, event object) {
	s.send("events_api", object{
		"type": "event_callback", "token": "unused", "team_id": w.id, "enterprise_id": w.enterprise, "api_app_id": appID, "event": event,
		"event_id": fmt.Sprintf("Ev%08d", s.next()), "event_time": s.now().Unix(),
		"authorizations": []object{{"team_id": w.id, "enterprise_id": w.enterprise, "user_id": w.botUser, "is_bot": true}},
	})
}
