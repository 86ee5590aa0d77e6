//go:build linux || darwin

package persist

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
)

// inChild runs the calling test again in a process of its own, as a limit on
// file size holds for a whole process. It reports whether this is that one.
func inChild(t *testing.T) bool {
	if os.Getenv("ECO_TEST_CHILD") != "" {
		return true
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "ECO_TEST_CHILD=1")
	if out, err := child.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS")) {
		t.Errorf("%v:\n%s", err, out)
	}
	return false
}

// limitFiles stands in for a full disk, until the function that it returns is called.
func limitFiles(t *testing.T, size uint64) (lift func()) {
	var was syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &was))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: was.Max}))
	return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &was)) }
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	if !inChild(t) {
		return
	}
	synctest.Test(t, func(t *testing.T) {
		path, old, huge := tempPath(t), []byte("old"), make([]byte, 1<<20)
		s := mustOpen(t, path)
		must(t, put(s, nthChannel(0), "head", old))

		lift := limitFiles(t, 512<<10) // the file cannot grow enough for one of these
		errs := asOneGroup(s, 5, func(i int) *Batch {
			b := step(0, 1)
			if i == 0 {
				b.Put("world", huge)
			}
			return b
		})
		for i, err := range errs {
			if (err != nil) != (i == 0) {
				t.Errorf("batch %d got %v", i, err)
			}
		}
		limitFiles(t, 8192) // no page can be written
		if err := put(s, nthChannel(0), "head", nil); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want an error that names the store", err)
		}
		if err := s.Backup(new(bytes.Buffer)); err == nil {
			t.Error("a backup was made without room")
		}
		wantRecord(t, s, nthChannel(0), "head", old)

		lift()
		must(t, put(s, nthChannel(0), "world", huge))
		checkPages(t, path)
		must(t, s.Close())
		s = mustOpen(t, path)
		wantRecord(t, s, nthChannel(0), "head", old)
		wantRecord(t, s, nthChannel(0), "world", huge)
	})
}

func TestAFailedCreationLeavesNothing(t *testing.T) {
	t.Parallel()
	if !inChild(t) {
		return
	}
	for size := uint64(0); size < 24<<10; size += 3000 {
		path := tempPath(t)
		lift := limitFiles(t, size)
		_, err := Open(path)
		lift()
		if left, _ := filepath.Glob(path + "*"); err == nil || len(left) > 0 {
			t.Errorf("with room for %d bytes: got %v, and %q", size, err, left)
		}
		mustOpen(t, path)
	}
}
