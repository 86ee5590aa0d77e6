package e2e

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/time/rate"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
	"ecobot/bot/terminal"
)

// A stage is a bot behind one adapter, taking the terminal's language.
type stage interface {
	start()
	stop() // may be called twice
	do(typed string, files map[string][]byte)
	log() *fake.Log
}

func newStage(t *testing.T, adapter string, run runner) (s stage) {
	switch adapter {
	case "terminal":
		s = &terminalStage{t: t, dir: t.TempDir()}
	case "web":
		s = newWebStage(t, run.network)
	default:
		service := newServiceOn(t, adapter, run.network)
		service.MakeHost("you")
		s = &chatStage{t: t, service: service, run: run, db: tempStore(t), user: "you", channel: "general"}
	}
	s.start()
	t.Cleanup(s.stop)
	return s
}

type terminalStage struct {
	t        *testing.T
	dir      string
	keys     *io.PipeWriter
	halt     func()
	messages fake.Log
}

func (s *terminalStage) log() *fake.Log { return &s.messages }

func (s *terminalStage) stop() {
	s.halt()
	check(s.t, s.keys.Close())
}

func (s *terminalStage) start() {
	var in io.Reader
	in, s.keys = io.Pipe()
	s.halt = launch(s.t, filepath.Join(s.dir, "eco.db"), func(ctx context.Context, b *bot.Bot) error {
		return terminal.Run(ctx, b, terminal.Config{In: in, Out: s, Files: filepath.Join(s.dir, "saved")})
	})
}

func (s *terminalStage) do(typed string, files map[string][]byte) {
	if rest, ok := strings.CutPrefix(typed, "/upload "); ok {
		name, command, _ := strings.Cut(rest, " ")
		typed = "/upload " + s.save(name, files[name]) + " " + command
	} else if strings.HasPrefix(typed, "/press ") {
		lines := strings.Split(typed, "\n")
		for i, name := range lines {
			if data, ok := files[name]; ok {
				lines[i] = s.save(name, data)
			}
		}
		typed = strings.Join(lines, "\n")
	}
	_, err := io.WriteString(s.keys, typed+"\n")
	check(s.t, err)
}

// save writes a file, and returns its path as somebody would type it.
func (s *terminalStage) save(name string, data []byte) string {
	path := filepath.Join(s.dir, name)
	check(s.t, os.WriteFile(path, data, 0o600))
	return `"` + path + `"`
}

var savedLine = regexp.MustCompile(`(?m)^Saved (.*)$`)

// Write takes one printed message apart.
func (s *terminalStage) Write(printed []byte) (int, error) {
	m := fake.Message{Text: string(printed)}
	m.Edit = strings.Contains(m.Text, "(edited)\n")
	if strings.Contains(m.Text, "\n"+fake.FormMark) {
		m.Form = new(fake.Form)
	}
	if private := privately.FindStringSubmatch(m.Text); private != nil {
		m.Only = private[1]
	}
	for _, saved := range savedLine.FindAllStringSubmatch(m.Text, -1) {
		data, err := os.ReadFile(saved[1])
		if err != nil {
			return 0, err
		}
		m.Files = append(m.Files, fake.File{Name: filepath.Base(saved[1]), Data: data})
	}
	s.messages.Add(m)
	return len(printed), nil
}

// A chatStage does on Discord or Slack what the terminal's commands stand for.
type chatStage struct {
	t             *testing.T
	service       fake.Service
	run           runner
	db            string
	halt          func()
	user, channel string
	paces         map[string]*rate.Limiter
}

func (s *chatStage) log() *fake.Log { return s.service.Log() }
func (s *chatStage) stop()          { s.halt() }

func (s *chatStage) start() {
	s.user, s.channel, s.paces = "you", "general", map[string]*rate.Limiter{}
	s.halt = s.run.start(s.t, s.db, s.service)
}

var tag = regexp.MustCompile(`@\w+`)

func (s *chatStage) do(typed string, files map[string][]byte) {
	switch verb, rest, _ := strings.Cut(typed, " "); verb {
	case "/as":
		s.user = rest
	case "/in":
		s.channel = rest
	case "/wait":
	case "/press":
		s.pace()
		label, answers, hasForm := strings.Cut(rest, "\n")
		from := s.log().Len()
		m, button := s.find(s.log(), label)
		if s.service.Press(s.user, m, button); hasForm {
			s.fill(from, strings.Split(answers, "\n"), files)
		}
	case "/upload":
		s.pace()
		name, command, _ := strings.Cut(rest, " ")
		s.upload(fake.File{Name: name, Data: files[name]}, command)
	case "@eco":
		s.pace()
		s.service.Mention(s.user, s.channel, rest)
	default:
		s.pace()
		s.service.Slash(s.user, s.channel, tag.ReplaceAllStringFunc(cmp.Or(typed, "step"), func(word string) string {
			return s.service.Tag(word[1:])
		}))
	}
}

// pace keeps each person just within the bot's limit on commands.
func (s *chatStage) pace() {
	if s.paces[s.user] == nil {
		s.paces[s.user] = rate.NewLimiter(1, 9)
	}
	check(s.t, s.paces[s.user].Wait(s.t.Context()))
}

func (s *chatStage) upload(f fake.File, command string) {
	discord, hasFileOption := s.service.(*fakediscord.Server)
	switch {
	case command == "":
		s.service.Drop(s.user, s.channel, f)
	case hasFileOption:
		discord.SlashWith(s.user, s.channel, command, f)
	default:
		s.service.Mention(s.user, s.channel, command, f)
	}
}

// find takes the whole label. It finds the button on the newest message that
// has it, counting a message as new when it is edited, as the terminal does.
func (s *chatStage) find(log *fake.Log, label string) (fake.Message, fake.Button) {
	seen := map[string]bool{}
	for _, m := range slices.Backward(log.Since(0)) {
		if seen[m.ID] || m.Channel != s.channel || m.Only != "" && m.Only != s.user {
			continue
		}
		seen[m.ID] = true
		if i := slices.IndexFunc(m.Buttons, func(b fake.Button) bool { return b.Label == label }); i >= 0 {
			return m, m.Buttons[i]
		}
	}
	s.t.Fatalf("%s sees no button %q", s.user, label)
	return fake.Message{}, fake.Button{}
}

// fill waits for the user's form to appear after a place in the log, and submits it.
func (s *chatStage) fill(from int, lines []string, files map[string][]byte) {
	isForm := func(m fake.Message) bool { return m.Form != nil && m.Only == s.user }
	if !fake.Eventually(s.log().Network.Timeout(), func() bool { return slices.ContainsFunc(s.log().Since(from), isForm) }) {
		s.t.Fatalf("no form opened for %s; got:%s", s.user, describe(s.log().Since(from)))
	}
	s.pace()
	s.service.Fill(s.user, answersOf(lines, files)...)
}

func answersOf(lines []string, files map[string][]byte) []fake.Answer {
	answers := make([]fake.Answer, len(lines))
	for i, line := range lines {
		if data, ok := files[line]; ok {
			answers[i].File = &fake.File{Name: line, Data: data}
		} else {
			answers[i].Text = line
		}
	}
	return answers
}
