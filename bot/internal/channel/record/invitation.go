package record

import (
	"crypto/rand"
	"encoding/json"
	"math/big"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ecobot/persist"
)

// An Invitation lets people join a channel from a browser.
type Invitation struct {
	Code    Code      `json:"code"`
	Server  string    `json:"server"` // the address at which people reach eco
	Expires time.Time `json:"expires"`
	Locked  bool      `json:"locked,omitempty"` // It lets guests back in, and no newcomer.
}

// Invitations holds the channel's one [Invitation], which is zero if there is none.
var Invitations = Impersonal[Invitation]("invitation")

// IsLive says whether the invitation's code works.
func (i Invitation) IsLive() bool { return time.Now().Before(i.Expires) }

// IsOpen says whether newcomers can join.
func (i Invitation) IsOpen() bool { return i.IsLive() && !i.Locked }

// A Code leads a browser to a channel. It is written as "BCD-FGH-JKL".
type Code string

// With no vowel a code spells no word, and with no digit it has no 0 to take for an O, and
// needs one page of a phone's keyboard. There are 20^9 of them, or 5 × 10^11.
const (
	codeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	codeLength  = 9
)

// ReadCode reads a code in any case, and with any spaces or punctuation.
func ReadCode(typed string) Code {
	var code []rune
	for _, r := range norm.NFKC.String(typed) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if len(code)%4 == 3 {
				code = append(code, '-')
			}
			code = append(code, unicode.ToUpper(r))
		}
	}
	return Code(code)
}

// Link returns the address on a server that does what typing the code does.
func (c Code) Link(server string) string { return server + "/join/" + string(c) }

// A code names no channel, so all platforms share an index of them. It is stored as if it were a channel.
var codeIndex = persist.Channel{Platform: "web codes", ID: "all"}

type codeEntry struct {
	Platform string    `json:"platform"`
	Channel  string    `json:"channel"`
	Expires  time.Time `json:"expires"`
}

// NewCode makes a code that leads to the channel until it expires. That is stored at once and
// apart from any commit. It lets nobody in until one of the channel's own records names it.
func (c *Channel) NewCode(expires time.Time) (Code, error) {
	var b persist.Batch
	err := c.store.Scan(codeIndex, "", func(name string, data []byte, _ error) error {
		if _, live := readCodeEntry(data); !live {
			b.Delete(name)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	var letters strings.Builder
	for range codeLength {
		i, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeLetters)))) // That reader never fails.
		letters.WriteByte(codeLetters[i.Int64()])
	}
	code := ReadCode(letters.String())
	entry, err := json.Marshal(codeEntry{c.key.Platform, c.key.ID, expires})
	if err != nil {
		return "", err
	}
	b.Put(Hash(string(code)), entry)
	return code, c.store.Commit(codeIndex, &b)
}

// FindCode returns the channel that a code was made for, if it has not expired.
func FindCode(store *persist.Store, code Code) (key persist.Channel, found bool, err error) {
	data, err := store.Get(codeIndex, Hash(string(code)))
	e, live := readCodeEntry(data)
	return persist.Channel{Platform: e.Platform, ID: e.Channel}, live, err
}

func readCodeEntry(data []byte) (e codeEntry, live bool) {
	live = json.Unmarshal(data, &e) == nil && time.Now().Before(e.Expires)
	return e, live
}
