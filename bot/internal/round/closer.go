package round

import (
	"context"
	"math/rand/v2"
	"sync"

	"ecobot/bot/chat"
	"ecobot/bot/internal/turn"
)

// A closer keeps track of the rounds that this process is carrying out.
type closer struct {
	process uint32 // tells this run of the process from others
	turns   turn.Queues[chat.ChannelID]

	mu    sync.Mutex // guards stops
	stops map[roundKey]context.CancelFunc
}

type roundKey struct {
	channel chat.ChannelID
	round   uint64
}

func newCloser() closer {
	return closer{process: rand.Uint32() | 1, stops: map[roundKey]context.CancelFunc{}}
}

// begin waits until nobody else here is closing a round in the channel. The context
// that it returns ends if a host cancels the round.
func (cl *closer) begin(parent context.Context, id chat.ChannelID, round uint64) (ctx context.Context, end func()) {
	endTurn := cl.turns.Take(id)
	ctx, stop := context.WithCancel(parent)
	cl.mu.Lock()
	defer cl.mu.Unlock()
	cl.stops[roundKey{id, round}] = stop
	return ctx, func() {
		defer endTurn()
		stop()
		cl.mu.Lock()
		defer cl.mu.Unlock()
		delete(cl.stops, roundKey{id, round})
	}
}

// interrupt stops the carrying out of a round, if that has begun.
func (cl *closer) interrupt(id chat.ChannelID, round uint64) {
	cl.mu.Lock()
	defer cl.mu.Unlock()
	if stop := cl.stops[roundKey{id, round}]; stop != nil {
		stop()
	}
}
