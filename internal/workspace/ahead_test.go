package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

type countingFS struct {
	vfs.FS
	read []string
}

func (c *countingFS) ReadFile(name string) ([]byte, error) {
	c.read = append(c.read, name)
	return c.FS.ReadFile(name)
}

func TestReadingAheadChangesNoAnswerAndNoRecord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	names, texts := []string{"missing"}, map[string]string{}
	for i := range 12 {
		name := fmt.Sprint("f", i)
		names, texts[name] = append(names, name), strings.Repeat(name, []int{0, 1, 50_000}[i%3])
	}
	for range 200 {
		random.Shuffle(len(names), func(a, b int) { names[a], names[b] = names[b], names[a] })
		plain := workspace.Of(vfs.Memory(texts))
		var asked []string
		reads := plain.ReadingAhead(names[:10]).Record(func(ahead *workspace.Snapshot) {
			for next := 0; next < len(names); next = max(0, next+random.IntN(5)-1) {
				got, err := ahead.ReadFile(names[next])
				want, wantErr := plain.ReadFile(names[next])
				if asked = append(asked, names[next]); string(got) != string(want) || (err == nil) != (wantErr == nil) {
					t.Fatalf("after %v: got %.10q, %v; want %.10q, %v", asked, got, err, want, wantErr)
				}
				clear(got) // the caller owns it
			}
		})
		if !slices.Equal(reads.Files(), asked) {
			t.Fatalf("recorded %v, but %v were asked for", reads.Files(), asked)
		}
	}
}

func TestReadingAheadStartsAtTheFirstFileAskedForAndIsBounded(t *testing.T) {
	files := &countingFS{FS: vfs.Memory(map[string]string{"a": "A", "b": "B", "large": strings.Repeat("x", 1<<20), "d": "D"})}
	ahead := workspace.Of(files).ReadingAhead([]string{"a", "b", "large", "d"})
	for _, name := range []string{"b", "large"} {
		if _, err := ahead.ReadFile(name); err != nil || !slices.Equal(files.read, []string{"b", "large"}) {
			t.Fatalf("after %s it has read %v (%v)", name, files.read, err)
		}
	}
}

func TestAnEditReadsNoNeighbourAhead(t *testing.T) {
	files := &countingFS{FS: vfs.Memory(map[string]string{"a": "A", "b": "B"})}
	edited := workspace.Of(files).With(map[string][]byte{"a": []byte("x")})
	if data, err := edited.ReadingAhead([]string{"a", "b"}).ReadFile("a"); string(data) != "x" || len(files.read) > 0 {
		t.Errorf("got %q, %v, and it read %v", data, err, files.read)
	}
}
