package lesson

import (
	"cmp"
	"embed"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

//go:embed builtin/*.md
var builtinFiles embed.FS

// A builtin is a lesson that comes with eco.
type builtin struct {
	name, title string
	file        []byte
}

// id goes in a button. It comes of the name alone, so that it holds when lessons are added.
func (b builtin) id() uint64 { return uint64(crc32.ChecksumIEEE([]byte(b.name))) }

// builtins are in the order of their titles, which start with their topics.
var builtins = sync.OnceValue(func() (all []builtin) {
	paths, _ := fs.Glob(builtinFiles, "builtin/*") // Embedded files always open, and the tests read each.
	for _, p := range paths {
		file, _ := builtinFiles.ReadFile(p)
		s, _ := read(file)
		all = append(all, builtin{strings.TrimSuffix(path.Base(p), ".md"), s.Title, file})
	}
	slices.SortFunc(all, func(a, b builtin) int { return cmp.Compare(a.title, b.title) })
	return all
})

// findBuiltin takes a lesson's name, or words that are in one title alone.
func findBuiltin(words string) (builtin, error) {
	names := []string{"next", "skip", "stop", "list"}
	var titled []builtin
	for _, b := range builtins() {
		if b.name == strings.ReplaceAll(words, " ", "-") {
			return b, nil
		}
		if names = append(names, b.name); strings.Contains(" "+strings.ToLower(strings.ReplaceAll(b.title, ":", ""))+" ", " "+words+" ") {
			titled = append(titled, b)
		}
	}
	if len(titled) == 1 {
		return titled[0], nil
	}
	return builtin{}, sim.Errorf("There is no lesson %s.%s `/eco lesson list` has them all.", sim.Quote(words), sim.DidYouMean(words, names))
}

func list(c *channel.Call) error {
	const mostButtons = 25
	m := chat.Message{Text: "Each lesson takes about 20 minutes. A host starts one by its button or its name, as in `/eco lesson moths`, and then presses Next.", Private: true}
	for _, b := range builtins() {
		m.Text += "\n`" + b.name + "` " + b.title
		if len(m.Buttons) < mostButtons {
			m.Buttons = append(m.Buttons, reply.Button(reply.Capitalised(b.name), startVerb, b.id()))
		}
	}
	m.Text += "\nTo teach one of your own, see `/eco help lesson`."
	return c.Reply(m)
}

func (t teacher) pressStart(c *channel.Call, id uint64) error {
	i := slices.IndexFunc(builtins(), func(b builtin) bool { return b.id() == id })
	if i < 0 {
		return reply.ErrUnknownButton
	}
	return t.start(c, builtins()[i].file)
}
