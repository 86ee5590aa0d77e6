// Command bench races eco against Golly's bgolly, as whole processes in turn:
//
//	ECO_LIFE_COLLECTION=folder go run ./sim/life/internal/bench
//
// The folder holds patterns from Golly's collection, ECO_RULES names a folder with
// Golly's rule files, and python3 makes the soups. It imports nothing of this module.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

const gosperGun = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n"

//go:embed testdata/soup.py
var soupScript string

type race struct {
	file  string
	steps int64
	// There are one or two. The likelier winner goes first, which sets the time that the other gets.
	algorithms []string
}

// A result is one run of a command.
type result struct {
	took   time.Duration // by the clock, or the CPU's time
	clock  time.Duration
	peak   int64 // bytes, or 0 where the system does not say
	output []byte
}

var (
	runs = flag.Int("runs", 5, "how often to run each command; the fastest counts")
	cpu  = flag.Bool("cpu", false, "measure CPU time in place of the clock, for a busy machine")
	seed = flag.Int("seed", 1, "the seed of the soups")
	only = flag.String("only", "", "run only the patterns whose names match this regular expression")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := bench(); err != nil {
		log.Fatal(err)
	}
}

func bench() error {
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "eco-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	eco := filepath.Join(dir, "eco.exe")
	if out, err := exec.Command("go", "build", "-o", eco, "ecobot/cmd/eco").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	small, large, gun := filepath.Join(dir, "soup-1024.rle"), filepath.Join(dir, "soup-3238.rle"), filepath.Join(dir, "gosper-gun.rle")
	tlife, friends := filepath.Join(dir, "soup-tlife.rle"), filepath.Join(dir, "soup-just-friends.rle")
	if err := errors.Join(
		writeSoup(small, 1024, "B3/S23"), writeSoup(large, 3238, "B3/S23"), writeSoup(tlife, 2048, "B3/S2-i34q"), writeSoup(friends, 1024, "B2-a/S12"),
		os.WriteFile(gun, []byte(gosperGun), 0o600),
	); err != nil {
		return err
	}

	quick, hash := []string{"QuickLife", "HashLife"}, []string{"HashLife", "QuickLife"}
	generations, larger, table := []string{"Generations"}, []string{"Larger than Life"}, []string{"RuleLoader"}
	races := []race{
		{small, 1000, quick}, {large, 1000, quick}, {small, 10_000, quick},
		{find("lidka-predecessor.rle"), 29_055, quick}, {find("ark1.rle"), 736_692, hash},
		{gun, 1e9, hash}, {find("breeder.lif"), 1e9, hash},
		{tlife, 5000, quick}, {friends, 5000, quick},
		{find("pondpuffer-spaceship.rle"), 30_000, quick},
		{find("b2ein-spaceships-and-rakes.rle"), 50_000, quick},
		{find("Sierpinski-builder.rle"), 5000, hash},
		{find("rr14gun.rle"), 1e15, hash[:1]},
		{find("p168-knightship.rle"), 1e6, quick[:1]},
		{find("Sawfish.rle"), 1000, generations},
		{find("Delta.rle"), 1000, generations},
		{find("BugCollection.rle"), 5000, larger},
		{find("R100-alien-bug.rle"), 500, larger},
		{find("R500-alien-bug.rle"), 60, larger},
		{find("Evoloop.rle"), 10_000, table},
		{find("primes.mc"), 100_000, table},
		{find("Klein-bottle.rle"), 20_000, table},
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "pattern\tsteps\talive\teco\tpeak\tbgolly\talgorithm\tas fast\tthe other")
	var ours []result
	for _, r := range races {
		if r.file == "" || !chosen.MatchString(filepath.Base(r.file)) {
			continue
		}
		got, row, err := r.run(eco)
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Base(r.file), err)
		}
		ours = append(ours, got)
		fmt.Fprintln(out, row)
	}
	if *only == "" {
		fmt.Fprintf(out, "\nTen times the area took %.1f times the time and %.1f times the memory.\n",
			ours[1].took.Seconds()/ours[0].took.Seconds(), float64(ours[1].peak)/float64(ours[0].peak))
	}
	return out.Flush()
}

// find returns the path of a pattern in the collection, or "".
func find(name string) (path string) {
	_ = filepath.WalkDir(os.Getenv("ECO_LIFE_COLLECTION"), func(p string, _ fs.DirEntry, err error) error {
		if filepath.Base(p) == name {
			path = p
		}
		return err
	})
	if path == "" {
		log.Printf("Skipping %s, which is not under ECO_LIFE_COLLECTION.", name)
	}
	return path
}

