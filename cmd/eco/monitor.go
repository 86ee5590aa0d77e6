package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"

	"ecobot/bot/chat"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"ecobot/persist"
)

// A monitor knows how serve is doing, and tells whoever asks over HTTP.
type monitor struct {
	store *persist.Store
	ready map[string]*atomic.Bool // by platform

	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMonitor(store *persist.Store, platforms []platform) *monitor {
	m := &monitor{store: store, ready: map[string]*atomic.Bool{}, registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)

	m.requests = add.NewCounterVec(prometheus.CounterOpts{
		Name: "eco_requests_total",
		Help: "Requests answered, by outcome: ok, refused (the user's fault) or failed (ours).",
	}, []string{"platform", "command", "outcome"})
	m.seconds = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "eco_request_duration_seconds",
		Help: "Time from a request's arrival to its answer.",
	}, []string{"platform", "command"})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "eco_store_bytes", Help: "The size of the store on disk."}, func() float64 {
		size, _ := store.Size() // It is 0 while the database is away.
		return float64(size)
	})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "eco_store_ready", Help: "1 while the store is within reach."}, func() float64 {
		if store.Ping() == nil {
			return 1
		}
		return 0
	})
	for _, p := range platforms {
		ready := new(atomic.Bool)
		m.ready[p.name] = ready
		add.NewGaugeFunc(prometheus.GaugeOpts{
			Name:        "eco_platform_ready",
			Help:        "1 while the platform is connected.",
			ConstLabels: prometheus.Labels{"platform": p.name},
		}, func() float64 {
			if ready.Load() {
				return 1
			}
			return 0
		})
	}
	return m
}

func (m *monitor) observe(e chat.Event) {
	m.requests.WithLabelValues(e.Platform, e.Command, string(e.Outcome)).Inc()
	m.seconds.WithLabelValues(e.Platform, e.Command).Observe(e.Took.Seconds())
}

// handler serves health and metrics. Once running ends, serve is no longer ready.
func (m *monitor) handler(running context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		status, report := http.StatusOK, ""
		for _, name := range slices.Sorted(maps.Keys(m.ready)) {
			state := "ready"
			if running.Err() != nil || !m.ready[name].Load() {
				status, state = http.StatusServiceUnavailable, "not ready"
			}
			report += name + ": " + state + "\n"
		}
		if m.store.Ping() != nil {
			status, report = http.StatusServiceUnavailable, report+"store: not ready\n"
		}
		w.WriteHeader(status)
		fmt.Fprint(w, report)
	})
	return mux
}
