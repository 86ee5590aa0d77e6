package persist

import (
	"errors"
	"testing"

	"ecobot/persist/internal/persisttest"
)

// A commit that may have been kept must be reported as such, and never sent again.
func TestACommitThatIsCutOffIsUncertain(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	s := mustOpen(t, url)
	persisttest.Exec(t, url, `
		CREATE SEQUENCE tries;
		CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('tries') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER cut BEFORE INSERT ON eco.records FOR EACH ROW EXECUTE FUNCTION cut()`)
	for i, err := range asOneGroup(s, 4, func(int) *Batch { return step(0, 1) }) {
		if !errors.Is(err, ErrUncertain) || !errors.Is(err, ErrUnavailable) {
			t.Errorf("commit %d gave %v", i, err)
		}
	}
	must(t, put(s, class, "head", nil))
}
