package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/storetest"
)

func TestAPressIsCarriedOutOnce(t *testing.T) {
	simulate(t, func(_ *testing.T, s *school) {
		ann, bob := s.student("Ann"), s.student("Bob")
		s.teacher.say("new predator", "")
		step := url.Values{"id": {"same-request"}, "text": {"step"}}
		first := ann.Post("requests", step)
		ann.wants(ann.Post("requests", step), http.StatusOK, first.Body)
		s.restart()
		ann.wants(ann.Post("requests", step), http.StatusOK, "")
		bob.say("show", "step 1 ")

		// An id is its sender's own.
		ann.send(url.Values{"id": {"same-question"}, "text": {"help step"}}, "Advance")
		bob.send(url.Values{"id": {"same-question"}, "text": {"show"}}, "step 1 ")
	})
}

func TestAClassKeepsItsRecentMessages(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws 45 pictures")
	}
	simulate(t, func(t *testing.T, s *school) {
		ann := s.student("Ann")
		s.teacher.say("new predator size=100 seed=1", "")
		for range 45 {
			time.Sleep(time.Second)
			s.teacher.say("step", "")
		}
		ann.say("help", "step") // What she only looks at is not posted.
		s.restart()
		late := s.student("Bob")
		late.listen()
		if posts, files := strings.Count(late.hears("posts", ""), ",")+1, strings.Count(s.stored(), "post-file/"); posts != 40 || files != 40 {
			t.Errorf("%d posts and %d files are kept", posts, files)
		}
		var last struct{ Files []struct{ URL string } }
		check(t, json.Unmarshal([]byte(late.hears("post", "step 45")), &last))
		late.wants(late.Get(last.Files[0].URL), http.StatusOK, "PNG")
	})
}

func TestAStudentCannotBecomeTheTeacher(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		mal := s.browser()
		joined := mal.Join(s.Students, "Mal")
		own, _, _ := strings.Cut(strings.TrimPrefix(joined.Header.Get("Set-Cookie"), "eco-guest="), ";")
		_, secret, _ := strings.Cut(own, ".")
		if c := joined.Header.Get("Set-Cookie"); !strings.Contains(c, "HttpOnly") || !strings.Contains(c, "SameSite=Strict") {
			t.Errorf("the cookie is %s", c)
		}
		_, link, _ := strings.Cut(s.Teacher, "#")
		if all := s.stored(); strings.Contains(all, secret) || strings.Contains(all, link) {
			t.Error("a secret is stored as it is")
		}
		mal.send(url.Values{"text": {"room mode host"}, "user": {"teacher"}, "host": {"true"}}, "Only a host")

		forger := s.browser()
		for _, page := range []string{mal.Page, s.teacher.Page} {
			for _, cookies := range []string{"", "eco-teacher=" + secret, "eco-teacher=" + own, "eco-teacher=" + link, "eco-teacher=", "eco-guest=teacher." + secret, "eco-guest=." + secret} {
				forger.Page = page
				forger.Header.Set("Cookie", cookies)
				forger.isOut()
			}
		}
		for _, code := range []string{"", codeIn(s.Students), secret} {
			forger.wants(forger.Post("../sign-in", url.Values{"code": {code}}), http.StatusUnauthorized, "")
		}
		forger.wants(forger.Post("classes", url.Values{"name": {"Mine"}, "new": {""}}), http.StatusUnauthorized, "")

		// A session is good in one class.
		other := strings.Trim(s.teacher.Post("classes", url.Values{"name": {"9B"}, "new": {""}}).Body, "\"\n")
		forger.Page = mal.Page + "../" + other + "/"
		forger.Header.Set("Cookie", "eco-guest="+own)
		forger.isOut()
		forger.wants(forger.Post("join", url.Values{"code": {codeIn(s.Students)}, "name": {"Mal"}}), http.StatusNotFound, "")

		// Another site cannot use the teacher's browser.
		for name, value := range map[string]string{"Origin": "http://elsewhere.example", "Sec-Fetch-Site": "same-site"} {
			s.teacher.Header = http.Header{name: {value}}
			s.teacher.say("room host add @Mal", "403")
		}
		s.teacher.Header = http.Header{}

		// The link has been seen.
		mal.wants(mal.SignIn(s.Teacher), http.StatusOK, "")
		ended := mal.listen()
		s.teacher.listen()
		s.teacher.hears("school", `"devices":2`)
		s.teacher.wants(s.teacher.Post("sign-out-others", nil), http.StatusOK, "")
		<-ended
		mal.isOut()
		mal.wants(mal.SignIn(s.Teacher), http.StatusUnauthorized, "has ended")
		old := s.Teacher
		s.restart()
		s.teacher.wants(s.teacher.SignIn(old), http.StatusOK, "")
	})
}

