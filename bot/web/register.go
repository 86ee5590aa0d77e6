package web

import (
	"encoding/json"
	"slices"

	"ecobot/persist"
)

// A register is what a school keeps apart from its classes, so that erasing one of those
// locks no teacher out. It is stored as if it were a channel.
type register struct {
	Link     string   `json:"link"`     // the hash of the secret in the teacher's link
	Sessions []string `json:"sessions"` // and of those in their browsers
	Classes  []class  `json:"classes"`
}

type class struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

var registerKey = persist.Channel{Platform: platformName + " school", ID: "only"}

const registerName = "register"

func (c class) key() persist.Channel { return persist.Channel{Platform: platformName, ID: c.ID} }

// find returns the index of a class, or -1.
func (r register) find(key persist.Channel) int {
	return slices.IndexFunc(r.Classes, func(c class) bool { return c.key() == key })
}

// admits says whether a visitor is the teacher, in one of the school's own classes.
func (r register) admits(v visitor) bool {
	return slices.Contains(r.Sessions, v.session) && r.find(v.key) >= 0
}

func readRegister(store *persist.Store) (r register, version persist.Version, err error) {
	version, found, err := store.Read(registerKey, registerName)
	if err != nil || found[0].Value == nil {
		return r, version, err // One that is damaged starts again, and finds its classes as they are opened.
	}
	err = json.Unmarshal(found[0].Value, &r)
	return r, version, err
}

func editRegister(store *persist.Store, edit func(*register) error) error {
	return store.Retry(registerKey, func() error {
		r, version, err := readRegister(store)
		if err != nil {
			return err
		}
		if err := edit(&r); err != nil {
			return err
		}
		data, err := json.Marshal(r)
		if err != nil {
			return err
		}
		var b persist.Batch
		b.Put(registerName, data)
		b.Expect(version)
		return store.Commit(registerKey, &b)
	})
}
