package boltdb

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
	"ecobot/persist/internal/persisttest"
)

// boltFile returns the bytes of a bbolt file after some transactions.
func boltFile(t *testing.T, changes ...func(*bolt.Tx) error) []byte {
	t.Helper()
	path := tempPath(t)
	db, err := bolt.Open(path, 0o600, options())
	must(t, err)
	for _, change := range changes {
		must(t, db.Update(change))
	}
	var whole bytes.Buffer // without the room at the end
	must(t, db.View(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(&whole)
		return err
	}))
	must(t, db.Close())
	return whole.Bytes()
}

func wantRefused(t *testing.T, data []byte, want error) {
	t.Helper()
	path := tempPath(t)
	must(t, os.WriteFile(path, data, 0o600))
	if _, err := Open(path); !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
		t.Errorf("opening %d bytes: got %v, want %q and the file's name", len(data), err, want)
	}
	if !bytes.Equal(readFile(t, path), data) {
		t.Error("the refused file was changed")
	}
}

func TestRefusesOtherFiles(t *testing.T) {
	setFormat := func(stored []byte) func(*bolt.Tx) error {
		return func(tx *bolt.Tx) error { return tx.Bucket(ecoBucket).Put(formatKey, stored) }
	}
	another := func(tx *bolt.Tx) error {
		_, err := tx.CreateBucket([]byte("accounts"))
		return err
	}
	wantRefused(t, []byte("my essay\n"), backend.ErrForeign)
	wantRefused(t, bytes.Repeat([]byte("my essay\n"), 9000), backend.ErrForeign)
	wantRefused(t, make([]byte, 32<<10), backend.ErrForeign)
	wantRefused(t, boltFile(t, another), backend.ErrForeign)
	wantRefused(t, boltFile(t, upgrade, setFormat([]byte("garbled!"))), backend.ErrForeign)
	wantRefused(t, boltFile(t, upgrade, setFormat(codec.AddChecksum(formatKey, binary.BigEndian.AppendUint32(nil, format+1)))), backend.ErrNewer)
	if _, err := Open(t.TempDir()); !errors.Is(err, backend.ErrForeign) {
		t.Errorf("opening a folder: %v", err)
	}
}

func TestRefusesEveryTruncation(t *testing.T) {
	whole := boltFile(t, upgrade, func(tx *bolt.Tx) error { return recordsOf(tx).put([]byte("k"), make([]byte, 50_000)) })
	for size := 1024; size <= len(whole); size += 1024 {
		wantRefused(t, whole[:size-1], backend.ErrForeign)
		wantRefused(t, whole[:max(1, size-1024)], backend.ErrForeign)
	}
}

func TestRefusesALockedStore(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	s := mustOpen(t, path)
	if _, err := Open(path); !errors.Is(err, backend.ErrLocked) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want ErrLocked and the file's name", err)
	}
	must(t, s.Close())
	mustOpen(t, path)
}

func TestFinishesAnInterruptedStart(t *testing.T) {
	empty, unlaid := tempPath(t), tempPath(t)
	must(t, os.WriteFile(empty, nil, 0o600))
	db, err := bolt.Open(unlaid, 0o600, nil)
	must(t, err)
	must(t, db.Close())
	for _, path := range []string{empty, unlaid} {
		must(t, put(mustOpen(t, path), class, "head", []byte("x")))
	}
}

func TestANewStoreIsOneSmallFile(t *testing.T) {
	path := tempPath(t)
	mustOpen(t, path)
	files, err := filepath.Glob(path + "*")
	must(t, err)
	if size := len(readFile(t, path)); len(files) != 1 || size > 64<<10 {
		t.Errorf("got %q, of %d bytes", files, size)
	}
}

// The file was written by the first release, whose format was 1.
func TestUpgradesTheReleasedStore(t *testing.T) {
	unpacked, err := gzip.NewReader(bytes.NewReader(readFile(t, "testdata/store-1.db.gz")))
	must(t, err)
	released, err := io.ReadAll(unpacked)
	must(t, err)
	path := persisttest.File(t)
	must(t, os.WriteFile(path, released, 0o600))
	contents := func(file *bolt.DB) (format uint32, values map[string]string) {
		values = map[string]string{}
		must(t, file.View(func(tx *bolt.Tx) error {
			format = binary.BigEndian.Uint32(codec.Verify(formatKey, tx.Bucket(ecoBucket).Get(formatKey)))
			for key := range recordsOf(tx).keys(nil, nil) {
				value, err := recordsOf(tx).get(key)
				must(t, err)
				values[string(key)] = string(value)
			}
			values["alarms"] = fmt.Sprint(intactAlarms(tx))
			return nil
		}))
		return format, values
	}
	old, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true})
	must(t, err)
	was, before := contents(old)
	must(t, old.Close())

	s := mustOpen(t, path)
	if is, after := contents(s.bolt); was != 1 || is != format || len(before) < 10 || !maps.Equal(before, after) {
		t.Errorf("format %d with %d records became format %d with %d, or some changed", was, len(before), is, len(after))
	}
	checkPages(t, s)
}
