package persist

import (
	"errors"
	"os"
	"strings"
	"testing"

	"ecobot/persist/internal/persisttest"
)

func TestOpenExistingMakesNoStore(t *testing.T) {
	t.Parallel()
	persisttest.Each(t, func(t *testing.T, address string) {
		for range 2 {
			if _, err := OpenExisting(address); !errors.Is(err, os.ErrNotExist) {
				t.Fatalf("got %v", err)
			}
		}
		must(t, mustOpen(t, address).Close())
		s, err := OpenExisting(address)
		must(t, err)
		if size, err := s.Size(); size <= 0 || err != nil {
			t.Errorf("the store takes %d bytes (%v)", size, err)
		}
		must(t, s.Close())
	})
}

func TestProcessesMayStartTogether(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	inParallel(4, 4, func(i int) {
		s, err := Open(url)
		if err == nil {
			err = errors.Join(put(s, nthChannel(i), "head", nil), s.Close())
		}
		if err != nil {
			t.Error(err)
		}
	})
}

func TestRefusesOtherDatabases(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	persisttest.Exec(t, url, `CREATE SCHEMA eco; CREATE TABLE eco.accounts ()`)
	if _, err := Open(url); !errors.Is(err, ErrForeign) {
		t.Errorf("another program's schema gave %v", err)
	}
	persisttest.Exec(t, url, `DROP TABLE eco.accounts`)
	must(t, mustOpen(t, url).Close())
	persisttest.Exec(t, url, `UPDATE eco.schema_version SET version = version + 1`)
	if _, err := Open(url); !errors.Is(err, ErrNewer) {
		t.Errorf("a later schema gave %v", err)
	}
}

// Each of these is refused before anything is dialled, or names a socket in an empty folder.
func TestNoErrorHoldsThePassword(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, address := range []string{
		"postgres://eco:s3cret@/eco?host=" + dir,
		"postgresql:///eco?password=s3cret&host=" + dir,
		" postgres://eco:s3cret@/eco?host=" + dir + "\r\n",
		"postgres://eco:s3cret@/eco?sslmode=perhaps&host=" + dir,
		"postgres://eco:s3cret%zz@/eco?host=" + dir,
		"postgres://eco:my@s3cret@127.0.0.1/eco",
		"postgres://127.0.0.1:12/s3cret@127.0.0.1/eco",
		"postgres://127.0.0.1:12#s3cret@127.0.0.1/eco",
		"postgres://127.0.0.1:s3cret/eco",
		"postgres:///eco&password=s3cret?host=" + dir,
		`"postgres://eco:s3cret@127.0.0.1/eco"`,
		"postgress://eco:s3cret@127.0.0.1/eco",
		"postgres:/eco:s3cret@127.0.0.1",
		"host=127.0.0.1 password=s3cret",
	} {
		if _, err := Open(address); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q gave %v", address, err)
		}
	}
	if made, _ := os.ReadDir(dir); len(made) > 0 {
		t.Errorf("a URL became the file %q", made[0].Name())
	}
	for _, path := range []string{"eco.db", `C:\eco\eco.db`, "C://eco.db", "postgres.db", "year=2026/eco.db"} {
		if IsURL(path) {
			t.Errorf("%q is taken for a URL", path)
		}
	}
}
