package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"ecobot/bot/internal/rig/fake"
)

// A client is a bot that sends whatever it is told to. It stands in for the
// test too, so that violations are kept and do not fail it.
type client struct {
	testing.TB
	s          *Server
	violations []string // guarded by s.mu
	code       int      // in the last answer
}

func (c *client) Errorf(format string, args ...any) {
	c.violations = append(c.violations, fmt.Sprintf(format, args...))
}

func newClient(t *testing.T) *client {
	c := &client{TB: t}
	c.s = New(c, fake.InMemory)
	return c
}

func (c *client) complaints() string {
	defer c.s.lock()()
	return strings.Join(c.violations, "\n")
}

func (c *client) send(method, path, body string, file ...byte) {
	kind := "application/json"
	if file != nil {
		var b bytes.Buffer
		w := multipart.NewWriter(&b)
		_ = w.WriteField("payload_json", body)
		part, _ := w.CreateFormFile("files[0]", "a.png")
		_, _ = part.Write(file)
		_ = w.Close()
		kind, body = w.FormDataContentType(), b.String()
	}
	req, _ := http.NewRequest(method, c.s.URL+"/api/v9"+path, strings.NewReader(body))
	req.Header = http.Header{"Authorization": {"Bot " + Token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {kind}}
	resp, err := (&http.Client{Transport: &http.Transport{DialContext: c.s.Dial}}).Do(req)
	if err != nil {
		c.Fatal(err)
	}
	defer resp.Body.Close()
	var answer struct{ Code int }
	_ = json.NewDecoder(resp.Body).Decode(&answer)
	c.code = answer.Code
}

func (c *client) post(body string, file ...byte) {
	c.send("POST", "/channels/"+c.s.ChannelID("class")+"/messages", body, file...)
}

// interaction returns the paths of the callback and the webhook of a new
// interaction that is already of an age.
func (c *client) interaction(kind int, age time.Duration) (callback, hook string) {
	defer c.s.lock()()
	in := c.s.interact(kind, c.s.user("ann"), c.s.channel("", "class"), nil, nil)
	in.created, in.excused, in.answered = in.created.Add(-age), false, age > time.Minute
	return "/interactions/" + in.id + "/" + TokenPrefix + in.id + "/callback", "/webhooks/" + appID + "/" + TokenPrefix + in.id
}

// dial sends payloads to the gateway, and reads until it closes.
func (c *client) dial(payloads ...string) {
	conn, resp, err := (&websocket.Dialer{NetDialContext: c.s.Dial}).Dial(c.s.socketURL(socketPath)+"/?v=9&encoding=json", nil)
	if err != nil {
		c.Fatal(err)
	}
	defer resp.Body.Close()
	defer conn.Close()
	for _, p := range payloads {
		_ = conn.WriteMessage(websocket.TextMessage, []byte(p))
	}
	for err == nil {
		_, _, err = conn.ReadMessage()
	}
}

func say(content, more string) string {
	return fmt.Sprintf(`{"content":%q,"allowed_mentions":{"parse":[]}%s}`, content, more)
}

// list repeats an item with each # replaced by its number.
func list(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func buttons(rows, each int, label, id string) string {
	button := fmt.Sprintf(`{"type":2,"style":1,"label":%q,"custom_id":%q}`, label, id)
	return say("hi", `,"components":`+list(rows, `{"type":1,"components":`+list(each, button)+`}`))
}

func modalOf(title string, fields int, id string) string {
	field := fmt.Sprintf(`{"type":18,"label":"l","component":{"type":4,"style":1,"custom_id":%q}}`, id)
	return fmt.Sprintf(`{"type":9,"data":{"custom_id":"m","title":%q,"components":%s}}`, title, list(fields, field))
}

func identify(token string, intents int) string {
	return fmt.Sprintf(`{"op":2,"d":{"token":%q,"intents":%d,"properties":{}}}`, token, intents)
}

// identifyShard identifies as one of two.
func identifyShard(number int) string {
	return fmt.Sprintf(`{"op":2,"d":{"token":%q,"intents":1,"properties":{},"shard":[%d,2]}}`, Token, number)
}

func TestBadRequestsFailTheTest(t *testing.T) {
	long := func(n int) string { return strings.Repeat("é", n) }
	post := func(body string, file ...byte) func(*client) { return func(c *client) { c.post(body, file...) } }
	put := func(body string) func(*client) {
		return func(c *client) { c.send("PUT", "/applications/"+appID+"/commands", "["+body+"]") }
	}
	options := func(list string) func(*client) { return put(`{"name":"eco","description":"d","options":` + list + `}`) }
	respond := func(kind int, age time.Duration, bodies ...string) func(*client) {
		return func(c *client) {
			callback, hook := c.interaction(kind, age)
			for _, body := range bodies {
				c.send("POST", map[bool]string{true: callback, false: hook}[strings.HasPrefix(body, `{"type"`)], body)
			}
		}
	}
	const text, sub = `{"type":3,"name":"t#","description":"d"}`, `{"type":1,"name":"s#","description":"d"`
	const plain = `{"type":3,"name":"t","description":"d"}`

	for want, misbehave := range map[string]func(*client){
		"empty message":            post(say(" ", "")),
		"over 2,000":               post(say(long(2001), "")),
		"may ping":                 post(`{"content":"hi","allowed_mentions":{"parse":null}}`),
		"\"`\" is live":            post(say("```\nopen fence", "")),
		`"<@" is live`:             post(say("hi <@1>", "")),
		"over 5 rows":              post(buttons(6, 1, "a", "#")),
		"1 to 5 buttons":           post(buttons(1, 6, "a", "#")),
		"1 to 80":                  post(buttons(1, 1, long(81), "a")),
		`"a" is not unique`:        post(buttons(1, 2, "a", "a")),
		`é" is not unique, or`:     post(buttons(1, 1, "a", long(101))),
		"can be private":           post(say("hi", `,"flags":64`)),
		"nonce is over":            post(say("hi", `,"nonce":"`+long(26)+`"`)),
		"1 attachments are":        post(say("hi", `,"attachments":[{"id":"0"}]`)),
		"alt text":                 post(say("hi", `,"attachments":[{"id":"0","description":"`+long(1025)+`"}]`), 1),
		"over 10 MiB":              post(say("hi", `,"attachments":[{"id":"0"}]`), make([]byte, maxFile+1)...),
		`"Eco" is not a name`:      put(`{"name":"Eco","description":"d"}`),
		"description of":           put(`{"name":"eco"}`),
		"menu command":             put(`{"type":3,"name":"Load","description":"d"}`),
		"over 25 options":          options(list(26, text)),
		"named twice":              options(list(2, plain)),
		"cannot be nested":         options(list(1, sub+`,"options":`+list(1, sub+"}")+"}")),
		"follows an optional":      options("[" + plain + `,{"type":3,"name":"r","description":"d","required":true}]`),
		"over 8,000":               options(list(25, sub+`,"options":`+list(4, `{"type":3,"name":"t","description":"`+long(100)+`"}`)+"}")),
		"after 3 s":                respond(typeCommand, 4*time.Second, `{"type":5}`),
		"never answered":           func(c *client) { c.interaction(typeComponent, 4*time.Second); c.s.audit() },
		"second first response":    respond(typeCommand, 0, `{"type":5}`, `{"type":5}`),
		"does not answer":          respond(typeCommand, 0, `{"type":6}`),
		"before a first response":  respond(typeCommand, 0, say("hi", "")),
		"older than 15 minutes":    respond(typeCommand, 16*time.Minute, say("hi", "")),
		"public placeholder":       respond(typeCommand, 0, `{"type":5}`, say("secret", `,"flags":64`)),
		"at most 25 choices":       respond(typeAutocomplete, 0, `{"type":8,"data":{"choices":`+list(26, `{"name":"a","value":"a"}`)+`}}`),
		"a title of 1 to 45":       respond(typeComponent, 0, modalOf(long(46), 1, "f#")),
		"1 to 5 fields":            respond(typeComponent, 0, modalOf("t", 6, "f#")),
		`field "l" is not unique`:  respond(typeComponent, 0, modalOf("t", 2, "f")),
		"interaction type 5":       respond(typeSubmit, 0, modalOf("t", 1, "f")),
		"callback: a second first": respond(typeComponent, 0, `{"type":6}`, modalOf("t", 1, "f")),
		"no such route":            func(c *client) { c.send("GET", "/nothing", "") },
		"no such subcommand":       func(c *client) { c.s.SlashWith("ann", "class", "step") },
		"not JSON":                 func(c *client) { c.dial("{") },
		"bad intents":              func(c *client) { c.dial(identify(Token, 1<<8)) },
		"second identify":          func(c *client) { c.dial(identify(Token, 1), identify(Token, 1)) },
		"after close 4004":         func(c *client) { c.dial(identify("wrong", 1)); c.dial(identify("wrong", 1)) },
		"after close 4014": func(c *client) {
			c.s.Set(func(s *Settings) { s.NoIntent = true })
			c.dial(identify(Token, intentContent))
			c.dial(identify(Token, intentContent))
		},
		"shard that does not exist": func(c *client) { c.dial(identifyShard(2)) },
		"identified within 5 s":     func(c *client) { c.dial(identifyShard(0), "{"); c.dial(identifyShard(1), "{") },
		"too few shards": func(c *client) {
			c.s.Set(func(s *Settings) { s.Servers = 5000 })
			c.dial(identifyShard(0))
			c.dial(identifyShard(0))
		},
		"daily limit": func(c *client) {
			c.s.Set(func(s *Settings) { s.Starts = 0 })
			c.dial(identify("wrong", 1))
		},
		"over the rate limit": func(c *client) {
			for range 7 {
				c.post(say("hi", ""))
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				c := newClient(t)
				c.s.schemas = nil // which would catch some of these first
				misbehave(c)
				if got := c.complaints(); !strings.Contains(got, want) {
					t.Errorf("got violations %q", got)
				}
			})
		})
	}
}

