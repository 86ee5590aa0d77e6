package web_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/fake"
	"ecobot/persist"
)

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		code, v := codeIn(s.Students), s.browser()
		for _, typed := range []string{code, strings.ToLower(code), strings.ReplaceAll(code, "-", ""), " " + strings.ReplaceAll(code, "-", " ") + ".", s.server.URL + s.Students + "/"} {
			if r := v.Get("/join/?code=" + url.QueryEscape(typed)); r.Status != http.StatusOK || r.URL.Fragment != code {
				t.Errorf("%q led to %v, with status %d", typed, r.URL, r.Status)
			}
		}
		v.wants(v.Get("/join/?code=%22%3Exyz"), http.StatusNotFound, `value="XYZ"`)
		v.wants(v.Get("/join/"), http.StatusNotFound, "That code is wrong")
	})
}

func TestACodeEnds(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		ann, late := s.student("Ann"), s.browser()
		s.teacher.say("room invite lock", "locked")
		late.wants(late.Join(s.Students, "Bob"), http.StatusForbidden, "locked")
		ann.wants(ann.Join(s.Students, ""), http.StatusOK, "")
		first := s.Students
		if s.restart(); !s.Locked || s.Students != first {
			t.Errorf("a restart made %s into %+v", first, s.School)
		}

		second := s.teacher.say("room invite new", "Students can type").Link
		late.wants(late.Join(first, "Bob"), http.StatusNotFound, "wrong, or has expired")
		late.wants(late.Join(second, "Bob"), http.StatusOK, "")
		time.Sleep(24*time.Hour + time.Second)
		late = s.browser()
		late.wants(late.Join(second, "Cy"), http.StatusNotFound, "wrong, or has expired")
		ann.say("room scores", "Nobody has scored")
	})
}

func TestNames(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		s.student("  Ann   Lee ")
		s.student("Bill")
		v := s.browser()
		for want, names := range map[string][]string{
			"taken":           {"Ann Lee", "ann-lee", "ÁNN LEE!", "Аnn Lее", "Ａｎｎ Lee", "Ann\u200d Lee", "Ann Lee\u3164", "BiII", "Teacher", "eco"},
			"made of letters": {" ", "123", "🦊", "<@42>", "@Bob", "`Bob`", "=SUM(A1)", "Bob\u202e", "Bob\x00", "\u3164"},
			"too long":        {strings.Repeat("n", 33)},
		} {
			for _, name := range names {
				if r := v.Join(s.Students, name); r.Status != http.StatusUnprocessableEntity || !strings.Contains(r.Body, want) {
					t.Errorf("%q: want %q, got %d: %s", name, want, r.Status, r.Body)
				}
			}
		}
		for _, name := range []string{"Ann Lee B", "O'Neil", "李明", "مريم", "Маша", "Миша", "किरण", "करण", "Zoë 🦊"} {
			s.student(name)
		}
		s.teacher.say("room people", "`Ann Lee` · joined")
	})
}

func TestAGuestStaysTheSamePerson(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		ann := s.student("Ann")
		s.teacher.say("new predator", "")
		s.teacher.say("predict 1 for=1m", "")
		ann.say("answer 100", "Your guess")
		s.teacher.say("vote close", "losed")
		isAnn := func(v *visitor) <-chan struct{} {
			t.Helper()
			clear(v.latest)
			ended := v.listen()
			v.hears("me", `"name":"Ann","host":false,"points":3`)
			return ended
		}

		s.restart()
		ended := isAnn(ann)
		s.teacher.say("room invite off", "signed out")
		<-ended
		ann.isOut()
		ann.wants(ann.Join(s.Students, "Ann"), http.StatusNotFound, "")

		// Next week, the store has been through a backup.
		var backup bytes.Buffer
		check(t, s.store.Backup(&backup))
		s.stop()
		time.Sleep(7 * 24 * time.Hour)
		check(t, os.WriteFile(s.db, backup.Bytes(), 0o600))
		check(t, persist.Restore(s.db+"2", s.db))
		s.db += "2"
		s.start()
		ann.wants(ann.Join(s.Students, "ann"), http.StatusOK, "")
		ended = isAnn(ann)

		phone, thief := s.browser(), s.browser()
		phone.wants(phone.Join(s.Students, "Ann"), http.StatusUnprocessableEntity, "taken")
		phone.wants(phone.Join(s.Students, "Ann again"), http.StatusOK, "")
		s.teacher.say("room invite lock", "locked")
		link := s.teacher.say("room people return ann", "works once").Link
		phone.wants(phone.Join(link, ""), http.StatusOK, "")
		<-ended
		ann.isOut()
		isAnn(phone)
		thief.wants(thief.Join(link, "Ann"), http.StatusNotFound, "")

		phone.wants(phone.Post("leave", nil), http.StatusOK, "")
		phone.isOut()
		s.teacher.say("export marks", "1 person")
	})
}

