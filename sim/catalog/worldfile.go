package catalog

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"ecobot/sim"
)

const (
	worldFormat  = "eco-world"
	worldVersion = 1
)

// A worldFile holds a world exactly. Only State is needed to restore it; the
// step is there for people.
type worldFile struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	Kind     string `json:"kind"`
	Step     int64  `json:"step"`
	Checksum string `json:"checksum"`
	State    []byte `json:"state"`

	History *history `json:"history,omitempty"`
}

// A history is a world's populations over time.
type history struct {
	sim.SeriesHeader
	Columns []byte `json:"columns"`
}

// sum covers the values and not their spelling, so an editor may indent the
// file or change its line ends.
func (f worldFile) sum() string {
	h := sha256.New()
	fmt.Fprintf(h, "%s %d %s %d\n", f.Format, f.Version, f.Kind, f.Step)
	h.Write(f.State)
	if f.History != nil {
		_ = json.NewEncoder(h).Encode(f.History) //nolint:errchkjson // It holds only numbers and strings.
	}
	return fmt.Sprintf("sha256:%x", h.Sum(nil))
}

// Export returns a world file: JSON from which [Open] restores the world exactly, but for
// who owns its species. A file travels, so it names nobody.
func Export(w sim.World) ([]byte, error) { return ExportWithHistory(w, nil) }

// ExportWithHistory is [Export] for a world whose past is on record.
func ExportWithHistory(w sim.World, past *sim.Series) ([]byte, error) {
	if _, ok := w.(sim.Designable); ok {
		w = w.Clone()
		w.(sim.Designable).Reown(func(sim.Owner) sim.Owner { return sim.Owner{} })
	}
	state, err := w.MarshalBinary()
	if err != nil {
		return nil, fmt.Errorf("exporting a world: %w", err)
	}
	status := w.Status()
	f := worldFile{Format: worldFormat, Version: worldVersion, Kind: status.Kind.Name, Step: status.Step, State: state}
	if past != nil {
		f.History = new(history)
		f.History.SeriesHeader, f.History.Columns = past.Pack()
	}
	f.Checksum = f.sum()
	data, err := json.MarshalIndent(f, "", "  ")
	if len(data) >= MaxFile {
		return nil, sim.Errorf("This world is too large for a world file, which must be under %d MiB to load again.", MaxFile>>20)
	}
	return append(data, '\n'), err
}

// A tool may have sorted the keys, so any of them may come first.
var worldStart = regexp.MustCompile(`^\s*\{\s*"(?:format|version|kind|step|checksum|state|history)"`)

// isWorldFile lets something stand above the JSON only in a file that we were
// asked to read. One that was dropped may merely quote a world file.
func isWorldFile(text string, dropped bool) bool {
	head := text[:min(len(text), 1000)]
	if !dropped {
		head = head[max(strings.Index(head, "{"), 0):]
	}
	return worldStart.MatchString(head) && strings.Contains(text, `"`+worldFormat+`"`)
}

const again = "Send the file just as `export world` gave it."

func readWorld(text string, l sim.Limits) (sim.File, error) {
	f, err := parseWorldFile(text)
	if err != nil {
		return sim.File{}, err
	}
	w, err := f.world(l)
	if err != nil {
		return sim.File{}, err
	}
	file := sim.File{Kind: w.Status().Kind, World: w}
	if f.History != nil {
		past, rest, ok := f.History.Unpack(f.History.Columns)
		if !ok || len(rest) > 0 || !past.LeadsTo(w) {
			return sim.File{}, sim.Errorf("The world file has been edited: its history is not that of its world. %s", again)
		}
		file.History = &past
	}
	return file, nil
}

func parseWorldFile(text string) (*worldFile, error) {
	if len(text) > MaxFile {
		return nil, sim.Errorf("A world file is at most %d MiB, zipped or not. %s", MaxFile>>20, again)
	}
	var f worldFile
	d := json.NewDecoder(strings.NewReader(text))
	d.DisallowUnknownFields()
	err := d.Decode(&f)
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	_, garbled := errors.AsType[base64.CorruptInputError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, sim.Errorf("The world file is cut short: it stops in line %d. %s", 1+strings.Count(strings.TrimSpace(text), "\n"), again)
	case broken:
		return nil, sim.Errorf("Line %d: the world file has been cut or edited, and is no longer JSON. %s",
			1+strings.Count(text[:syntax.Offset-1], "\n"), again)
	case f.Version > worldVersion: // before the rest, which a newer version may spell differently
		return nil, sim.Errorf("The world file is of version %d, from a newer eco. This one reads version %d, so ask whoever runs it to upgrade.",
			f.Version, worldVersion)
	case garbled, err == nil && f.Checksum != f.sum():
		return nil, sim.Errorf("The world file has been edited or damaged: its checksum does not match. %s To change a world, load it and use `set`.", again)
	case err != nil || strings.TrimSpace(text[d.InputOffset():]) != "":
		return nil, sim.Errorf("The world file has been edited: it holds something that eco did not write. %s", again)
	}
	return &f, nil
}

func (f worldFile) world(l sim.Limits) (sim.World, error) {
	kind, err := Find(f.Kind)
	if err != nil {
		return nil, sim.Errorf("The world file holds a %s world, a kind that this eco does not have. It may be from a newer one.", sim.Quote(f.Kind))
	}
	w, err := kind.Decode(f.State, l)
	if _, theirs := errors.AsType[*sim.UserError](err); err != nil && !theirs {
		return nil, sim.Errorf("The world file's state is not that of any %s world. It has been edited, or is from a newer eco.", kind.Name)
	}
	return w, err
}
