// Package work bounds what the bot's commands may cost in time and memory, one by
// one and all together, so that nobody's command can stall anybody else's.
//
// A command's work is a [Job], which is tried in up to three tiers:
//
//	quick   20 ms and 4 MiB, with no waiting: nearly every command
//	slot    the work limit and 32 MiB, in one of its [Lane]'s few slots
//	large   the work limit and 256 MiB, in the process's one large slot
//
// A job that outgrows its tier is thrown away and run again in the next. It
// therefore holds no memory and no channel's turn while it waits.
package work

import (
	"io/fs"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"ecobot/sim"
)

// A Lane is a class of slow work. Each has slots of its own, so none waits for
// another; for the large slot and for the processor, earlier lanes go first.
type Lane uint8

// The lanes.
const (
	Deadline   Lane = iota // carrying out a round that has closed
	Change                 // whatever else changes a world
	Look                   // pictures, charts and files
	Experiment             // many runs
	lanes
)

const (
	quickMemory = 4 << 20
	laneMemory  = 32 << 20 // shared out among a lane's slots
	mostSlots   = 4        // in a lane, so that each has more memory than quick work

	// SmallFile is the size in bytes up to which a file costs too little to count.
	SmallFile = 256 << 10
	// fileMemory is for larger files on their way in, and again for those on their way out.
	fileMemory = 32 << 20
)

// Config sizes a [Pool].
type Config struct {
	Quick time.Duration // how long a piece of work may run without a slot
	Limit time.Duration // how long a job may run with one
	Cores int           // that slow work may keep busy
	Rules fs.FS         // Life's rule files, or nil
}

// Usual returns the configuration for this machine. A core stays free for quick work.
func Usual() Config {
	return Config{Quick: 20 * time.Millisecond, Limit: 5 * time.Second, Cores: max(machineCores()-1, 1)}
}

// A Pool is the time and memory that all of a process's jobs share.
type Pool struct {
	config     Config
	slotMemory int64
	slots      [lanes]*slots
	large      *slots
	kept       keptWorld

	running [lanes]atomic.Int32 // pieces of slow work that are computing now
	quick   atomic.Int32        // attempts in the quick tier that are under way

	incoming, outgoing *semaphore.Weighted // bytes of files
}

// NewPool returns a pool.
func NewPool(c Config) *Pool {
	n := min(c.Cores, mostSlots)
	p := &Pool{
		config:     c,
		slotMemory: laneMemory / int64(n),
		large:      newSlots(1),
		incoming:   semaphore.NewWeighted(fileMemory),
		outgoing:   semaphore.NewWeighted(fileMemory),
	}
	for lane := range p.slots {
		p.slots[lane] = newSlots(n)
	}
	return p
}

// Limits are the most that any job is allowed.
func (p *Pool) Limits() sim.Limits {
	l := sim.ChatLimits()
	l.Rules = p.config.Rules
	return l
}

// crowdedOut says whether a lane's work is taking a core from more urgent work.
// Changes never give way, since they hold their channel's turn.
func (p *Pool) crowdedOut(lane Lane) bool {
	var ahead, all int32
	for other := range lanes {
		n := p.running[other].Load()
		if all += n; other < lane {
			ahead += n
		}
	}
	return lane > Change && ahead > 0 && int(all) > p.config.Cores
}
