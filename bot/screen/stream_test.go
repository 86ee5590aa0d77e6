package screen

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/internal/live"
)

// A viewer is the far end of a stream, inside a synctest bubble.
type viewer struct {
	*httptest.ResponseRecorder
	stall chan struct{} // unless it is nil, writes wait until it is closed
	leave context.CancelFunc
	gone  chan struct{}

	mu       sync.Mutex
	deadline time.Time
}

func watch(t *testing.T, h *hub, token string, stall chan struct{}) *viewer {
	ctx, leave := context.WithCancel(t.Context())
	v := &viewer{ResponseRecorder: httptest.NewRecorder(), stall: stall, leave: leave, gone: make(chan struct{})}
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, Path+"events", nil)
	r.Header.Set("Authorization", "Bearer "+token)
	go func() {
		defer close(v.gone)
		h.stream(v, r)
	}()
	return v
}

func (v *viewer) SetWriteDeadline(at time.Time) error {
	v.deadline = at
	return nil
}

func (v *viewer) Write(p []byte) (int, error) {
	if v.stall != nil {
		select {
		case <-v.stall:
		case <-time.After(time.Until(v.deadline)):
			return 0, context.DeadlineExceeded
		}
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.ResponseRecorder.Write(p)
}

func (v *viewer) received() string {
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.Body.String()
}

// states lists the State of each frame that the viewer has had.
func (v *viewer) states(t *testing.T) string {
	var states []string
	for event := range strings.SplitSeq(v.received(), "\n\n") {
		if data, ok := strings.CutPrefix(event, "event: frame\ndata: "); ok {
			var f frame
			if err := json.Unmarshal([]byte(data), &f); err != nil {
				t.Fatal(err)
			}
			states = append(states, f.State)
		}
	}
	return strings.Join(states, " ")
}

func TestAThousandViewersShareOneDrawing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, h := newFakeHub(Display{State: "a"})
		h.links.Limits = live.Limits{ViewersOfOne: 1000, Viewers: 1001, Broadcasts: 1}
		var viewers []*viewer
		for range 1000 {
			viewers = append(viewers, watch(t, h, goodToken, nil))
		}
		synctest.Wait()
		st.Set(Display{State: "b"})
		time.Sleep(10 * pausePerHundred)
		for i, v := range viewers {
			if got := v.states(t); got != "a b" {
				t.Fatalf("viewer %d saw %q", i, got)
			}
		}
		if n := st.shown.Load(); n != 2 {
			t.Errorf("two frames were drawn %d times", n)
		}
		late := watch(t, h, goodToken, nil)
		if <-late.gone; late.Code != http.StatusTooManyRequests {
			t.Errorf("viewer 1,001 got status %d", late.Code)
		}
		for _, v := range viewers {
			v.leave()
		}
		if synctest.Wait(); st.follows.Load() != 0 {
			t.Errorf("with nobody watching: %d follows", st.follows.Load())
		}
		h.links.Limits.Viewers = 1
		if got := watch(t, h, goodToken+"2", nil).states(t); got != "b" {
			t.Errorf("the last link or its viewers are still counted: the next saw %q", got)
		}
	})
}

func TestLimits(t *testing.T) {
	for name, l := range map[string]live.Limits{"viewers": {ViewersOfOne: 9, Viewers: 2, Broadcasts: 9}, "links": {ViewersOfOne: 9, Viewers: 9, Broadcasts: 2}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, h := newFakeHub(Display{State: "a"})
				h.links.Limits = l
				first := watch(t, h, goodToken+"1", nil)
				watch(t, h, goodToken+"2", nil)
				synctest.Wait()
				third := watch(t, h, goodToken+"3", nil)
				if <-third.gone; third.Code != http.StatusTooManyRequests {
					t.Errorf("past the limit, the status is %d", third.Code)
				}
				first.leave()
				<-first.gone
				if got := watch(t, h, goodToken+"3", nil).states(t); got != "a" {
					t.Errorf("with a place free, the viewer saw %q", got)
				}
			})
		})
	}
}

