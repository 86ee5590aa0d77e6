package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/recent"
	"ecobot/persist"
)

// The limits are each process's own. docs/browser.md states them.
const (
	maxFile   = 8 << 20
	maxForm   = maxFile + 1<<20 // a file, with a rule file or a form's other fields
	smallForm = 64 << 10
	// fileMemory bounds the files larger than smallForm that are on their way in, and those on their way out.
	fileMemory = 48 << 20
	// transferWithin is how long a browser may take to send a form, or to take a reply or an event.
	transferWithin = time.Minute

	streamsOfVisitor  = 6
	requestsOfVisitor = 4 // at once
	streamsInAll      = 5000

	// These hold even for votes, which the bot itself never refuses.
	requestRate, requestBurst = 3, 30
	lookupRate, lookupBurst   = 10, 50 // completions, files and new streams
	joinRate, joinBurst       = 100, 2 * record.MaxGuests
	// A day of wrong codes at this rate finds a given one once in a million times.
	wrongCodeRate, wrongCodeBurst = 5, 300

	remembered = 20_000 // visitors, addresses and channels
)

var (
	errGuessing = refusal{http.StatusTooManyRequests, "Too many wrong codes have come from this network. Check yours, and try again in a moment."}
	errTooFast  = refusal{http.StatusTooManyRequests, "That is too much at once, so it was not done. Wait a moment, and try again."}
	errTooLarge = refusal{http.StatusRequestEntityTooLarge, "That is past the limit of 8 MiB for a file. Compress it with gzip, or send a smaller one."}
	errGarbled  = refusal{http.StatusBadRequest, "That did not arrive whole, so nothing was done. Try again."}
)

type limits struct {
	visitors           *recent.Map[string, allowance] // by session
	guessers           *recent.Map[netip.Addr, guesser]
	joins              *recent.Map[persist.Channel, rate.Limiter]
	uploads, downloads *semaphore.Weighted
}

func newLimits() *limits {
	return &limits{
		visitors: recent.Of[string](remembered, func() *allowance {
			return &allowance{requests: rate.NewLimiter(requestRate, requestBurst), lookups: rate.NewLimiter(lookupRate, lookupBurst)}
		}),
		guessers: recent.Of[netip.Addr](remembered, func() *guesser { return &guesser{tries: rate.NewLimiter(wrongCodeRate, wrongCodeBurst)} }),
		joins:    recent.Of[persist.Channel](remembered, func() *rate.Limiter { return rate.NewLimiter(joinRate, joinBurst) }),
		uploads:  semaphore.NewWeighted(fileMemory), downloads: semaphore.NewWeighted(fileMemory),
	}
}

// A gauge counts the things that are under way.
type gauge struct{ atomic.Int32 }

// enter counts one in, unless there are that many already. If it does, call leave.
func (g *gauge) enter(most int32) bool {
	if g.Add(1) > most {
		g.leave()
		return false
	}
	return true
}

func (g *gauge) leave() { g.Add(-1) }

// An allowance is what one visitor has used.
type allowance struct {
	requests, lookups            *rate.Limiter
	streaming, asking, uploading gauge
}

func (l *limits) of(v visitor) *allowance {
	a, _ := l.visitors.Get(v.session)
	return a
}

func (l *limits) mayLookUp(v visitor) bool { return l.of(v).lookups.Allow() }

func (l *limits) mayJoin(key persist.Channel) bool {
	b, _ := l.joins.Get(key)
	return b.Allow()
}

// A guesser is an address that codes come from. That may be a whole school's, so a code that
// has been right from there costs nothing, and one student's guessing locks no class out.
type guesser struct {
	tries *rate.Limiter

	mu    sync.Mutex    // guards right
	right []record.Code // the latest
}

func (l *limits) guesser(address netip.Addr) *guesser {
	g, _ := l.guessers.Get(address)
	return g
}

func (g *guesser) mayTry(code record.Code) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.right, code) || g.tries.Allow()
}

func (g *guesser) wasRight(code record.Code) {
	const most = 100
	g.mu.Lock()
	defer g.mu.Unlock()
	if !slices.Contains(g.right, code) {
		g.right = append(g.right[max(0, len(g.right)-most+1):], code)
	}
}

// addressOf returns where a request has come from. One household has a whole /64 of IPv6.
func (s *server) addressOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	if s.config.PublicURL != "" && (address.IsPrivate() || !address.IsGlobalUnicast()) {
		// Only the last is the proxy's own word.
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if last, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndex(hops, ",")+1:])); err == nil {
			address = last.Unmap()
		}
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

// readForm reads a request's form into memory, if it is no larger than so many bytes.
func readForm(w http.ResponseWriter, r *http.Request, most int64) error {
	// A connection that cannot be given a deadline is one that has closed, as the read will find.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(transferWithin))
	r.Body = http.MaxBytesReader(w, r.Body, most)
	err := cmp.Or(r.ParseForm(), r.ParseMultipartForm(most))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return errTooLarge
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return errGarbled
	}
	_ = control.SetReadDeadline(time.Time{})
	return nil
}

// write sends bytes to a browser at once, and gives up on one that does not take them.
func write(w http.ResponseWriter, data []byte) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(transferWithin)); err != nil {
		return err
	}
	if _, err := w.Write(data); err != nil {
		return err
	}
	return control.Flush()
}
