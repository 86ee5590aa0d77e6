package fakeslack

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A call is the arguments of one Web API request.
type call struct {
	url.Values
	workspace *workspace // workspace is the token's, or else the first.
}

type method struct {
	serve     func(*Server, *call) (object, *refusal)
	scope     string // "" if there is none, or it depends on the arguments
	perMinute int    // across the workspace
}

const connect = "apps.connections.open"

var methods = map[string]method{
	connect:                        {(*Server).openConnection, "", 8}, // one a minute, with bursts
	exchange:                       {(*Server).exchangeCode, "", 600},
	"auth.test":                    {(*Server).authTest, "", 100},
	"bots.info":                    {(*Server).botsInfo, "users:read", 50},
	"users.info":                   {(*Server).usersInfo, "users:read", 100},
	"conversations.info":           {(*Server).conversationsInfo, "", 50},
	"conversations.open":           {(*Server).conversationsOpen, "im:write", 50},
	"chat.postMessage":             {(*Server).postMessage, "chat:write", 300},
	"chat.postEphemeral":           {(*Server).postEphemeral, "chat:write", 100},
	"chat.update":                  {(*Server).update, "chat:write", 50},
	"views.open":                   {(*Server).openView, "", 100},
	"files.info":                   {(*Server).filesInfo, "files:read", 100},
	"files.getUploadURLExternal":   {(*Server).getUploadURL, "files:write", 100},
	"files.completeUploadExternal": {(*Server).completeUpload, "files:write", 100},
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("method")
	w.Header().Set("X-OAuth-Scopes", strings.Join(s.granted(), ","))
	answer, no := s.answer(name, r)
	if no == nil {
		answer["ok"] = true
		writeJSON(w, http.StatusOK, answer)
		return
	}
	s.report(name, no)
	status := http.StatusOK
	if no.code == "ratelimited" {
		w.Header().Set("Retry-After", "1")
		status = http.StatusTooManyRequests
	}
	writeJSON(w, status, object{"ok": false, "error": no.code})
}

func (s *Server) answer(name string, r *http.Request) (object, *refusal) {
	m, known := methods[name]
	if !known {
		return nil, violation("unknown_method", "the fake does not have it")
	}
	if err := parseArguments(r); err != nil {
		return nil, violation("invalid_form_data", "%v", err)
	}
	if r.URL.Query().Has("token") {
		return nil, violation("invalid_auth", "a token may not be in the URL")
	}
	token := bearer(r)
	if name != connect {
		token = cmp.Or(token, r.PostForm.Get("token"))
	}
	c := &call{r.Form, cmp.Or(s.installed(token), s.workspace(""))}
	if no := cmp.Or(s.authorize(name, token), s.need(m.scope), s.sees(c.workspace, cmp.Or(c.Get("channel"), c.Get("channel_id")))); no != nil {
		return nil, no
	}
	if limit := c.workspace.id + " " + name; !s.unlimited {
		recent := slices.DeleteFunc(s.recent[limit], func(at time.Time) bool { return s.now().Sub(at) >= time.Minute })
		if s.recent[limit] = recent; len(recent) >= m.perMinute {
			return nil, violation("ratelimited", "over %d calls in a minute", m.perMinute)
		}
		s.recent[limit] = append(recent, s.now())
	}
	return m.serve(s, c)
}

// parseArguments fills in r.Form, from a JSON body as from a form.
func parseArguments(r *http.Request) error {
	if err := r.ParseForm(); err != nil || r.ContentLength == 0 || !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		return err
	}
	var arguments map[string]json.RawMessage
	err := json.NewDecoder(r.Body).Decode(&arguments)
	for name, value := range arguments {
		text := string(value)
		_ = json.Unmarshal(value, &text) // What is not a string stays JSON, as it would be in a form.
		r.Form.Set(name, text)
	}
	return err
}

func bearer(r *http.Request) string {
	return strings.TrimSpace(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer"))
}

// authorize checks the token. A wrong one is a fault of whoever set the bot up.
func (s *Server) authorize(name, token string) *refusal {
	switch {
	case name == exchange:
	case token == "":
		return violation("not_authed", "no token")
	case slices.Contains(s.revoked, token):
		return &refusal{code: "token_revoked"}
	case s.installed(token) == nil && token != AppToken:
		return &refusal{code: "invalid_auth"}
	case (token == AppToken) != (name == connect):
		return violation("not_allowed_token_type", "the other token is needed")
	}
	return nil
}

func (s *Server) need(scope string) *refusal {
	switch {
	case scope == "" || s.has(scope):
		return nil
	case slices.Contains(s.withheld, scope):
		return &refusal{code: "missing_scope"}
	}
	return violation("missing_scope", "the manifest lacks %s", scope)
}

func (s *Server) authTest(c *call) (object, *refusal) {
	w := c.workspace
	return object{
		"url": "https://school.slack.example/", "team": cmp.Or(w.name, "School"), "team_id": cmp.Or(w.enterprise, w.id),
		"enterprise_id": w.enterprise, "user": "eco", "user_id": w.botUser, "bot_id": botID,
	}, nil
}

func (s *Server) botsInfo(c *call) (object, *refusal) {
	if c.Get("bot") != botID {
		return nil, violation("bot_not_found", "no bot %q", c.Get("bot"))
	}
	return object{"bot": object{"id": botID, "name": "eco", "app_id": appID, "user_id": BotUser}}, nil
}

func (s *Server) usersInfo(c *call) (object, *refusal) {
	u := s.users[c.Get("user")]
	for _, w := range s.workspaces {
		if c.Get("user") == w.botUser {
			return object{"user": object{"id": w.botUser, "team_id": w.id, "name": "eco", "is_bot": true}}, nil
		}
	}
	if u == nil { // people can type any id
		return nil, &refusal{code: "user_not_found"}
	}
	return object{"user": object{
		"id": u.id, "team_id": u.team, "name": strings.ToLower(u.name), "real_name": u.name, "is_admin": u.admin, "tz": "America/Los_Angeles",
		"enterprise_user": object{"enterprise_id": s.workspaceOf(u.name).enterprise},
		"profile":         object{"display_name": "", "real_name": u.name},
	}}, nil
}

func (s *Server) conversationsInfo(c *call) (object, *refusal) {
	ch := s.channels[c.Get("channel")]
	if ch == nil || ch.id != c.Get("channel") || ch.outside && ch.kind != public {
		return nil, &refusal{code: "channel_not_found"}
	}
	if no := s.need(string(ch.kind) + ":read"); no != nil {
		return nil, no
	}
	if ch.kind == direct { // which has no is_member
		return object{"channel": object{"id": ch.id, "is_im": true, "user": s.user(ch.only).id}}, nil
	}
	teams := []string{ch.workspace.id}
	for _, guest := range ch.guests {
		teams = append(teams, guest.id)
	}
	return object{"channel": object{
		"id": ch.id, "name": ch.name, "shared_team_ids": teams, "creator": ch.creator, "is_member": !ch.outside, "is_archived": ch.archived,
		"is_channel": ch.kind == public, "is_private": ch.kind != public, "is_mpim": ch.kind == group,
	}}, nil
}

func (s *Server) conversationsOpen(c *call) (object, *refusal) {
	u := s.users[c.Get("users")]
	if u == nil {
		return nil, violation("user_not_found", "no user %q", c.Get("users"))
	}
	if s.workspaceOf(u.name) != c.workspace {
		return nil, &refusal{code: "user_not_visible"}
	}
	return object{"channel": object{"id": s.place(u.name, "dm").id}}, nil
}