func TestBodiesAreCheckedAgainstTheSpec(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClient(t)
		if c.s.schemas == nil {
			t.Skip("ECO_SPECS is not set")
		}
		c.post(say("hi", `,"tts":"yes"`))
		if got := c.complaints(); !strings.Contains(got, "OpenAPI") {
			t.Errorf("got violations %q", got)
		}
	})
}

func TestGoodRequestsPass(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClient(t)
		c.post(buttons(1, 5, "a", "#"))
		c.post(say("\\*a\\* `\\*`", `,"attachments":[{"id":"0","description":"a dot"}]`), 1)
		if m := c.s.Log().Await(t, 1, "*a* `\\*`"); len(m.Files) != 1 || m.Files[0].Alt != "a dot" {
			t.Errorf("got %+v", m)
		}
		c.s.Deny("class", SendMessages)
		c.post(say("hi", ""))
		if got := c.complaints(); got != "" || c.code != 50013 {
			t.Errorf("got code %d and violations %s", c.code, cmp.Or(got, "none"))
		}
	})
}

func TestStreamKeepsNoHistory(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := newClient(t)
		c.s.schemas = nil
		shown := 0
		c.s.Stream(func(fake.Message) { shown++ })
		for range 3 * remembered {
			callback, _ := c.interaction(typeCommand, 0)
			c.send("POST", callback, `{"type":4,"data":`+say("hi", "")+`}`)
		}
		defer c.s.lock()()
		if kept := max(len(c.s.messages), len(c.s.interactions)); shown != 3*remembered || kept > 2*remembered || c.s.log.Len() > 0 {
			t.Errorf("showed %d, kept %d, logged %d", shown, kept, c.s.log.Len())
		}
	})
}
