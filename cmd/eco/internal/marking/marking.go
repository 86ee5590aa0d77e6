// Package marking marks a class's submissions for "eco check": it finds them in
// files, folders and zips, has each one checked, and writes the reports. It only
// ever reads a student's files.
package marking

import (
	"context"
	"errors"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// timeLimit keeps one submission from holding up a class's.
const timeLimit = 30 * time.Second

// A Row is the verdict on one submission.
type Row struct {
	File string
	sim.Verdict
	NeedsMemory bool // The file is unreadable only for want of memory.
}

// Mark checks the files on every core, and returns their rows in the same order.
func Mark(ctx context.Context, files []File, t sim.Task) []Row {
	rows := make([]Row, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				rows[i] = markOne(ctx, files[i], t)
			}
		})
	}
	workers.Wait()
	return rows
}

func markOne(ctx context.Context, f File, t sim.Task) Row {
	row := Row{File: f.Name}
	data, err := f.read()
	if len(data) > catalog.MaxFile {
		err = errTooLarge
	}
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, timeLimit)
		defer cancel()
		if row.Verdict, err = catalog.Check(ctx, data, t); errors.Is(err, context.DeadlineExceeded) {
			err = sim.Errorf("Checking took longer than the limit of %v. Print smaller pictures, or every generation.", timeLimit)
		}
	}
	if err != nil {
		limit, _ := errors.AsType[*sim.UserError](err)
		row.Verdict, row.NeedsMemory = sim.UnreadableVerdict(explain(err)), limit != nil && limit.Memory
	}
	return row
}

// student matches the start of a path that is all one student's: Moodle's
// "Ann Lee_123_assignsubmission_", Canvas's "leeann_LATE_123_", or a zip in a zip.
var student = regexp.MustCompile(`(?i)^(?:(.*?_\d+_assignsubmission_)|((?:.*?[/\\])??[^/\\_]+_(?:late_)?\d+_)\d+_|(.*\.zip/.*\.zip/))`)

// Student returns what the paths of one student's files have in common, or the
// whole path if it does not show whose the file is.
func Student(file string) string {
	if m := student.FindStringSubmatch(file); m != nil {
		return m[1] + m[2] + m[3]
	}
	return file
}

// Outputs leaves out the sources and reports that students hand in beside an
// output. Somebody with no readable file keeps all their rows.
func Outputs(rows []Row, studentOf func(file string) string) []Row {
	hasOutput := map[string]bool{}
	for _, row := range rows {
		if !isUnreadable(row) {
			hasOutput[studentOf(row.File)] = true
		}
	}
	return slices.DeleteFunc(rows, func(row Row) bool { return isUnreadable(row) && hasOutput[studentOf(row.File)] })
}

func isUnreadable(row Row) bool { return row.Result == sim.Unreadable }
