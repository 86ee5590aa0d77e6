package record

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Unknown holds the fields of a JSON value that a later release wrote and this one has no
// place for, so that they are not lost while both share a store. The zero value holds none.
type Unknown struct {
	stored []byte // as it was read
	known  []byte // as this release would have written it
}

// Decode reads JSON into a value, and returns what did not fit.
func Decode[T any](data []byte, into *T) (u Unknown, err error) {
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if strict.Decode(into) == nil {
		return u, nil
	}
	if err := json.Unmarshal(data, into); err != nil {
		return u, err
	}
	known, err := json.Marshal(into)
	return Unknown{data, known}, err
}

// Encode writes what has become of the value that was decoded, with its unknown fields.
func (u Unknown) Encode(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil || u.stored == nil {
		return data, err
	}
	return merge(u.stored, u.known, data)
}

// merge applies to stored the changes that turned known into changed. An object whose id
// has changed is another object, and inherits nothing. Nor does a list's item that has changed.
func merge(stored, known, changed json.RawMessage) (json.RawMessage, error) {
	if bytes.Equal(known, changed) {
		return stored, nil
	}
	if s, k, c, ok := decodeAll[map[string]json.RawMessage](stored, known, changed); ok && c != nil && bytes.Equal(k["id"], c["id"]) {
		for name, value := range s {
			var err error
			if k[name] == nil && c[name] == nil {
				c[name] = value
			} else if k[name] != nil && c[name] != nil {
				c[name], err = merge(value, k[name], c[name])
			}
			if err != nil {
				return nil, err
			}
		}
		return json.Marshal(c)
	}
	if s, k, c, ok := decodeAll[[]json.RawMessage](stored, known, changed); ok && len(s) == len(k) {
		for i, item := range c {
			if j := slices.IndexFunc(k, func(old json.RawMessage) bool { return bytes.Equal(old, item) }); j >= 0 {
				c[i] = s[j]
			}
		}
		return json.Marshal(c)
	}
	return changed, nil
}

func decodeAll[T any](stored, known, changed []byte) (s, k, c T, ok bool) {
	ok = json.Unmarshal(stored, &s) == nil && json.Unmarshal(known, &k) == nil && json.Unmarshal(changed, &c) == nil
	return s, k, c, ok
}
