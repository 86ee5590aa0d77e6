package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"ecobot/bot/chat"

	"ecobot/sim"
)

// A path is in quotes or has its spaces escaped, as when a file is dragged onto
// a terminal. Other backslashes are Windows's.
var leadingPath = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|((?:\\ |\S)*))\s*`)

// cutPath splits the words after /upload into the file and the command.
func cutPath(words string) (path, command string) {
	m := leadingPath.FindStringSubmatch(words)
	path = m[1] + m[2] + strings.ReplaceAll(m[3], `\ `, " ")
	if inHome, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, inHome)
		}
	}
	return path, words[len(m[0]):]
}

// attach offers a file to the bot, which reads it only if it wants it.
func attach(path string) (chat.Upload, error) {
	unreadable := func(err error) error {
		return sim.Errorf("Cannot read %s: %v. Check the path, and put it in quotes if it has spaces.", sim.Quote(path), errors.Unwrap(err))
	}
	info, err := os.Stat(path)
	if err != nil {
		return chat.Upload{}, unreadable(err)
	}
	if !info.Mode().IsRegular() {
		return chat.Upload{}, sim.Errorf("%s is not a plain file. Give `/upload` the path of one.", sim.Quote(path))
	}
	read := func(_ context.Context, limit int64) ([]byte, error) {
		f, err := os.Open(path)
		if err != nil {
			return nil, unreadable(err)
		}
		defer f.Close()
		return io.ReadAll(io.LimitReader(f, limit+1))
	}
	return chat.Upload{Name: info.Name(), Size: info.Size(), Read: read}, nil
}

// A folder keeps attachments.
type folder struct {
	dir  string
	used map[string]int // the last number given to each name
}

func newFolder(dir string) *folder { return &folder{cmp.Or(dir, "."), map[string]int{}} }

var unsafeInName = regexp.MustCompile(`[^\w.-]+`)

// save writes a file under a name that nothing else has: chart.png, chart-2.png.
func (d *folder) save(f chat.File) (path string, err error) {
	name := strings.Trim(unsafeInName.ReplaceAllString(f.Name, "-"), ".-")
	if !filepath.IsLocal(name) { // empty, or a device on Windows
		name = "file" + name
	}
	if err := os.MkdirAll(d.dir, 0o755); err != nil {
		return "", err
	}
	ext := filepath.Ext(name)
	for {
		d.used[name]++
		path = filepath.Join(d.dir, name)
		if n := d.used[name]; n > 1 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), n, ext)
		}
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = out.Write(f.Data)
		return path, errors.Join(err, out.Close())
	}
}
