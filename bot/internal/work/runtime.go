package work

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// machineCores is what the runtime found, before [TuneRuntime] gave it more.
var machineCores = sync.OnceValue(func() int { return runtime.GOMAXPROCS(0) })

// ballast is never touched, so it takes no real memory. The collector counts it, though.
var ballast []byte

// TuneRuntime suits Go's scheduler and collector to a process that has a pool.
func TuneRuntime() {
	// Go lets a busy goroutine keep its thread for 10 ms, and a quick command would wait that out
	// each time that it is woken. With a thread to spare for each lane, it is the operating system
	// that shares the cores, and that runs a thread which has been asleep at once.
	runtime.GOMAXPROCS(machineCores() + int(lanes))

	// The limit keeps the process near what its budgets allow it to hold, which garbage would
	// otherwise double. The ballast is for the usual case, in which it holds so little that a
	// collection would come every eighty commands, and take a quarter of the processor.
	const limit, floor = 440 << 20, 32 << 20
	if os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		ballast = make([]byte, floor)
		debug.SetMemoryLimit(limit + floor)
	}
}
