package fakeslack

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ecobot/bot/internal/rig/fake"
)

// A rogue is a bot that speaks the protocol by hand. It stands in for the test,
// to collect the failures that the fake reports.
type rogue struct {
	testing.TB
	*Server
	conn *websocket.Conn

	lock     sync.Mutex
	failures []string
}

func (r *rogue) Errorf(format string, args ...any) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *rogue) Log(...any) {} // both embedded types have one

func (r *rogue) Fail() { r.TB.Fail() } // likewise

func (r *rogue) reported() string {
	r.lock.Lock()
	defer r.lock.Unlock()
	return strings.Join(r.failures, "\n")
}

func newRogue(t *testing.T) *rogue {
	r := &rogue{TB: t}
	r.Server = New(r, fake.InMemory)
	return r
}

func (r *rogue) request(method, address, token, body string) (answer object) {
	req, err := http.NewRequestWithContext(r.Context(), method, address, strings.NewReader(body))
	if err != nil {
		r.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	resp, err := (&http.Client{Transport: &http.Transport{DialContext: r.Dial}}).Do(req)
	if err != nil {
		r.Fatal(err)
	}
	defer resp.Body.Close()
	_ = json.NewDecoder(resp.Body).Decode(&answer) // not every endpoint answers in JSON
	return answer
}

// call takes names and values in turn. The channel is "class" unless they say otherwise.
func (r *rogue) call(method string, args ...string) object {
	form := url.Values{"channel": {r.ChannelID("", "class")}, "text": {"hello"}}
	for pair := range slices.Chunk(args, 2) {
		form.Set(pair[0], pair[1])
	}
	return r.request(http.MethodPost, r.URL+"/api/"+method, BotToken, form.Encode())
}

func (r *rogue) post(blocks ...string) object {
	return r.call("chat.postMessage", "blocks", "["+strings.Join(blocks, ",")+"]")
}

func (r *rogue) socketURL() string {
	return fmt.Sprint(r.request(http.MethodPost, r.URL+"/api/"+connect, AppToken, "")["url"])
}

func (r *rogue) dial(address string) {
	conn, resp, err := (&websocket.Dialer{NetDialContext: r.Dial}).Dial(address, nil)
	if resp != nil {
		resp.Body.Close()
	}
	if err == nil {
		r.conn = conn
		r.Cleanup(func() { conn.Close() })
		r.frame() // hello
	}
}

type frame struct {
	ID      string `json:"envelope_id"`
	Payload object
}

func (r *rogue) frame() (f frame) {
	if err := r.conn.ReadJSON(&f); err != nil {
		r.Fatal(err)
	}
	return f
}

func (r *rogue) ack(id string, payload object) {
	if err := r.conn.WriteJSON(object{"envelope_id": id, "payload": payload}); err != nil {
		r.Fatal(err)
	}
}

// slash returns the envelope of a slash command.
func (r *rogue) slash() frame {
	r.dial(r.socketURL())
	r.Slash("ann", "class", "step")
	return r.frame()
}

func (r *rogue) respond(f frame, body string) {
	r.request(http.MethodPost, fmt.Sprint(f.Payload["response_url"]), "", body)
}

func (r *rogue) openView(f frame, title, metadata string) {
	const text = `{"type":"plain_text","text":"x"}`
	r.call("views.open", "trigger_id", fmt.Sprint(f.Payload["trigger_id"]), "view", fmt.Sprintf(
		`{"type":"modal","title":{"type":"plain_text","text":%q},"private_metadata":%q,"submit":%s,`+
			`"blocks":[{"type":"input","block_id":"b","label":%[3]s,"element":{"type":"plain_text_input","action_id":"a"}}]}`, title, metadata, text))
}

func section(text string) string {
	quoted, _ := json.Marshal(text)
	return fmt.Sprintf(`{"type":"section","expand":true,"text":{"type":"mrkdwn","verbatim":true,"text":%s}}`, quoted)
}

func actions(label string, ids ...string) string {
	var buttons []string
	for _, id := range ids {
		buttons = append(buttons, fmt.Sprintf(`{"type":"button","action_id":%q,"text":{"type":"plain_text","text":%q}}`, id, label))
	}
	return `{"type":"actions","elements":[` + strings.Join(buttons, ",") + `]}`
}

func times(n int, f func()) {
	for range n {
		f()
	}
}

func TestBadRequestsFailTheTest(t *testing.T) {
	long := func(n int) string { return strings.Repeat("x", n) }
	tests := map[string]func(r *rogue){
		"unknown_method":         func(r *rogue) { r.call("chat.shout") },
		"nothing answers":        func(r *rogue) { r.request("GET", r.URL+"/else", "", "") },
		"not_authed":             func(r *rogue) { r.request("POST", r.URL+"/api/auth.test", "", "") },
		"may not be in the URL":  func(r *rogue) { r.call("auth.test?token=" + BotToken) },
		"not_allowed_token_type": func(r *rogue) { r.call(connect) },
		"lacks chat:write":       func(r *rogue) { r.do(func() { r.manifest.OAuth.Scopes.Bot = nil }); r.post() },
		"no channel":             func(r *rogue) { r.call("chat.postMessage", "channel", "C404") },
		"not_in_channel":         func(r *rogue) { r.Exclude("class"); r.post() },
		"thread_not_found":       func(r *rogue) { r.call("chat.postMessage", "thread_ts", "1.2") },
		"user_not_in_channel":    func(r *rogue) { r.call("chat.postEphemeral", "user", "U404") },
		"one post a second":      func(r *rogue) { times(100, func() { r.post() }) },
		"over 50 calls": func(r *rogue) {
			ts := fmt.Sprint(r.post()["ts"])
			times(51, func() { r.call("chat.update", "ts", ts) })
		},
		"over 100 calls": func(r *rogue) { times(101, func() { r.call("users.info", "user", BotUser) }) },
		"over 8 calls":   func(r *rogue) { times(9, func() { r.socketURL() }) },
		"not a public message": func(r *rogue) {
			whisper := r.call("chat.postEphemeral", "user", strings.Trim(r.Tag("ann"), "<@>"))
			r.call("chat.update", "ts", fmt.Sprint(whisper["message_ts"]))
		},

		"no_text":            func(r *rogue) { r.call("chat.postMessage", "text", "") },
		"text has 4001":      func(r *rogue) { r.call("chat.postMessage", "text", long(4001)) },
		"would ping":         func(r *rogue) { r.call("chat.postMessage", "link_names", "1") },
		"a section has 0":    func(r *rogue) { r.post(section("")) },
		"a section has 3001": func(r *rogue) { r.post(section(long(2996) + "&amp;")) },
		"text has 12003":     func(r *rogue) { r.post(slices.Repeat([]string{section(long(3000))}, 4)...) },
		"51 blocks":          func(r *rogue) { r.post(slices.Repeat([]string{section("x")}, 51)...) },
		"unknown field":      func(r *rogue) { r.post(`{"type":"section","colour":1}`) },
		"unescaped":          func(r *rogue) { r.post(section("`<!channel>`")) },
		"open fence":         func(r *rogue) { r.post(section("```\no.x")) },
		"shown styled":       func(r *rogue) { r.post(section("a ~b~ c")) },
		"without verbatim":   func(r *rogue) { r.post(strings.Replace(section("@here"), `"verbatim":true,`, "", 1)) },
		"without expand":     func(r *rogue) { r.post(strings.Replace(section("1\n2\n3\n4\n5\n6"), `"expand":true,`, "", 1)) },
		"is empty, not left out": func(r *rogue) {
			r.post(strings.Replace(actions("Step", "a"), `"action_id"`, `"value":"","action_id"`, 1))
		},
		"not be shown as a date": func(r *rogue) {
			r.post(`{"type":"context","elements":[{"type":"mrkdwn","text":"<!date^1^{clock}|x>"}]}`)
		},
		"0 elements":              func(r *rogue) { r.post(actions("Step")) },
		"26 elements":             func(r *rogue) { r.post(actions("Step", strings.Split("abcdefghijklmnopqrstuvwxyz", "")...)) },
		"a label has 76":          func(r *rogue) { r.post(actions(long(76), "a")) },
		"action_id has 256":       func(r *rogue) { r.post(actions("Step", long(256))) },
		`action_id "a" is repeat`: func(r *rogue) { r.post(actions("Step", "a", "a")) },

		"not acknowledged": func(r *rogue) { r.slash() },
		"no open envelope": func(r *rogue) { id := r.slash().ID; r.ack(id, nil); r.ack(id, nil) },
		"bytes is dropped": func(r *rogue) { r.ack(r.slash().ID, object{"text": long(20 << 10)}) },
		"takes no response": func(r *rogue) {
			r.dial(r.socketURL())
			r.Say("ann", "class", "hi")
			r.ack(r.frame().ID, object{"text": "x"})
		},
		"URL works once":   func(r *rogue) { address := r.socketURL(); r.dial(address); r.dial(address) },
		"no slash command": func(r *rogue) { r.Slash("ann", "class/topic", "step") },

		"a title has 25":            func(r *rogue) { r.openView(r.slash(), long(25), "") },
		"private_metadata has 3001": func(r *rogue) { r.openView(r.slash(), "t", long(3001)) },
		"a trigger works once":      func(r *rogue) { f := r.slash(); r.openView(f, "t", ""); r.openView(f, "t", "") },
		"lasts three seconds":       func(r *rogue) { f := r.slash(); time.Sleep(4 * time.Second); r.openView(f, "t", "") },

		"used_url":        func(r *rogue) { f := r.slash(); times(6, func() { r.respond(f, `{"text":"x"}`) }) },
		"expired_url":     func(r *rogue) { f := r.slash(); r.Age(31 * time.Minute); r.respond(f, `{"text":"x"}`) },
		"no_original":     func(r *rogue) { r.respond(r.slash(), `{"text":"x","replace_original":true}`) },
		"invalid_payload": func(r *rogue) { r.respond(r.slash(), `text=x`) },

		`length "0"`: func(r *rogue) { r.call("files.getUploadURLExternal", "filename", "a", "length", "0") },
		"alt_txt has 1001": func(r *rogue) {
			r.call("files.getUploadURLExternal", "filename", "a", "length", "1", "alt_txt", long(1001))
		},
		"that was announced": func(r *rogue) {
			r.request("POST", fmt.Sprint(r.call("files.getUploadURLExternal", "filename", "a", "length", "1")["upload_url"]), "", "ab")
		},
		"was not uploaded": func(r *rogue) {
			id := r.call("files.getUploadURLExternal", "filename", "a", "length", "1")["file_id"]
			r.call("files.completeUploadExternal", "channel_id", r.ChannelID("", "class"), "files", fmt.Sprintf(`[{"id":%q}]`, id))
		},
		"needs the bot's token": func(r *rogue) {
			id := r.call("files.getUploadURLExternal", "filename", "a", "length", "1")["file_id"]
			r.request("GET", r.URL+"/files-pri/"+fmt.Sprint(id)[1:], "", "")
		},
	}
	for want, misbehave := range tests {
		t.Run(want, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				r := newRogue(t)
				misbehave(r)
				if !fake.Eventually(time.Minute, func() bool { return strings.Contains(r.reported(), want) }) {
					t.Fatalf("the fake reported %q", r.reported())
				}
			})
		})
	}
}