func TestASlowViewerSkipsFramesAndAStuckOneIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, h := newFakeHub(Display{State: "0"})
		resume := make(chan struct{})
		quick, slow, stuck := watch(t, h, goodToken, nil), watch(t, h, goodToken, resume), watch(t, h, goodToken, make(chan struct{}))
		for i := 1; i <= 3; i++ {
			synctest.Wait()
			st.Set(Display{State: fmt.Sprint(i)})
		}
		if got := quick.states(t); got != "0 1 2 3" {
			t.Errorf("the quick viewer saw %q", got)
		}
		close(resume)
		if got := slow.states(t); got != "0 3" {
			t.Errorf("the slow viewer saw %q", got)
		}
		began := time.Now()
		if <-stuck.gone; time.Since(began) != writeWithin {
			t.Errorf("the stuck viewer was dropped after %v", time.Since(began))
		}
		if beats := strings.Count(quick.received(), "event: clock"); beats != 1+int(writeWithin/heartbeat) {
			t.Errorf("a quiet stream had %d heartbeats in %v", beats, writeWithin)
		}
	})
}

func TestWrongAndEndedLinks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st, h := newFakeHub(Display{State: "a"})
		refused := func(token string) {
			v := watch(t, h, token, nil)
			if <-v.gone; v.Code != http.StatusGone || v.states(t) != "" {
				t.Errorf("token %q: status %d, %q", token, v.Code, v.received())
			}
		}
		v := watch(t, h, goodToken, nil)
		refused("")
		refused("wrong")
		st.end()
		<-v.gone
		refused(goodToken)
	})
}

type panicking struct{ Source }

func (panicking) Follow(context.Context, string, func(Display)) error { panic("a fault in drawing") }

func TestAFaultIsLoggedWithoutTheToken(t *testing.T) {
	var log strings.Builder
	v := watch(t, newHub(panicking{}, slog.New(slog.NewTextHandler(&log, nil))), "a-secret", nil)
	<-v.gone
	if v.Code != http.StatusServiceUnavailable || !strings.Contains(log.String(), "a fault in drawing") || strings.Contains(log.String(), "a-secret") {
		t.Errorf("status %d, and the log has:\n%s", v.Code, &log)
	}
}

func TestRoutesAndHeaders(t *testing.T) {
	_, h := newFakeHub(Display{})
	for request, want := range map[string]int{
		"GET /screen/": 200, "GET /screen/main.js": 200, "GET /screen/events": 410,
		"POST /screen/events": 405, "GET /screen/screen.go": 404, "GET /metrics": 404,
		"GET /screen/cells?at=-5,0,9,9,0": 410, "GET /screen/cells?at=0,0,0,9,0": 400, "GET /screen/cells?at=0,0,9": 400,
		"GET /screen/cells?at=9223372036854775807,0,9,9,0": 400,
	} {
		method, path, _ := strings.Cut(request, " ")
		w := httptest.NewRecorder()
		h.handler().ServeHTTP(w, httptest.NewRequest(method, path, nil))
		csp := w.Header().Get("Content-Security-Policy")
		if w.Code != want || w.Header().Get("Referrer-Policy") != "no-referrer" || !strings.HasPrefix(csp, "default-src 'none'") {
			t.Errorf("%s: status %d, headers %v", request, w.Code, w.Header())
		}
	}
}

// BenchmarkViewers times one frame of a 200×200 world, from the display to the last
// viewer's socket. The viewers' own reading is in the same process, and is counted.
func BenchmarkViewers(b *testing.B) {
	display := worldScene(b, "predator size=200 seed=1", 100)
	for _, n := range []int{1, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			st, h := newFakeHub(display)
			server := httptest.NewServer(h.handler())
			defer server.Close()
			defer server.CloseClientConnections()
			var arrived sync.WaitGroup
			arrived.Add(n)
			for range n {
				r, _ := http.NewRequest(http.MethodGet, server.URL+Path+"events", nil)
				r.Header.Set("Authorization", "Bearer "+goodToken)
				response, err := server.Client().Do(r) //nolint:bodyclose // countFrames closes it.
				if err != nil {
					b.Fatal(err)
				}
				go countFrames(response.Body, arrived.Done)
			}
			arrived.Wait()
			for b.Loop() {
				arrived.Add(n)
				display.World = new(*display.World)
				display.World.ID++ // A frame that is the same as the last is not sent.
				st.Set(display)
				arrived.Wait()
			}
			b.ReportMetric(float64(len(new(encoder).encode(display).frame.deflated)), "B/frame")
		})
	}
}

func countFrames(body io.ReadCloser, count func()) {
	defer body.Close()
	for lines := bufio.NewReaderSize(body, 1<<18); ; {
		line, err := lines.ReadSlice('\n')
		if err != nil {
			return
		}
		if len(line) > 6 && line[6] == '{' {
			count()
		}
	}
}
