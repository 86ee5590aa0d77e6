package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"ecobot/bot/internal/rig/fake"
)

// An exchange is one thing typed, and what must come of it.
type exchange struct {
	where   string // file and line
	typed   string
	replies []reply
	files   []string
}

// A reply describes one message.
type reply struct {
	only   string
	form   bool
	has    []string
	hasNot []string
}

var (
	forAdapters = regexp.MustCompile(`^((?:terminal|discord|slack|web|,)+): `)
	privately   = regexp.MustCompile(`^\(only (\S+) can see this\)`)
)

// parse reads the lines of a transcript that are meant for one adapter.
func parse(name, text, adapter string) (exchanges []exchange) {
	for i, line := range strings.Split(text, "\n") {
		if m := forAdapters.FindStringSubmatch(line); m != nil {
			if !strings.Contains(m[1], adapter) {
				continue
			}
			line = line[len(m[0]):]
		}
		switch mark, rest, _ := strings.Cut(line, " "); {
		case line == "" || mark == "#":
		case mark == ">":
			exchanges = append(exchanges, exchange{where: fmt.Sprintf("%s:%d", name, i+1), typed: rest})
		default:
			exchanges[len(exchanges)-1].add(line)
		}
	}
	return exchanges
}

func (e *exchange) add(line string) {
	mark, rest, _ := strings.Cut(line, " ")
	switch mark {
	case ".":
		e.typed += "\n" + rest
		return
	case "Saved":
		e.files = append(e.files, rest)
		return
	}
	if mark == "+" || len(e.replies) == 0 {
		e.replies = append(e.replies, reply{})
	}
	switch r := &e.replies[len(e.replies)-1]; {
	case mark == "+":
	case mark == "!":
		r.hasNot = append(r.hasNot, rest)
	case privately.MatchString(line):
		r.only = privately.FindStringSubmatch(line)[1]
	default:
		r.form = r.form || mark == fake.FormMark
		r.has = append(r.has, line)
	}
}

// pattern matches lines in order. A number that ends one must end there, so
// that "step 5" does not pass for "step 50".
func pattern(lines ...string) *regexp.Regexp {
	var parts []string
	for _, line := range lines {
		part := strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")
		if strings.TrimRight(line, "0123456789") != line {
			part += `\b`
		}
		parts = append(parts, part)
	}
	return regexp.MustCompile(strings.Join(parts, `(?s:.*)`))
}

func (r reply) matches(m fake.Message) bool {
	text := asPrinted(m)
	return r.form == (m.Form != nil) && (r.form || m.Only == r.only) && pattern(r.has...).MatchString(text) &&
		!slices.ContainsFunc(r.hasNot, func(line string) bool { return pattern(line).MatchString(text) })
}

func asPrinted(m fake.Message) string {
	var labels []string
	for _, b := range m.Buttons {
		labels = append(labels, "["+b.Label+"]")
	}
	return strings.TrimSpace(m.Text + "\n" + strings.Join(labels, " "))
}

func describe(messages []fake.Message) string {
	var text strings.Builder
	for _, m := range messages {
		fmt.Fprintf(&text, "\n--- only=%q edit=%v\n%s", m.Only, m.Edit, asPrinted(m))
		for _, f := range m.Files {
			fmt.Fprintf(&text, "\nSaved %s", f.Name)
		}
	}
	return text.String()
}

// A player takes a stage through transcripts.
type player struct {
	t       *testing.T
	adapter string
	stage   stage
	files   map[string][]byte // to upload, by name
	from    int               // in the log: where answers to the latest command begin
	claimed map[int]bool      // the messages that were expected
}

func newPlayer(t *testing.T, adapter string, run runner) *player {
	return &player{t: t, adapter: adapter, stage: newStage(t, adapter, run), files: map[string][]byte{}, claimed: map[int]bool{}}
}

// playFile plays a whole lesson, and stops the bot.
func (p *player) playFile(path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		p.t.Fatal(err)
	}
	for _, f := range archive.Files {
		p.files[f.Name] = f.Data
	}
	p.play(filepath.Base(path), string(archive.Comment))
	p.stage.stop()
	for i, m := range p.stage.log().Since(0) {
		if !p.claimed[i] && !m.Edit && m.Form == nil {
			p.t.Errorf("the transcript does not expect:%s", describe([]fake.Message{m}))
		}
	}
}

// play returns the last message that the transcript expects.
func (p *player) play(name, transcript string) (last fake.Message) {
	for _, e := range parse(name, transcript, p.adapter) {
		if e.typed != "/wait" { // a result may come before anybody waits for it
			p.from = p.stage.log().Len()
		}
		if e.typed == "/restart" {
			p.stage.stop()
			p.stage.start()
		} else {
			p.stage.do(e.typed, p.files)
		}
		for _, r := range e.replies {
			last = p.await(e, r, func(i int, m fake.Message) bool { return !p.claimed[i] && r.matches(m) })
		}
		for _, name := range e.files {
			p.await(e, reply{has: []string{"Saved " + name}}, func(_ int, m fake.Message) bool {
				i := slices.IndexFunc(m.Files, func(f fake.File) bool { return pattern(name).MatchString(f.Name) })
				if i >= 0 {
					p.files[name] = m.Files[i].Data
					checkFile(p.t, m.Files[i])
				}
				return i >= 0
			})
		}
		if testing.Verbose() {
			p.t.Logf("> %s%s", e.typed, describe(p.stage.log().Since(p.from)))
		}
	}
	return last
}

func (p *player) await(e exchange, want reply, is func(int, fake.Message) bool) fake.Message {
	var found fake.Message
	checked, within := p.from, p.stage.log().Network.Timeout()
	if e.typed == "/wait" && p.stage.log().Network == fake.InMemory {
		within = time.Hour
	}
	if !fake.Eventually(within, func() bool {
		for _, found = range p.stage.log().Since(checked) {
			if is(checked, found) {
				p.claimed[checked] = true
				return true
			}
			checked++
		}
		return false
	}) {
		p.t.Fatalf("%s: > %s\nwant a message with only=%q that has %q and not %q; got:%s",
			e.where, e.typed, want.only, want.has, want.hasNot, describe(p.stage.log().Since(p.from)))
	}
	return found
}