// writeSoup writes a square that is half alive.
func writeSoup(path string, side int, rule string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// Straight to the file, since a child's peak memory is never less than its parent's.
	cmd := exec.Command("python3", "-c", soupScript, strconv.Itoa(side), strconv.Itoa(*seed), rule)
	cmd.Stdout, cmd.Stderr = file, os.Stderr
	return errors.Join(cmd.Run(), file.Close())
}

// bgolly ends with the step and the population, both with commas.
var gollyCount = regexp.MustCompile(`([\d,]+): ([\d,]+)\s*$`)

// An entrant is a command in a race.
type entrant struct {
	name    string
	command []string
	best    result
	stopped time.Duration // the time after which it was stopped, or 0
}

// run returns eco's result and a row of the table.
func (r race) run(eco string) (result, string, error) {
	steps := strconv.FormatInt(r.steps, 10)
	ours := &entrant{name: "eco", command: []string{eco, "run", r.file, "--steps", steps, "--format", "json"}}
	golly := func(algorithm string) *entrant {
		return &entrant{name: algorithm, command: []string{"bgolly", "-a", algorithm, "-s", os.Getenv("ECO_RULES") + "/", "-m", steps, r.file}}
	}
	rival, other := golly(r.algorithms[0]), &entrant{}
	if len(r.algorithms) > 1 {
		other = golly(r.algorithms[1])
	}
	for range *runs {
		if err := errors.Join(ours.run(time.Minute), rival.run(time.Minute)); err != nil {
			return result{}, "", err
		}
		if err := other.challenge(rival); err != nil {
			return result{}, "", err
		}
	}

	var state struct{ Populations struct{ Alive int64 } }
	if err := json.Unmarshal(ours.best.output, &state); err != nil {
		return result{}, "", err
	}
	alive := strconv.FormatInt(state.Populations.Alive, 10)
	if err := errors.Join(rival.agrees(steps, alive), other.agrees(steps, alive)); err != nil {
		return result{}, "", err
	}
	if other.finished() && other.best.took < rival.best.took {
		rival, other = other, rival
	}
	return ours.best, fmt.Sprintf("%s\t%s\t%s\t%s\t%d MiB\t%s\t%s\t%.2f×\t%s", filepath.Base(r.file), steps, alive,
		ours.timing(), ours.best.peak>>20, rival.timing(), rival.name, rival.best.took.Seconds()/ours.best.took.Seconds(), other.timing()), nil
}

// challenge runs an entrant until it has clearly lost to the leader, and after
// that no more.
func (e *entrant) challenge(leader *entrant) error {
	if e.stopped > 0 || e.command == nil {
		return nil
	}
	limit := 3*leader.best.clock + 250*time.Millisecond
	err := e.run(limit)
	if errors.Is(err, context.DeadlineExceeded) {
		e.stopped = limit
		return nil
	}
	return err
}

// run runs the command once, and kills it at the limit.
func (e *entrant) run(limit time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, e.command[0], e.command[1:]...)
	cmd.Stdout, cmd.Stderr = &output, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", e.name, cmp.Or(ctx.Err(), err))
	}
	clock := time.Since(start)
	got := result{clock, clock, peakMemory(cmd.ProcessState), output.Bytes()}
	if *cpu {
		got.took = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	if !e.finished() || got.took < e.best.took {
		e.best = got
	}
	return nil
}

func (e *entrant) finished() bool { return e.best.clock > 0 }

// agrees compares bgolly's count, if it got so far, with eco's.
func (e *entrant) agrees(steps, alive string) error {
	m := gollyCount.FindSubmatch(e.best.output)
	if e.finished() && (m == nil || strings.ReplaceAll(string(m[1])+" "+string(m[2]), ",", "") != steps+" "+alive) {
		return fmt.Errorf("eco counts %s cells, but %s says:\n%s", alive, e.name, e.best.output)
	}
	return nil
}

func (e *entrant) timing() string {
	if e.command == nil {
		return ""
	}
	if !e.finished() {
		return fmt.Sprintf("stopped at %d ms", e.stopped.Milliseconds())
	}
	return fmt.Sprintf("%.0f ms", 1000*e.best.took.Seconds())
}
