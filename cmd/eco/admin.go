package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"ecobot/persist"
)

// An admin is a store as backup and doctor see it. bbolt locks its file even
// against readers, so while serve has it they ask serve, in HTTP over a socket.
type admin interface {
	Backup(io.Writer) error
	Check() (persist.Report, error)
	Close() error
	String() string
}

// reachStore opens a store, or else finds the serve that has it open. It never
// makes one: if there is none the error wraps [os.ErrNotExist].
func reachStore(ctx context.Context, address string) (admin, error) {
	store, err := persist.OpenExisting(address)
	if err == nil {
		return store, nil
	}
	if !errors.Is(err, persist.ErrLocked) {
		return nil, err
	}
	probe, err := dialAdmin(address)
	if err != nil {
		return nil, fmt.Errorf("the store %s is %w, which is not an `eco serve` that this user can reach: stop it, or run this as its user", address, persist.ErrLocked)
	}
	return newRemoteStore(ctx, address, func() (net.Conn, error) { return dialAdmin(address) }), probe.Close()
}

func adminHandler(store admin) http.Handler {
	mux := http.NewServeMux()
	// An error may come after much has been sent, so it travels in a trailer.
	handle := func(pattern string, write func(io.Writer) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Trailer", errorTrailer)
			if err := write(w); err != nil {
				w.Header().Set(errorTrailer, err.Error())
			}
		})
	}
	handle("GET /backup", store.Backup)
	handle("GET /check", func(w io.Writer) error {
		report, err := store.Check()
		return errors.Join(err, json.NewEncoder(w).Encode(report))
	})
	return mux
}

const errorTrailer = "Eco-Error"

// A remoteStore is the store of a running serve.
type remoteStore struct {
	ctx    context.Context // ctx is that of the one command that it serves.
	path   string
	client *http.Client
}

func newRemoteStore(ctx context.Context, path string, dial func() (net.Conn, error)) remoteStore {
	return remoteStore{ctx, path, &http.Client{Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) { return dial() },
	}}}
}

func (r remoteStore) String() string { return r.path }

func (r remoteStore) Backup(w io.Writer) error { return r.get("/backup", w) }

func (r remoteStore) Check() (report persist.Report, err error) {
	var body bytes.Buffer
	if err := r.get("/check", &body); err != nil {
		return report, err
	}
	err = json.Unmarshal(body.Bytes(), &report)
	return report, err
}

func (r remoteStore) Close() error {
	r.client.CloseIdleConnections()
	return nil
}

func (r remoteStore) get(path string, w io.Writer) error {
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, "http://eco"+path, nil)
	if err != nil {
		return err
	}
	response, err := r.client.Do(request)
	if err != nil {
		return fmt.Errorf("asking eco serve: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("eco serve answered %s", response.Status)
	}
	if _, err := io.Copy(w, response.Body); err != nil {
		return fmt.Errorf("copying from eco serve: %w", err)
	}
	if message := response.Trailer.Get(errorTrailer); message != "" {
		return fmt.Errorf("in eco serve: %s", message)
	}
	return nil
}
