package source

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
)

// This file finds two slips after which the tools drop a part of a file and say nothing.

const joinedCause = "a second object starts here and replaces"

// lostObject finds a wanted object whose keys are overwritten by those of the next, because the "---" between them is
// missing. It gives nil if there is none.
func lostObject(root *Node, text string, want Filter) *Broken {
	if !root.Is(Map) || len(root.Fields()) == len(root.Children) {
		return nil
	}
	first, seen := 0, map[string]bool{}
	for i, field := range root.Children {
		if !seen[field.Key] {
			seen[field.Key] = true
			continue
		}
		// One key that is merely repeated is no second object.
		earlier, later := &Node{Kind: Map, Children: root.Children[first:i]}, &Node{Kind: Map, Children: root.Children[i:]}
		if !seen["kind"] || !seen["metadata"] {
			continue
		}
		if later.Get("kind") == nil || later.Get("metadata") == nil {
			return nil
		}
		if lost := NewDocument(earlier, ""); want(lost.Type, text) {
			return &Broken{Type: lost.Type, Err: model.Errorf(field.At, "%s the %s above; put --- between them", joinedCause, lost.Kind)}
		}
		first, seen = i, map[string]bool{field.Key: true}
	}
	return nil
}

const strayIndentCause = "the first key is indented further than a later one, so Helm, Kustomize and kubectl drop all from that one on"

// strayIndent gives the line of a document's first key, counted from 1, if the line of a syntax error is indented less.
func strayIndent(text, faulty string) (line int, found bool) {
	for written := range strings.Lines(text) {
		if line++; !isBlank(written) && !isMarker(written, "---") {
			indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
			return line, indent(faulty) < indent(written) && !slices.ContainsFunc([]string{faulty, written}, IsTemplate)
		}
	}
	return 0, false
}

// LosesInput reports whether an error, however it was wrapped or reworded, is about one of the two slips. The tools
// accept such a file, so it is a fault in what gets deployed, even where a file that does not parse is only listed.
func LosesInput(err error) bool {
	return err != nil && (strings.Contains(err.Error(), strayIndentCause) || strings.Contains(err.Error(), joinedCause))
}