// A chat service sends only the buttons that somebody was shown, and a browser can send any.
func TestAMemberGainsNothingByMakingUpButtons(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		ann, mal := s.student("Annabel"), s.student("Mal")
		for _, line := range []string{"new predator", "room mode host", "homework set", "ask Why? for=7d"} {
			s.teacher.say(line, "")
		}
		ann.say("answer my secret", "answer")
		ann.send(url.Values{"text": {"check"}}, "attempt 1", fake.File{Name: "out.txt", Data: []byte("Generation 1:\n###\n#x#\n###\n")})
		s.teacher.say("room forget @Annabel", "cannot be undone")
		port := s.bot.Port("web")
		state := func() string {
			ch, err := port.Core.Channels.Load("1")
			check(t, err)
			return fmt.Sprint(ch.Revision, ch.LogLines, ch.Round != nil, ch.Play, ch.Room, strings.Count(s.stored(), "my secret"))
		}
		ch, err := port.Core.Channels.Load("1")
		check(t, err)
		before, presses := state(), 0
		for _, b := range port.Core.Buttons() {
			for _, numbers := range []string{"", "/1/1", "/2/1/1", fmt.Sprint("/", ch.Requests), fmt.Sprint("/", ch.Revision, "/", ch.Requests), "/999999999999/999999999999/9"} {
				for _, fields := range [][]string{nil, {"1"}, {"", "", ""}} {
					time.Sleep(time.Second)
					r := mal.Post("requests", url.Values{"id": {fmt.Sprint("request-", presses)}, "button": {string(b.Verb) + numbers}, "field": fields})
					if presses++; r.Status != http.StatusOK || strings.Contains(r.Body, "my secret") || strings.Contains(r.Body, "Annabel") || strings.Contains(r.Body, ".csv") {
						t.Errorf("%s%s %q: %d %s", b.Verb, numbers, fields, r.Status, r.Body)
					}
				}
			}
		}
		if after := state(); after != before || presses < 300 {
			t.Errorf("%d presses made %s into %s", presses, before, after)
		}
	})
}

func TestAPressReplacesOnlyItsOwnKindOfMessage(t *testing.T) {
	simulate(t, func(_ *testing.T, s *school) {
		mal := s.student("Mal")
		s.teacher.say("new predator", "")
		task := s.teacher.Send(url.Values{"text": {"homework set"}})[0].Posted
		mal.send(url.Values{"button": {"step/1/1"}, "message": {task}}, "step 1")
		mal.listen()
		mal.hears("post", "Hand in")
	})
}

func TestNoSecretReachesAnotherStream(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		ann, mal := s.student("Annabel"), s.student("Mal")
		s.teacher.listen()
		mal.listen()
		var room struct{ Screen string }
		check(t, json.Unmarshal([]byte(mal.hears("room", "screen")), &room))
		mal.Header.Set("Authorization", "Bearer "+room.Screen)
		mal.follow("/screen/events")

		s.teacher.say("new predator", "")
		s.teacher.say("ask Why?", "")
		ann.say("answer my secret", "answer")
		s.teacher.hears("answers", "my secret")
		mal.hears("frame", "1 answer")
		s.teacher.say("vote close", "losed")
		s.teacher.say("predict", "")
		ann.say("answer 76543", "76,543")
		mal.hears("frame", "1 guess")
		back := s.teacher.say("room people return Annabel", "works once").Link
		_, link, _ := strings.Cut(s.Teacher, "#")
		mal.neverHeard("my secret", "76543", "76,543", "Annabel", codeIn(back), link)

		s.teacher.say("room host add @Mal", "")
		mal.hears("answers", "76543")
	})
}

