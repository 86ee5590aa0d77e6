package work

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// Receive waits until there is room in memory to download a file of that size. The
// job must hold no slot, and must call done when it has let go of the file.
func (j *Job) Receive(size int64) (done func(), err error) {
	ctx, cancel := context.WithTimeoutCause(j.ctx, longestWait[Look], errBusy)
	defer cancel()
	return reserve(ctx, j.pool.incoming, size)
}

// Send releases the job once there is room in memory for that many more bytes of
// replies on their way, so that a slow network holds back the making of more.
func (j *Job) Send(size int64) (done func()) {
	defer j.Release()
	// The reply is made already, so it goes even if the wait is cut short.
	ctx, cancel := context.WithTimeout(j.ctx, j.TimeLimit())
	defer cancel()
	done, _ = reserve(ctx, j.pool.outgoing, size)
	return done
}

func reserve(ctx context.Context, room *semaphore.Weighted, size int64) (done func(), err error) {
	if size <= SmallFile {
		return func() {}, nil
	}
	size = min(size, fileMemory)
	if room.Acquire(ctx, size) != nil {
		return func() {}, stopped(context.Cause(ctx))
	}
	return func() { room.Release(size) }, nil
}

// Handle says that the attempt has a file of that size to read or write. Unless the
// file is small, that needs a slot. The caller must return the error.
func (j *Job) Handle(size int64) error {
	if size > SmallFile && j.tier == quick {
		return j.want(inSlot)
	}
	return nil
}
