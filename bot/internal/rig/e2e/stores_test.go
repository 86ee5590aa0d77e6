//go:build linux

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"ecobot/bot/internal/rig/storetest"
	"ecobot/persist"
)

// BenchmarkStores runs `step` over 10,000 channels on bbolt, and on PostgreSQL from
// one process and from two. The server must be this machine's, and otherwise idle.
//
//	ECO_TEST_POSTGRES=postgres://… go test ./bot/internal/rig/e2e -run '^$' -bench Stores -benchtime 1x
func BenchmarkStores(b *testing.B) {
	if db := os.Getenv("ECO_TEST_WORKER"); db != "" {
		runWorker(b, db)
		return
	}
	channels, file := scaled(10_000), tempStore(b)
	r := openRig(b, file)
	inParallel(channels, func(i int) {
		r.must(i, fmt.Sprint("new predator seed=", i))
		r.must(i, "step 20") // By then the grid has filled.
	})
	r.close()
	for processes := range 3 {
		row(b, []string{"bbolt", "postgres-1", "postgres-2"}[processes], func(b *testing.B) {
			db := tempStore(b)
			if processes > 0 {
				db = storetest.Postgres(b)
			}
			check(b, persist.Restore(db, file))
			benchStore(b, db, max(processes, 1), channels)
		})
	}
}

func benchStore(b *testing.B, db string, processes, channels int) {
	workers := make([]*worker, processes)
	for i := range workers {
		workers[i] = startWorker(b, db)
	}
	// The processes go round the same channels, from different starts.
	run := func(rate, n int) (took []time.Duration) {
		var wg sync.WaitGroup
		results := make([][]time.Duration, processes)
		for i, w := range workers {
			wg.Go(func() {
				results[i] = w.do(b, order{channels, i * channels / processes, n / processes, rate / processes})
			})
		}
		wg.Wait()
		return slices.Concat(results...)
	}
	run(0, scaled(2000)) // This opens the connections.

	n, start := scaled(20_000), time.Now()
	run(0, n)
	most := float64(n) / time.Since(start).Seconds()
	b.ReportMetric(most, "most-steps/s")
	// On a machine that cannot reach 1,000 a second, the latency at that rate is only a queue's.
	reportLatency(b, "half-", run(int(most/2), scaled(5000)))

	bots := func() (spent time.Duration) {
		for _, w := range workers {
			spent += cpuTime(w.cmd.Process.Pid)
		}
		return spent
	}
	n = scaled(10_000)
	botsBefore, before := bots(), measureServer(b, db)
	reportLatency(b, "", run(1000, n))
	b.ReportMetric(float64((bots()-botsBefore).Microseconds())/float64(n), "eco-µs/step")
	if after := measureServer(b, db); persist.IsURL(db) {
		b.ReportMetric(float64((after.cpu-before.cpu).Microseconds())/float64(n), "server-µs/step")
		b.ReportMetric(float64(after.log-before.log)/float64(n), "WAL-B/step")
		b.ReportMetric(after.diskPerByte, "disk/record-B")
	}
}

// An order is for N steps at a Rate a second, or flat out if that is 0.
type order struct{ Channels, First, N, Rate int }

// A worker is a bot in a process of its own, which carries out orders.
type worker struct {
	cmd     *exec.Cmd
	orders  *json.Encoder
	results *json.Decoder
}

func startWorker(b *testing.B, db string) *worker {
	cmd := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkStores$", "-test.benchtime=1x")
	results, theirs, err := os.Pipe()
	check(b, err)
	defer theirs.Close()
	var out strings.Builder
	cmd.Env, cmd.ExtraFiles, cmd.Stdout, cmd.Stderr = append(os.Environ(), "ECO_TEST_WORKER="+db), []*os.File{theirs}, &out, &out
	orders, err := cmd.StdinPipe()
	check(b, err)
	check(b, cmd.Start())
	b.Cleanup(func() {
		if err := errors.Join(orders.Close(), cmd.Wait(), results.Close()); err != nil {
			b.Errorf("%v:\n%s", err, &out)
		}
	})
	return &worker{cmd, json.NewEncoder(orders), json.NewDecoder(results)}
}

func (w *worker) do(b *testing.B, o order) (took []time.Duration) {
	if err := errors.Join(w.orders.Encode(o), w.results.Decode(&took)); err != nil {
		b.Error(err)
	}
	return took
}

// runWorker is the worker's side.
func runWorker(b *testing.B, db string) {
	r, results := openRig(b, db), json.NewEncoder(os.NewFile(3, "results"))
	for orders := json.NewDecoder(os.Stdin); ; {
		var o order
		if err := orders.Decode(&o); errors.Is(err, io.EOF) {
			return
		}
		step := func(i int) { r.must((o.First+i)*7919%o.Channels, "step") }
		if o.Rate == 0 {
			check(b, results.Encode([]time.Duration{inParallel(o.N, step)}))
		} else {
			check(b, results.Encode(atRate(o.Rate, o.N, step)))
		}
	}
}

// serverCosts are what a PostgreSQL server has spent so far.
type serverCosts struct {
	cpu         time.Duration
	log         int64   // log counts the bytes of the write-ahead log.
	diskPerByte float64 // diskPerByte is the size of the records' table over that of their values.
}

func measureServer(b *testing.B, db string) (c serverCosts) {
	if !persist.IsURL(db) {
		return c
	}
	conn, err := pgx.Connect(b.Context(), db)
	check(b, err)
	defer conn.Close(b.Context())
	var pids []int
	check(b, conn.QueryRow(b.Context(), `
		SELECT array_agg(pid), (pg_current_wal_lsn() - '0/0')::bigint,
		       (SELECT pg_total_relation_size('eco.records')::float / sum(length(value)) FROM eco.records)
		FROM pg_stat_activity WHERE pid <> pg_backend_pid()`).Scan(&pids, &c.log, &c.diskPerByte))
	for _, pid := range pids {
		c.cpu += cpuTime(pid)
	}
	return c
}
