package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// maxKey bounds a record's platform, id and name together. An index has room for
// about 2,700 bytes in a key.
const maxKey = 2048

// Writers implements [backend.Database]. With two, the server applies one group while another waits for its disk.
func (db *DB) Writers() int { return 2 }

// Write implements [backend.Database].
func (db *DB) Write(commits []backend.Commit) ([]backend.Version, error) {
	// Every process locks channels' rows in the same order, so none can deadlock.
	order := make([]int, len(commits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := commits[i].Channel, commits[j].Channel
		return cmp.Or(cmp.Compare(a.Platform, b.Platform), cmp.Compare(a.ID, b.ID))
	})
	var s steps
	for _, i := range order {
		if err := s.addCommit(commits[i]); err != nil {
			return nil, err
		}
	}

	var results []backend.Version
	sent := false
	err := db.withConn(func(ctx context.Context, conn *pgx.Conn) (err error) {
		results, err = collect[backend.Version](conn.Query(ctx, `SELECT eco.write($1, $2, $3, $4, $5)`, s.ops, s.keys, s.data, s.numbers, s.turns))
		sent = !pgconn.SafeToRetry(err) && conn.IsClosed()
		return err
	})
	if sent && errors.Is(err, backend.ErrUnavailable) {
		return nil, fmt.Errorf("it went %w: %w", backend.ErrUncertain, err)
	} else if err != nil {
		return nil, err
	}
	versions := make([]backend.Version, len(commits))
	for n, i := range order {
		versions[i] = results[n]
	}
	return versions, nil
}

// steps are the arguments of the function eco.write, which says what each column means.
type steps struct {
	ops            []string
	keys, data     [][]byte
	numbers, turns []*int64
}

func (s *steps) add(op, key string, data []byte, number, turn *int64) {
	s.ops, s.keys, s.data = append(s.ops, op), append(s.keys, []byte(key)), append(s.data, data)
	s.numbers, s.turns = append(s.numbers, number), append(s.turns, turn)
}

func (s *steps) addCommit(c backend.Commit) error {
	var expected, turn *int64
	if c.Expect != nil {
		expected = new(int64(*c.Expect))
		if !c.HasTurn {
			turn = new(turnLock(c.Channel))
		}
	}
	s.add("commit", c.Channel.Platform, []byte(c.Channel.ID), expected, turn)
	for _, e := range c.Edits {
		switch {
		case e.Op == backend.Put:
			key := codec.RecordKey(c.Channel, e.Name)
			if len(key) > maxKey {
				return fmt.Errorf("a record's key has %d bytes, and the limit is %d", len(key), maxKey)
			}
			s.add("put", e.Name, codec.AddChecksum(key, e.Value), nil, nil)
		case e.Op == backend.Delete:
			s.add("delete", e.Name, nil, nil, nil)
		case e.End == "":
			s.add("range", e.Name, nil, nil, nil)
		default:
			s.add("range", e.Name, []byte(e.End), nil, nil)
		}
	}
	if c.Alarm != nil {
		s.add("alarm", "", nil, nanosOf(*c.Alarm), nil)
	}
	return nil
}
