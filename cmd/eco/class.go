package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"regexp"
	"strings"

	qrcode "github.com/skip2/go-qrcode"
	"golang.org/x/term"

	"ecobot/bot"
	"ecobot/bot/web"
	"ecobot/persist"
)

type classCommand struct {
	storeFlag
	Web       string    `default:":8326" placeholder:"ADDR" help:"Where to listen. By default that is port 8326 on all of this computer's networks."`
	PublicURL publicURL `placeholder:"URL" help:"Where people reach --web, if that is behind a proxy or eco picks the wrong network."`
}

func (c *classCommand) Run() error {
	bot.TuneRuntime()
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return within(interruptible(), grace, func(ctx context.Context) error { return c.serve(ctx, log) })
}

func (c *classCommand) serve(ctx context.Context, log *slog.Logger) error {
	store, err := persist.Open(c.storeAddress())
	if err != nil {
		return err
	}
	defer store.Close()
	defer serveAdmin(store, c.storeAddress(), log)()
	site, err := openWebsite(c.Web, c.PublicURL, log)
	if err != nil {
		return err
	}
	defer site.close()
	if site.url == "" {
		site.url = "http://" + netip.AddrPortFrom(classroomAddress(ownAddresses()), site.at.AddrPort().Port()).String()
	}
	b := bot.New(store, bot.Config{Log: log, ScreenURL: site.link, Rules: rulesFolder()})
	school, err := web.OpenSchool(ctx, b)
	if err != nil {
		return err
	}
	defer school.Close()
	site.serve(b)

	code, err := qrcode.New(site.url+school.Students, qrcode.Medium)
	if err != nil {
		return err
	}
	picture := code.ToSmallString(false)
	if term.IsTerminal(int(os.Stdout.Fd())) { // A camera needs it dark on light, whatever the terminal's colours.
		const whiteOnBlack, usual = "\x1b[97;40m", "\x1b[0m"
		picture = whiteOnBlack + strings.ReplaceAll(picture, "\n", usual+"\n"+whiteOnBlack) + usual
	}
	fmt.Printf("%s\nTeacher: %s\nStudents: %s\n\n%s\n", picture, site.url+school.Teacher, site.url+school.Students, reach(site))
	if school.Locked {
		fmt.Println("Joining is locked, as you left it. Your page can unlock it.")
	}
	fmt.Println("Open the teacher's link, and keep it off the projector. Ctrl-C stops eco, and loses nothing.")
	<-ctx.Done()
	return nil
}

// reach says in one sentence who can reach a class.
func reach(site *website) string {
	switch {
	case site.config.PublicURL != "":
		return "Anybody who can reach " + site.url + " can open the page, and needs the code to join."
	case site.at.IP.IsLoopback():
		return "Only this computer can reach the class; without --web, phones on its network can too."
	case strings.HasPrefix(site.url, "http://127."):
		return "This computer is on no network, so only it can reach the class; connect it, and start eco again."
	}
	return "Anybody on this computer's network can open the page, over plain HTTP, and needs the code to join."
}

// An ownAddress is one of this computer's, with the name of its interface.
type ownAddress struct {
	netip.Addr
	name string
}

// ownAddresses leaves out those that cannot be read, and those of tunnels.
func ownAddresses() (found []ownAddress) {
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			if p, err := netip.ParsePrefix(a.String()); err == nil && i.Flags&net.FlagRunning != 0 && i.Flags&net.FlagPointToPoint == 0 {
				found = append(found, ownAddress{p.Addr(), i.Name})
			}
		}
	}
	return found
}

var virtualInterface = regexp.MustCompile(`(?i)^(docker|br-|bridge|veth|virbr|vm|vbox|virtualbox|lx)`)

// classroomAddress picks the address at which phones in the same room most likely reach this computer.
func classroomAddress(own []ownAddress) netip.Addr {
	for _, a := range own {
		if a.Is4() && a.IsGlobalUnicast() && !virtualInterface.MatchString(a.name) {
			return a.Addr
		}
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}
