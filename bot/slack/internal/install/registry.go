// Package install lets any workspace add the Slack app. It serves the install page and
// its OAuth callback, and keeps each workspace's token, encrypted, in the store.
//
// It makes no call to Slack itself. Of this module it imports only persist.
package install

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"ecobot/persist"
)

// Each workspace has one record, as if it were a channel of this platform. Its alarm
// says when the workspace next needs attention.
const (
	Platform   = "slack-app"
	recordName = "workspace"
)

// EraseAfter is how long a workspace's data outlasts the app's removal.
const EraseAfter = 30 * 24 * time.Hour

// The reasons why a workspace has no token.
var (
	ErrNotAdded = errors.New("the workspace has not added the app")
	ErrWrongKey = errors.New("the workspace's token was encrypted under another key")
)

// A Workspace is one that has added the app. Stores keep it, so fields may be added
// but not renamed.
type Workspace struct {
	// ID is its team's or, if a whole organisation added the app, that organisation's.
	ID         string `json:"id"`
	Name       string `json:"name,omitempty"`
	Enterprise string `json:"enterprise,omitempty"`
	BotUser    string `json:"bot_user,omitempty"`
	BotName    string `json:"bot_name,omitempty"`

	Token   string    `json:"-"`
	Removed time.Time `json:"removed,omitzero"`
}

type record struct {
	Workspace
	Sealed []byte `json:"token,omitempty"`
}

// A Registry is the workspaces in a store.
type Registry struct {
	store  *persist.Store
	tokens cipher.AEAD
	states []byte // states is the key that signs OAuth states.
}

// NewRegistry returns a store's registry. The key must be random: it is not stretched
// as a password would have to be.
func NewRegistry(store *persist.Store, key string) (*Registry, error) {
	const size = 32
	keys, err := hkdf.Key(sha256.New, []byte(key), nil, "eco slack", 2*size)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(keys[:size])
	if err != nil {
		return nil, err
	}
	tokens, err := cipher.NewGCMWithRandomNonce(block)
	return &Registry{store, tokens, keys[size:]}, err
}

func keyOf(id string) persist.Channel { return persist.Channel{Platform: Platform, ID: id} }

// Add stores a workspace. One that had removed the app is no longer to be erased.
func (r *Registry) Add(w Workspace) error {
	// Sealing the id in keeps one workspace's token from being passed off as another's.
	data, err := json.Marshal(record{w, r.tokens.Seal(nil, nil, []byte(w.Token), []byte(w.ID))})
	if err != nil {
		return err
	}
	var b persist.Batch
	b.Put(recordName, data)
	b.SetAlarm(time.Now().Add(CheckEvery))
	return r.store.Commit(keyOf(w.ID), &b)
}

// CheckEvery is how often a workspace's token should be tried, since the event that
// tells of a removal is lost if eco is down.
const CheckEvery = 24 * time.Hour

// An Entry is a workspace as it was read. Its methods fail with [persist.ErrConflict]
// if the workspace has changed since, as when it has just added the app again.
type Entry struct {
	Workspace
	store   *persist.Store
	version persist.Version
}

// Get reads a workspace. One that has removed the app has a Removed time and no Token.
// With [ErrWrongKey] the entry is whole but for its Token.
func (r *Registry) Get(id string) (Entry, error) {
	version, found, err := r.store.Read(keyOf(id), recordName)
	switch {
	case err != nil:
		return Entry{}, err
	case found[0].Err != nil:
		return Entry{}, found[0].Err
	case found[0].Value == nil:
		return Entry{}, ErrNotAdded
	}
	var stored record
	if err := json.Unmarshal(found[0].Value, &stored); err != nil {
		return Entry{}, fmt.Errorf("the record of workspace %s: %w", id, err)
	}
	e := Entry{stored.Workspace, r.store, version}
	if !e.Removed.IsZero() {
		return e, nil
	}
	token, err := r.tokens.Open(nil, nil, stored.Sealed, []byte(id))
	if err != nil {
		return e, ErrWrongKey
	}
	e.Token = string(token)
	return e, nil
}

// Count returns how many workspaces have the app, and how many of their tokens cannot be read.
func (r *Registry) Count() (added, unreadable int, err error) {
	all, err := r.store.Channels(Platform, "")
	for _, key := range all {
		switch e, err := r.Get(key.ID); {
		case errors.Is(err, ErrWrongKey), errors.Is(err, persist.ErrDamaged):
			added, unreadable = added+1, unreadable+1
		case err == nil && e.Removed.IsZero():
			added++
		}
	}
	return added, unreadable, err
}

// Remove drops the workspace's token and names, and notes the time. Its alarm rings at once.
func (e Entry) Remove() error {
	data, err := json.Marshal(Workspace{ID: e.ID, Removed: time.Now()})
	if err != nil {
		return err
	}
	var b persist.Batch
	b.Put(recordName, data)
	b.SetAlarm(time.Now())
	return e.commit(&b)
}

// Unchanged returns nil if the workspace is still as it was read.
func (e Entry) Unchanged() error {
	version, err := e.store.Version(keyOf(e.ID))
	if err == nil && version != e.version {
		return persist.ErrConflict
	}
	return err
}

// SetAlarm says when the workspace next needs attention.
func (e Entry) SetAlarm(at time.Time) error {
	var b persist.Batch
	b.SetAlarm(at)
	return e.commit(&b)
}

// Delete takes the workspace out of the registry.
func (e Entry) Delete() error {
	var b persist.Batch
	b.DeletePrefix("")
	return e.commit(&b)
}

func (e Entry) commit(b *persist.Batch) error {
	b.Expect(e.version)
	return e.store.Commit(keyOf(e.ID), b)
}
