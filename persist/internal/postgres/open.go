package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"ecobot/persist/internal/group"
)

const (
	connectTimeout = 3 * time.Second
	poolSize       = 8 // The URL's pool_max_conns replaces this.
	turnPoolSize   = 8
)

// errBadURL quotes nothing of the URL, since any part of a bad one may be its password.
var errBadURL = errors.New("the store's URL cannot be used: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
	"with @ / ? # and % in the password written as %40 %2F %3F %23 and %25, and check any options after it, and the files that they name")

// Open connects to a database, and brings its schema up to date. If the database has
// no store and create is false, the error wraps [os.ErrNotExist].
func Open(url string, create bool) (*DB, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	db := &DB{name: nameOf(config.ConnConfig), config: config.ConnConfig}
	db.reads = group.Queue[*pendingRead]{Serve: db.readGroup, Size: maxReadGroup, Servers: readsAtOnce}
	db.open, db.cancel = context.WithCancel(context.Background())
	if err := db.start(config, create); err != nil {
		db.cancel()
		return nil, fmt.Errorf("cannot open the store %s: %w", db, err)
	}
	return db, nil
}

func (db *DB) start(config *pgxpool.Config, create bool) (err error) {
	if err := db.checkSessions(); err != nil {
		return err
	}
	if err := db.migrate(create); err != nil {
		return err
	}
	turns := config.Copy()
	turns.MinConns, turns.MaxConns, turns.MaxConnIdleTime = 0, turnPoolSize, time.Minute
	if db.turns, err = pgxpool.NewWithConfig(db.open, turns); err != nil {
		return err
	}
	if db.pool, err = pgxpool.NewWithConfig(db.open, config); err != nil {
		db.turns.Close()
		return err
	}
	s, err := db.newSession()
	if err != nil {
		return errors.Join(err, db.Close())
	}
	db.session.Store(s)
	db.background.Go(db.keepSession)
	db.background.Go(db.sweepBuckets)
	return nil
}

func parseURL(url string) (*pgxpool.Config, error) {
	url = strings.TrimSpace(url)
	scheme, rest, _ := strings.Cut(url, "://")
	// With one of these left unescaped, part of a password would be taken for the
	// host or the database, which messages name.
	at := strings.LastIndex(rest, "@")
	if scheme != "postgres" && scheme != "postgresql" || strings.ContainsAny(rest[:max(at, 0)], "@/?#") {
		return nil, errBadURL
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil || strings.Contains(nameOf(config.ConnConfig), "password=") {
		return nil, errBadURL
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = poolSize
	}
	config.PingTimeout = connectTimeout
	config.AfterConnect = configure
	c := config.ConnConfig
	c.ConnectTimeout = cmp.Or(c.ConnectTimeout, connectTimeout)
	c.RuntimeParams["application_name"] = cmp.Or(c.RuntimeParams["application_name"], "eco")
	return config, nil
}

func nameOf(c *pgx.ConnConfig) string {
	return fmt.Sprintf("postgres://%s@%s/%s", c.User, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))), c.Database)
}

// configure overrides those of the server's defaults that the store relies on.
//
// Every query goes by an index, so one plan serves all its arguments, and even a
// plan made while a table was empty must not scan it.
func configure(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, fmt.Sprintf(`
		SET default_transaction_isolation = 'read committed';
		SET plan_cache_mode = force_generic_plan;
		SET enable_seqscan = off;
		SET jit = off;
		SET idle_in_transaction_session_timeout = %d;
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
		silenceLimit.Milliseconds()))
	return err
}

// connect makes a connection of its own, outside the pools.
func (db *DB) connect() (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(db.open, db.config)
	if err != nil {
		return nil, unavailable(err)
	}
	ctx, cancel := context.WithTimeout(db.open, connectTimeout)
	defer cancel()
	if err := classify(conn, configure(ctx, conn)); err != nil {
		hangUp(conn)
		return nil, err
	}
	return conn, nil
}

func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx) // The socket is closed even if the farewell fails.
}
