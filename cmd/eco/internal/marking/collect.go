package marking

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// A zipLimit bounds what one zip may unpack to.
type zipLimit struct {
	files int
	bytes uint64
}

// These are the limits of a class's zip, and of a student's inside it.
var classZip, studentZip = zipLimit{20_000, 512 << 20}, zipLimit{1000, 64 << 20}

// A File is one submission, not yet read.
type File struct {
	Name string // It is the path, through any zips.
	Open func() (io.ReadCloser, error)
}

func failed(name string, err error) File {
	return File{name, func() (io.ReadCloser, error) { return nil, err }}
}

// read reads no more than it takes to see that a file is too large.
func (f File) read() ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, catalog.MaxFile+1))
}

// printed returns what a program printed, taking it out of the page into which an LMS has put it.
func (f File) printed() ([]byte, error) {
	data, err := f.read()
	switch {
	case len(data) > catalog.MaxFile:
		return nil, errTooLarge
	case err == nil && isPage(f.Name):
		return pageText(data), nil
	}
	return data, err
}

// A Collection lists the submissions in files, folders and zips. Nothing is
// unpacked to the disk. It keeps its zips open until it is closed.
type Collection struct {
	Files []File
	// Skip lists files that are no submissions if a folder holds them, such as the input.
	Skip []fs.FileInfo

	zips []io.Closer
}

// Close closes the zips.
func (c *Collection) Close() {
	for _, z := range c.zips {
		z.Close()
	}
}

// Add adds a file, or all that a folder or a zip holds. What cannot be opened is
// added all the same, so that it gets a row that says why.
func (c *Collection) Add(name string) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		c.addFile(name)
		return
	}
	_ = fs.WalkDir(os.DirFS(name), ".", func(inner string, entry fs.DirEntry, err error) error {
		full := filepath.Join(name, inner)
		switch {
		case err != nil:
			c.Files = append(c.Files, failed(full, err))
		case isClutter(inner) && entry.IsDir():
			return fs.SkipDir
		case !isClutter(inner) && entry.Type().IsRegular() && !c.skips(entry):
			c.addFile(full)
		case !isClutter(inner) && !entry.IsDir() && !entry.Type().IsRegular(): // A student's link could lead to the answer.
			c.Files = append(c.Files, failed(full, sim.Errorf("This is a link or a device, and in a folder I read only plain files.")))
		}
		return nil
	})
}

func (c *Collection) skips(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && slices.ContainsFunc(c.Skip, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

func (c *Collection) addFile(name string) {
	if !isZip(name) {
		c.Files = append(c.Files, File{name, func() (io.ReadCloser, error) { return os.Open(name) }})
		return
	}
	z, err := zip.OpenReader(name)
	if err == nil {
		c.zips = append(c.zips, z)
		err = c.addZip(name, &z.Reader)
	}
	if err != nil {
		c.Files = append(c.Files, failed(name, err))
	}
}

// addZip adds all of a class's zip, or none of it.
func (c *Collection) addZip(name string, z *zip.Reader) error {
	left := classZip
	entries, ok := left.take(name, z)
	var files []File
	for _, f := range entries {
		if !isZip(f.Name) {
			files = append(files, f)
			continue
		}
		inner, err := openStudentZip(f)
		if err != nil {
			files = append(files, failed(f.Name, err))
			continue
		}
		var theirs []File
		if theirs, ok = left.take(f.Name, inner); !ok {
			break
		}
		files = append(files, theirs...)
	}
	switch {
	case !ok:
		return classZip.refusal()
	case len(files) == 0:
		return errEmptyZip
	}
	c.Files = append(c.Files, files...)
	return nil
}

var errEmptyZip = sim.Errorf("The zip holds no files.")

func openStudentZip(f File) (*zip.Reader, error) {
	data, err := f.read()
	if err != nil {
		return nil, err
	}
	if len(data) > catalog.MaxFile {
		return nil, sim.Errorf("A zip inside a zip may be at most %d MiB.", catalog.MaxFile>>20)
	}
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	left := studentZip
	switch files, ok := left.take(f.Name, z); {
	case !ok:
		return nil, studentZip.refusal()
	case len(files) == 0:
		return nil, errEmptyZip
	}
	return z, nil
}

// take lists a zip's files and counts them against the limit. It can go by their
// declared sizes, since package zip refuses to unpack more.
func (left *zipLimit) take(name string, z *zip.Reader) (files []File, ok bool) {
	for _, entry := range z.File {
		inner := entryName(entry)
		if strings.HasSuffix(inner, "/") || slices.ContainsFunc(strings.Split(inner, "/"), isClutter) {
			continue
		}
		f, size := File{name + "/" + inner, entry.Open}, entry.UncompressedSize64
		switch {
		case entry.Flags&1 != 0:
			f, size = failed(f.Name, sim.Errorf("The file is locked with a password. Zip it without one.")), 0
		case size > catalog.MaxFile: // One student's endless loop must not cost the class its marks.
			f, size = failed(f.Name, errTooLarge), 0
		}
		if left.files == 0 || size > left.bytes {
			return nil, false
		}
		left.files, left.bytes, files = left.files-1, left.bytes-size, append(files, f)
	}
	return files, true
}

func entryName(entry *zip.File) string {
	name := entry.Name
	if !utf8.ValidString(name) { // The entry's own flag will not do: macOS writes UTF-8 without it.
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return strings.ReplaceAll(name, `\`, "/") // Some Windows programs write those.
}

var errTooLarge = sim.Errorf("The file is larger than the limit of %d MiB. Does the program stop?", catalog.MaxFile>>20)

func (left zipLimit) refusal() error {
	return sim.Errorf("The zip unpacks to more than the limit of %s or %d MiB.", sim.Count(left.files, "file"), left.bytes>>20)
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// isClutter reports whether an operating system or a tool left a file, and no student.
func isClutter(name string) bool {
	name = path.Base(name)
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// explain words an error in reading a file for its row.
func explain(err error) string {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return system.Err.Error()
	}
	if _, ok := errors.AsType[*sim.UserError](err); ok {
		return err.Error()
	}
	return "The zip is damaged or cut short (" + err.Error() + "). Download it again."
}