func TestAFloodIsRefusedQuickly(t *testing.T) {
	simulate(t, func(_ *testing.T, s *school) {
		ann, mal := s.student("Ann"), s.student("Mal")
		s.teacher.say("new predator", "")
		s.teacher.say("vote for=1m", "")
		for range 30 {
			mal.say("vote 2", "Your vote")
		}
		mal.say("vote 2", "429 That is too much at once")
		for range 6 {
			mal.listen()
		}
		mal.wants(mal.Get("events"), http.StatusTooManyRequests, "too many tabs")
		ann.say("vote 1", "Your vote")
		mal.hears("post", "2 voted")

		ann.send(url.Values{"text": {"load " + strings.Repeat("o", 6000)}}, "413 That text is too long")
		ann.send(url.Values{"button": {"answer/1"}, "field": {strings.Repeat("o", 1001)}}, "413 That text is too long")
		ann.send(url.Values{"text": {"load"}}, "limit of 8 MiB", fake.File{Name: "big.rle", Data: make([]byte, 8<<20+1)})
		ann.wants(ann.Do(http.MethodPost, "requests", "multipart/form-data; boundary=x", strings.NewReader("--x\r\nContent-")), http.StatusBadRequest, "nothing was done")
		ann.wants(ann.Post("requests", url.Values{"text": {"step"}}), http.StatusBadRequest, "")
	})
}

// chatService stands for Discord or Slack.
type chatService struct {
	fake.Log
	port *bot.Port
}

func (c *chatService) Reply(_ context.Context, m chat.Message) (chat.MessageRef, error) {
	c.Add(fake.Message{Text: m.Text})
	return "ref", nil
}

func (c *chatService) Update(context.Context, chat.Message) error { return nil }

func (c *chatService) Post(ctx context.Context, _ chat.ChannelID, _ chat.MessageRef, m chat.Message) (chat.MessageRef, error) {
	return c.Reply(ctx, m)
}

func (c *chatService) Edit(context.Context, chat.ChannelID, chat.MessageRef, chat.Message) error {
	return nil
}

func (c *chatService) say(user, text string) string {
	from := c.Len()
	c.port.Handle(context.Background(), chat.Request{
		Channel: "T1/C1", User: chat.User{ID: chat.UserID("U" + user), Name: user}, Text: text, Responder: c,
		IsHost: func(context.Context) (bool, error) { return user == "Ms Rao", nil },
	})
	return c.Since(from)[0].Text
}

func TestGuestsShareAChatChannel(t *testing.T) {
	simulate(t, func(t *testing.T, s *school) {
		service := new(chatService)
		service.port = s.bot.Attach("chat", chat.Limits{Text: 2000, File: 1 << 20, FileAdvice: "Mention me."}, service)
		defer service.port.Close()
		link := regexp.MustCompile(`/join/\S+`).FindString(service.say("Ms Rao", "room invite"))
		ann := s.browser()
		ann.wants(ann.Join(link, "ms. rao"), http.StatusUnprocessableEntity, "taken")
		ann.wants(ann.Join(link, "Ann"), http.StatusOK, "")

		ann.say("new predator", "step 0")
		service.Await(t, 0, "From `Ann`, a guest.")
		posted := service.Len()
		ann.say("show", "step 0")
		ann.say("load", "the File button")
		if service.Len() != posted {
			t.Errorf("a look was posted: %+v", service.Since(posted))
		}
		ann.say("vote for=1m", "Ballot")
		ann.say("vote 2", "Your vote")
		service.say("Bob", "vote 2")
		time.Sleep(time.Minute)
		service.Await(t, 0, "with 2 of 2 votes")
		if all := s.stored(); strings.Contains(all, "post/") {
			t.Errorf("a chat channel's messages are kept:\n%s", all)
		}

		service.say("Ms Rao", "room host add @Ann")
		if marks := string(ann.say("export marks", "2 people").Files[0].Data); !regexp.MustCompile(`\nguest-\w+,Ann,.*\nUBob,Bob,`).MatchString(marks) {
			t.Errorf("the marks are:\n%s", marks)
		}
		s.teacher.Page = strings.Replace(ann.Page, "/class/", "/teach/", 1)
		s.teacher.isOut()

		check(t, service.port.EndScreen("T1/C1")) // as when a workspace removes the bot
		ann.isOut()
	})
}

func TestProcessesShareAClass(t *testing.T) {
	t.Parallel()
	db := storetest.Postgres(t)
	one, two := openSchool(t, fake.Loopback, db), openSchool(t, fake.Loopback, db)
	ann := one.student("Ann")
	ended := ann.listen()
	ann.Page = strings.Replace(ann.Page, one.server.URL, two.server.URL, 1)
	two.teacher.say("new predator", "")
	ann.say("step 3", "")
	ann.hears("post", "step 3")
	two.teacher.say("room people remove Ann", "Removed")
	<-ended
	ann.isOut()
}
