package command_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/rig/bottest"
)

var (
	codeSpan = regexp.MustCompile("`([^`\n]+)`")
	// A usage has a placeholder or a choice of words, and so is not meant to be typed as it is.
	usage = regexp.MustCompile(`[…\[%]|\b[A-Z]+\b|key=|\w\|\w|[ =]$`)
)

// suggestedIn returns the commands that a text spells out. A command's bare name is only
// a mention of it.
func suggestedIn(text string) (commands []string) {
	for _, m := range codeSpan.FindAllStringSubmatch(text, -1) {
		line := strings.TrimPrefix(m[1], "/eco ")
		name, _, hasArgs := strings.Cut(line, " ")
		isCommand := line != m[1] || slices.ContainsFunc(table.Commands(), func(c command.Command) bool { return c.Name == name })
		if isCommand && hasArgs && !usage.MatchString(line) {
			commands = append(commands, line)
		}
	}
	return commands
}

// suggestedInSource returns the commands that the module's strings spell out, and where.
func suggestedInSource(t *testing.T) map[string]string {
	found := map[string]string{}
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text, _ := strconv.Unquote(literal.Value)
				for _, line := range suggestedIn(text) {
					found[line] = path
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// mistakes are typed in every kind of world, for the advice that they get.
var mistakes = []string{
	"add", "add 5", "add dragons", "add wall 15 0 15 29", "add wall at 15 0 to 15", "add wall to 3 4", "add walls from 1 1",
	"add walls 3 from 0 0 to 5 5", "add walls at 1 1 from 2 2 to 3 3", "add walls 3 4", "add walls at 3", "add walls at 999 999",
	"remove", "remove dragons", "remove wall 1 2 3", "set", "set starve", "set dragons=2", "set size=9", "step five", "undo 99", "redo",
	"new", "new toy", "predator", "show zoom", "show at 1", "show at 9999 9999", "show zoom 2", "stats", "stats soon", "gif soon", "identify",
	"predict 5 dragons", "predict soon", "guess 5", "vote 2", "vote Prey | Predators", "vote show", "play soon", "pause",
	"experiment dragons", "experiment remove", "experiment set starve", "experiment size=9 add walls", "experiment runs=1 steps=1",
	"species", "species mine", "species Fluffles speed=2", "species rename foxes", "export", "export rle", "export description", "room", "homework",
}

// suggestedInReplies returns the commands that help and refusals spell out, and after what.
func suggestedInReplies(s *bottest.School) map[string]string {
	found := map[string]string{}
	ask := func(channel, line string) {
		for _, suggested := range suggestedIn(s.Send(teacher, chat.Request{Channel: chat.ChannelID(channel), Text: line}).Text()) {
			if !strings.Contains(line, suggested) {
				found[suggested] = "the reply to " + strconv.Quote(line) + " in " + channel
			}
		}
	}
	for _, cmd := range table.Commands() {
		ask("a new channel", "help "+cmd.Name)
	}
	for _, kind := range channel.KindNames() {
		for _, line := range append([]string{"help " + kind, "new " + kind + " seed=1"}, mistakes...) {
			ask(kind, line)
		}
	}
	return found
}

// A situation is a state of a channel for which advice is given.
type situation struct {
	host, member []string // The host types first.
	attached     []chat.Upload
}

var situations = []situation{
	{host: []string{"new predator seed=1"}},
	{host: []string{"new life seed=1"}},
	{host: []string{"new vitality seed=1"}},
	{host: []string{"new ecosystem seed=1"}},
	{host: []string{"new ecosystem scenario=moths seed=1"}},
	{host: []string{"new predator size=12 seed=1", "room host add @name"}, member: []string{"step", "step", "step 300"}},
	{host: []string{"new predator seed=1", "vote"}},
	{host: []string{"new predator seed=1", "predict"}},
	{host: []string{"new predator seed=1", "predict 1", "guess 1", "vote close"}},
	{host: []string{"new predator seed=1", "play"}},
	{host: []string{"new predator seed=1", "show screen"}},
	{host: []string{"new ecosystem seed=1", "lab quadrats"}},
	{host: []string{"ask Why?", "answer Soot"}},
	{host: []string{"lesson life"}},
	{host: []string{"homework set"}},
	{attached: []chat.Upload{bottest.File("input.txt", bottest.Homework+bottest.Homework)}},
}

// try has a host type a line in a new channel that is in the situation.
func (in situation) try(s *bottest.School, line string) (reply bottest.Sent, ok bool) {
	channel := chat.ChannelID(strconv.Itoa(s.LastID))
	for _, text := range in.host {
		s.Send(teacher, chat.Request{Channel: channel, Text: text})
	}
	for _, text := range in.member {
		s.Send("ann", chat.Request{Channel: channel, Text: text})
	}
	reply = s.Send(teacher, chat.Request{Channel: channel, Text: line, Files: in.attached}).Has()
	asksFirst := line == "room forget" && len(reply.Buttons) > 0
	return reply, s.Outcome() == chat.OK || asksFirst
}

func TestEveryCommandThatAReplySuggestsWorks(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it tries over a hundred commands in several worlds")
	}
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		suggested := suggestedInSource(t)
		maps.Copy(suggested, suggestedInReplies(s))
		if len(suggested) < 100 {
			t.Errorf("only %d commands were found", len(suggested))
		}
		for line, where := range suggested {
			var refusals []string
			works := slices.ContainsFunc(situations, func(in situation) bool {
				reply, ok := in.try(s, quickly(line))
				refusals = append(refusals, reply.Text)
				return ok
			})
			if !works {
				t.Errorf("%s suggests %q, which is refused:\n%s", where, line, strings.Join(slices.Compact(refusals), "\n"))
			}
		}
	})
}

// quickly cuts an experiment down to one short run. Of two settings, the later counts.
func quickly(line string) string {
	if strings.HasPrefix(line, "experiment ") {
		return line + " runs=1 steps=1"
	}
	return line
}