func TestADoubleTapOnJoinMakesOneGuest(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		v := s.browser()
		v.wants(v.Join(s.Students, ""), http.StatusPreconditionRequired, "")
		var taps sync.WaitGroup
		for range 5 {
			taps.Go(func() {
				if r := v.Post("join", url.Values{"code": {codeIn(s.Students)}, "name": {"Ann"}}); r.Status != http.StatusOK {
					t.Error(r.Body)
				}
			})
		}
		taps.Wait()
		s.teacher.say("room people", "1 guest,")
		v.say("room log", "invited guests")
	})
}

func TestAHostLooksAfterGuests(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		ann, rude := s.student("Ann Lee"), s.student("Off to bed")
		for _, line := range []string{"room invite", "room invite off", "room people", "room people remove Ann Lee", "room people return Ann Lee", "room people rename Ann Lee to X", "room host add @Off to bed"} {
			rude.say(line, "Only a host")
		}
		rude.listen()
		s.teacher.say("homework set", "")
		rude.send(url.Values{"text": {"check"}}, "attempt 1", fake.File{Name: "out.txt", Data: []byte("Generation 1:\n###\n#x#\n###\n")})
		s.teacher.say("new ecosystem scenario=arena", "")
		rude.say("species Sleepers eats=grass", "")
		s.teacher.say("ask Why?", "")
		rude.say("answer Because", "answer")
		s.teacher.say("room people rename off to bed to Ann Lee", "taken")
		s.teacher.say("room people rename Off to bed to Bob", "is now called `Bob`")
		rude.hears("me", "Bob")
		rude.say("species", "Bob")
		s.teacher.say("vote close", "losed")
		for _, line := range []string{"export marks", "export answers"} {
			if csv := s.teacher.say(line, " ").Files[0].Data; !bytes.Contains(csv, []byte(",Bob,")) {
				t.Errorf("%s has his old name:\n%s", line, csv)
			}
		}
		time.Sleep(10 * time.Second)
		s.teacher.say("room people remove Rob", "No guest is called `Rob`")

		s.teacher.say("room host add @Ann Lee", "")
		ann.say("new predator", "")
		ann.say("vote for=1m", "")
		ann.say("vote 1", "Your vote")
		for _, name := range []string{"Bob two", "Bob three"} {
			time.Sleep(time.Second)
			s.student(name).say("vote 2", "Your vote")
		}
		ann.say("room people remove newest 2", "Removed 2 guests")
		ann.say("vote close", "losed")
		rude.hears("post", "`step 1` won the ballot, with 1 of 1 vote")

		s.teacher.say("room people remove Ann Lee", "Removed `Ann Lee`")
		ann.isOut()
		ann.wants(ann.Join(s.Students, "Ann Lee"), http.StatusOK, "")
		ann.say("room people", "Only a host")
	})
}

func TestGuestsAreErased(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		annabel, roberto := s.student("annabel"), s.student("roberto")
		annabel.say("new predator size=100", "")
		s.teacher.say("ask Why?", "")
		annabel.say("answer Because", "answer")
		confirm := func(line, want string) {
			s.teacher.send(url.Values{"button": {s.teacher.say(line, "cannot be undone").Buttons[0].ID}}, want)
		}
		confirm("room forget @annabel", "is erased")
		if all := s.stored(); strings.Contains(all, "annabel") || strings.Contains(all, record.NameKey("annabel")) || !strings.Contains(all, "roberto") {
			t.Errorf("want only her erased from:\n%s", all)
		}
		annabel.isOut()
		confirm("room forget", "")
		if all := s.stored(); strings.Contains(all, "roberto") || strings.Contains(all, "guest") {
			t.Errorf("somebody is left in:\n%s", all)
		}
		roberto.isOut()
		roberto.wants(roberto.Join(s.Students, "roberto"), http.StatusNotFound, "")
		s.teacher.say("room invite", "Students can")
	})
}

func TestGuessingIsSlowAndLocksNoClassOut(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		s.public = "http://eco.example"
		s.restart()
		from := func(hops string) *visitor {
			v := s.browser()
			v.Header.Set("X-Forwarded-For", hops)
			return v
		}
		first := from("192.0.2.1")
		first.wants(first.Join(s.Students, "Ann"), http.StatusOK, "")
		tried := 0
		for i := range 400 {
			// Only the last hop is the proxy's word.
			guesser := from(fmt.Sprint("198.51.100.", i%250, ", 192.0.2.1"))
			guesser.Page = first.Page
			if r := guesser.Post("join", url.Values{"code": {fmt.Sprint(i)}}); r.Status == http.StatusNotFound {
				tried++
			}
		}
		if tried != 299 {
			t.Errorf("%d codes were tried", tried)
		}
		classmate, elsewhere := from("192.0.2.1"), from("192.0.2.2")
		classmate.wants(classmate.Get("/join/BBB"), http.StatusTooManyRequests, "Too many wrong codes")
		classmate.wants(classmate.Join(s.Students, "Bob"), http.StatusOK, "")
		elsewhere.wants(elsewhere.Get("/join/BBB"), http.StatusNotFound, "")
	})
}