func TestGoodRequestsAreShownAsPeopleReadThem(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		r := newRogue(t)
		f := r.slash()
		r.ack(f.ID, nil)
		r.respond(f, `{"text":"a &lt; b"}`)
		r.post(section("```\no.\n```"), section("```\n.x\n```"), actions("Step", "s"))
		got := r.Server.Log().Since(0)
		if len(got) != 2 || r.reported() != "" {
			t.Fatalf("shown: %+v; reported: %s", got, r.reported())
		}
		if m := got[0]; m.Text != "a < b" || m.Only != "ann" || m.Channel != "class" {
			t.Errorf("the response is %+v", m)
		}
		if m := got[1]; m.Text != "```\no.\n.x\n```" || m.Only != "" || m.Buttons[0].Label != "Step" {
			t.Errorf("the post is %+v", m)
		}
	})
}

// TestPayloadsUseSlacksFieldNames holds what the fake sends against Slack's samples.
func TestPayloadsUseSlacksFieldNames(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		specs := os.Getenv("ECO_SPECS")
		if specs == "" {
			t.Skip("ECO_SPECS is not set")
		}
		r := newRogue(t)
		check := func(sample string, got object, unsampled ...string) {
			data, err := os.ReadFile(filepath.Join(specs, "slack", sample+".json"))
			var want object
			if err != nil || json.Unmarshal(data, &want) != nil {
				t.Fatalf("cannot read %s: %v", sample, err)
			}
			for _, field := range unknownFields("", got, want) {
				if !slices.Contains(unsampled, field) {
					t.Errorf("%s has no field %s", sample, field)
				}
			}
		}
		command := r.slash()
		check("SlashCommandPayload", command.Payload)
		r.openView(command, "t", "")
		r.Fill("ann", fake.Answer{Text: "x"})
		check("ViewSubmissionPayload", r.frame().Payload, ".view.state.values", ".view.state.values.b",
			".view.state.values.b.a", ".view.state.values.b.a.type", ".view.state.values.b.a.value")
		r.Order("app_mention", "file_shared", "message")
		r.Mention("ann", "class/topic", "load", fake.File{Name: "a.txt", Data: []byte("a")})
		check("AppMentionPayload", r.frame().Payload)
		check("FileSharedPayload", r.frame().Payload)
		check("MessageFileSharePayload", r.frame().Payload, ".event.team")
		r.Share("private-class")
		check("ChannelIdChangedPayload", r.frame().Payload)
		r.post(actions("Step", "s"))
		r.frame() // the bot's own message
		board := r.Server.Log().Since(1)[0]
		r.Press("ann", board, board.Buttons[0])
		check("BlockActionPayload", r.frame().Payload)
		check("users.info", r.call("users.info", "user", strings.Trim(r.Tag("ann"), "<@>")))
		check("conversations.info", r.call("conversations.info"))
		check("files.getUploadURLExternal", r.call("files.getUploadURLExternal", "filename", "a", "length", "1"))
	})
}

func unknownFields(path string, got, sample any) (unknown []string) {
	switch got := got.(type) {
	case object:
		known, _ := sample.(object)
		for name, value := range got {
			if _, ok := known[name]; !ok {
				unknown = append(unknown, path+"."+name)
			}
			unknown = append(unknown, unknownFields(path+"."+name, value, known[name])...)
		}
	case []any:
		if known, _ := sample.([]any); len(known) > 0 && len(got) > 0 {
			return unknownFields(path, got[0], known[0])
		}
	}
	return unknown
}
