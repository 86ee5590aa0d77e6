package terminal

import (
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/sim"
)

const (
	firstRoom  = "general"
	directRoom = "dm" // each person's direct messages with the bot

	ownHelp = "In the terminal, Enter alone steps, and:\n" +
		"/as NAME                speak as someone else (`you` is the host)\n" +
		"/in CHANNEL             go to another channel (`dm` is private)\n" +
		"/upload FILE [command]  drop a file, or send it with a command\n" +
		"/press LABEL            press the newest button with that label\n" +
		"/wait                   wait until the open round or the play ends\n" +
		"/quit                   leave; the worlds are kept"
)

var (
	firstUser = chat.User{ID: "you", Name: "you"}
	ownVerbs  = []string{"/as", "/in", "/upload", "/press", "/wait", "/quit"}
	// Compiling this would slow every start of eco, so it waits until it is needed.
	plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[@#]?([\pL\pN][\pL\pM\pN_.'-]{0,31})$`) })
)

// A session is who is speaking, and where.
type session struct {
	port    *bot.Port
	screen  *screen
	user    chat.User
	room    string
	form    *openForm // that the next lines fill in, or nil
	leaving bool
}

func (s *session) channel() chat.ChannelID {
	if s.room == directRoom {
		return chat.ChannelID(directRoom + ":" + string(s.user.ID))
	}
	return chat.ChannelID(s.room)
}

func (s *session) prompt() string { return s.user.Name + " #" + s.room + "> " }

// obey carries out one command, the terminal's own or the bot's.
func (s *session) obey(ctx context.Context, command string) {
	verb, rest := cutWord(command)
	var err error
	switch verb = strings.ToLower(verb); verb {
	case "/as":
		err = s.speakAs(rest)
	case "/in":
		err = s.enter(rest)
	case "/upload":
		err = s.upload(ctx, rest)
	case "/press":
		err = s.press(ctx, rest)
	case "/wait":
		err = s.wait(ctx)
	case "/quit", "/exit", "quit", "exit":
		s.leaving = true
	case "":
		s.say(ctx, "step")
	default:
		if advice := nearOwnVerb(verb); advice != "" {
			err = sim.Errorf("There is no command %s.%s", sim.Quote(verb), advice)
		} else {
			s.say(ctx, commandText(command))
		}
	}
	if err != nil {
		s.screen.print(err.Error())
	}
}

// nearOwnVerb returns advice for a word that is one of the terminal's own verbs
// but for a slip or its slash, and "" for any that is the bot's to answer.
func nearOwnVerb(verb string) string {
	name, slashed := strings.CutPrefix(verb, "/")
	isBots := slices.ContainsFunc(bot.Commands(), func(c chat.Command) bool { return c.Name == name })
	if isBots || !slashed && !slices.Contains(ownVerbs, "/"+name) {
		return ""
	}
	return sim.DidYouMean("/"+name, ownVerbs)
}

// commandText returns what the bot would get of a line typed in chat.
func commandText(line string) string {
	if first, rest := cutWord(line); strings.EqualFold(first, "/eco") || strings.EqualFold(first, "@eco") {
		line = rest
	}
	if strings.HasPrefix(line, fence) {
		return "load " + line
	}
	return strings.TrimPrefix(line, "/")
}

func cutWord(text string) (word, rest string) {
	i := strings.IndexFunc(text, unicode.IsSpace)
	if i < 0 {
		return text, ""
	}
	return text[:i], strings.TrimSpace(text[i:])
}

func (s *session) say(ctx context.Context, text string) {
	s.send(ctx, chat.Request{Via: chat.Slash, Text: text})
	if text == "" || strings.EqualFold(text, "help") {
		s.screen.print(ownHelp)
	}
}

// send hands the bot a request from the present speaker, and reports whether it
// was answered.
func (s *session) send(ctx context.Context, r chat.Request) bool {
	reply := &responder{screen: s.screen, channel: s.channel(), user: s.user, pressed: r.Message}
	r.ID = chat.RequestID(rand.Text()) // the store remembers ids from before a restart
	r.Channel, r.Direct, r.User, r.Responder = s.channel(), s.room == directRoom, s.user, reply
	host := r.Direct || r.User.ID == firstUser.ID
	r.IsHost = func(context.Context) (bool, error) { return host, nil }
	r.LookUpZone = func(context.Context) string { return "Local" }
	r.FindUser = func(_ context.Context, word string) (chat.User, bool) { return userNamed(word) }
	s.port.Handle(context.WithoutCancel(ctx), r)
	s.form = reply.form
	return reply.answered
}

func userNamed(word string) (chat.User, bool) {
	m := plainName().FindStringSubmatch(word)
	if m == nil {
		return chat.User{}, false
	}
	return chat.User{ID: chat.UserID(strings.ToLower(m[1])), Name: m[1]}, true
}

func (s *session) speakAs(name string) error {
	user, ok := userNamed(name)
	if !ok {
		return sim.Errorf("`/as` takes a name of one word, up to 32 letters, such as `/as ann`.")
	}
	s.user = user
	s.screen.moveTo(s.channel())
	return nil
}

func (s *session) enter(room string) error {
	m := plainName().FindStringSubmatch(room)
	if m == nil {
		return sim.Errorf("`/in` takes a channel's name of one word, up to 32 letters, such as `/in biology`.")
	}
	s.room = strings.ToLower(m[1])
	s.screen.moveTo(s.channel())
	return nil
}

func (s *session) upload(ctx context.Context, words string) error {
	path, command := cutPath(words)
	if path == "" {
		return sim.Errorf("`/upload` takes a file and, if you like, a command, such as `/upload glider.rle identify`.")
	}
	file, err := attach(path)
	if err != nil {
		return err
	}
	r := chat.Request{Via: chat.Drop, Files: []chat.Upload{file}}
	// No command has a dot in its name, so such a word is a second file: the pattern's rule.
	if second, rest := cutPath(command); strings.Contains(second, ".") {
		if file, err = attach(second); err != nil {
			return err
		}
		r.Files, command = append(r.Files, file), rest
	}
	if command != "" {
		r.Via, r.Text = chat.Slash, commandText(command)
	}
	if !s.send(ctx, r) {
		s.screen.hint("(No answer: a dropped file that is not a world is ignored. `/upload FILE load` says why.)")
	}
	return nil
}

func (s *session) press(ctx context.Context, label string) error {
	label = strings.Join(strings.Fields(strings.Trim(label, "[]")), " ")
	if label == "" {
		return sim.Errorf("`/press` takes a button's label, such as `/press Step 5`.")
	}
	message, button, ok := s.screen.findButton(s.user.ID, label)
	if !ok {
		return sim.Errorf("No button here starts with %s. `show` draws the board's buttons again, and `vote` an open ballot's.", sim.Quote(label))
	}
	s.send(ctx, chat.Request{Via: chat.Press, Message: message, Button: button})
	return nil
}

func (s *session) wait(ctx context.Context) error {
	s.screen.hint("(Waiting. Ctrl-C gives the prompt back.)")
	waited, err := s.port.Wait(ctx, s.channel())
	switch {
	case errors.Is(err, context.Canceled):
		return sim.Errorf("Stopped waiting. The round or the play goes on.")
	case err == nil && !waited:
		return sim.Errorf("No round is open here, and no play is due to end. `vote` or `predict` opens a round.")
	}
	return err
}

// complete extends a line by as much as all that could come next has in common.
func (s *session) complete(line string) string {
	var lines []string
	if command, typed, ok := strings.Cut(line, " "); ok {
		for _, c := range s.port.Complete(s.channel(), command, typed) {
			lines = append(lines, command+" "+c.Value)
		}
	} else {
		for _, c := range bot.Commands() {
			lines = append(lines, c.Name+" ")
		}
		for _, verb := range ownVerbs {
			lines = append(lines, verb+" ")
		}
	}
	common := ""
	for _, l := range lines {
		if l == line || !strings.HasPrefix(l, line) {
			continue
		}
		if common == "" {
			common = l
		}
		for !strings.HasPrefix(l, common) {
			common = common[:len(common)-1]
		}
	}
	return max(line, strings.ToValidUTF8(common, ""))
}
