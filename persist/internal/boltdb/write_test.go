package boltdb

import (
	"fmt"
	"testing"

	"ecobot/persist/internal/backend"
)

func TestAChannelStopsGrowing(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	var sizes []int
	for n := range 1000 {
		must(t, commit(s, backend.Commit{Channel: class, Edits: []backend.Edit{
			{Op: backend.Put, Name: "head", Value: make([]byte, 500)},
			{Op: backend.Put, Name: fmt.Sprint("world/", n), Value: make([]byte, 2048+n*7919%6144)},
			{Op: backend.Put, Name: fmt.Sprint("log/", n), Value: make([]byte, 60)},
			{Op: backend.Delete, Name: fmt.Sprint("world/", n-50)},
			{Op: backend.Delete, Name: fmt.Sprint("log/", n-50)},
		}}))
		if n%500 == 499 {
			sizes = append(sizes, len(readFile(t, s.path)))
		}
	}
	if sizes[1] > sizes[0]*3/2 {
		t.Errorf("the file went from %d to %d bytes", sizes[0], sizes[1])
	}
}
