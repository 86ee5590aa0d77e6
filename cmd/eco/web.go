package main

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"

	"ecobot/bot"
	"ecobot/bot/web"
	"ecobot/sim"
)

// webFlags say where the pages that people open are served.
type webFlags struct {
	Web       string    `placeholder:"ADDR" help:"Serve the channels' live screens, their guests, and any install page for Slack, there, such as 127.0.0.1:8326."`
	PublicURL publicURL `placeholder:"URL" help:"Where people reach --web, if that is behind a proxy or on every address."`
}

func (f webFlags) check() error {
	if f.PublicURL != "" && f.Web == "" {
		return sim.Errorf("--public-url needs --web, the address that your proxy forwards to, such as 127.0.0.1:8326.")
	}
	return nil
}

// A publicURL is the address at which people reach --web, with no final slash.
type publicURL string

func (p *publicURL) UnmarshalText(text []byte) error {
	u, err := url.Parse(string(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || strings.ContainsAny(string(text), "?#` ") {
		return sim.Errorf("it must be a plain web address, such as https://eco.example.edu")
	}
	*p = publicURL(strings.TrimRight(string(text), "/"))
	return nil
}

// A website is the server for the pages that people open. It is apart from
// --listen, so that opening it to a class does not open the metrics too.
type website struct {
	*http.ServeMux
	server *http.Server
	at     *net.TCPAddr
	// url is where people reach it, or "" if it listens on every address and
	// nobody has said which of them to give out.
	url    string
	config web.Config
}

// openWebsite starts serving an empty website, until it is closed.
func openWebsite(address string, public publicURL, log *slog.Logger) (*website, error) {
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--web needs a free address, such as 127.0.0.1:8326: %w", err)
	}
	w := &website{ServeMux: http.NewServeMux(), url: string(public), config: web.Config{Log: log, PublicURL: string(public)}}
	if w.at = l.Addr().(*net.TCPAddr); public == "" && !w.at.IP.IsUnspecified() {
		w.url = "http://" + w.at.String()
	}
	w.server = serveHTTP(l, w.ServeMux, log)
	log.Info("serving the web", "listening", l.Addr().String(), "url", w.url)
	return w, nil
}

// serve adds the pages of a bot's screens and guests.
func (w *website) serve(b *bot.Bot) { w.Handle("/", web.Handler(b, w.config)) }

// link returns the start of a link to one of the website's pages.
func (w *website) link() (string, error) {
	if w.url == "" {
		return "", sim.Errorf("This eco does not know the address at which you can reach it. Whoever runs it can give that with `--public-url URL`.")
	}
	return w.url, nil
}

func (w *website) close() { _ = w.server.Close() } // Its only error is the listener's, which is done with.
