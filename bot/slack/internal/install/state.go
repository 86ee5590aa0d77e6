package install

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
	"time"
)

// stateLife is how long somebody may spend on Slack's pages, where they may have to sign in.
const stateLife = 30 * time.Minute

// newState returns the OAuth state for a browser whose cookie holds a nonce. It is
// signed and not stored, so that any process can check it.
func (r *Registry) newState(nonce string) string {
	return r.sign(nonce, time.Now().Add(stateLife).Unix())
}

func (r *Registry) sign(nonce string, expires int64) string {
	prefix := strconv.FormatInt(expires, 10) + "."
	mac := hmac.New(sha256.New, r.states)
	mac.Write([]byte(prefix + nonce))
	return prefix + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// validState says whether a state was given to that browser, and lately.
func (r *Registry) validState(state, nonce string) bool {
	prefix, _, _ := strings.Cut(state, ".")
	expires, err := strconv.ParseInt(prefix, 10, 64)
	return err == nil && time.Now().Unix() < expires && hmac.Equal([]byte(state), []byte(r.sign(nonce, expires)))
}
