package kustomize

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/utils"

	"github.com/placelint/placelint/internal/source"
)

// maxGrowth is how many times over replacements may copy what earlier ones wrote.
const maxGrowth = 4096

// copying is one entry of `replacements`.
type copying struct {
	*source.Node
	inTransformer bool
}

// MarshalJSON gives the entry for the library.
func (r *copying) MarshalJSON() ([]byte, error) {
	return json.Marshal(object{"source": r.Get("source").Data(), "sourceValue": r.Get("sourceValue").Data(), "targets": r.Get("targets").Data()})
}

// sourcePath gives the steps to the field that it reads.
func (r *copying) sourcePath() []string {
	return utils.SmarterPathSplitter(cmp.Or(r.Get("source", "fieldPath").Text(), "metadata.name"), ".")
}

// replacements gives the `replacements` of a mapping, with those in files read in.
func (s *stage) replacements(dir string, parent *source.Node, inTransformer bool) []any {
	var all []any
	for _, entry := range parent.Get("replacements").Items() {
		s.transforms, s.crossReads = true, true
		items := []*source.Node{entry}
		if file := entry.Get("path"); !file.Absent() {
			name, text, _ := s.read(dir, file)
			if items = s.parse(name, text); source.First(items...).Is(source.List) {
				items = source.First(items...).Items()
			}
		}
		for _, item := range items {
			r := &copying{item, inTransformer}
			s.boundGrowth(r)
			if Reschedules(item.Get("targets")) {
				s.reschedules++
			}
			s.renames.freely = s.renames.freely || slices.ContainsFunc(item.Get("targets").Items(), writesName)
			s.replacing, all = append(s.replacing, r), append(all, r)
		}
	}
	return all
}

// writesName reports whether a replacement's target is given a new name, which is the default.
func writesName(target *source.Node) bool {
	paths := target.Get("fieldPaths").Texts()
	return len(paths) == 0 || slices.Contains(paths, "metadata.name")
}

// write is a field that a replacement sets.
type write struct {
	kind    string // empty for any
	path    []string
	appends bool // to a string, by a delimiter
	size    int  // in copies of some original value
}

// boundGrowth refuses replacements that keep doubling an object, as the library could not be stopped before memory ran out.
func (s *stage) boundGrowth(replacement *copying) {
	kind, from := replacement.Get("source", "kind").Text(), replacement.sourcePath()
	size := 1
	for _, w := range s.writes {
		switch {
		case kind != "" && w.kind != "" && kind != w.kind || !overlap(from, w.path):
		case w.appends || len(from) < len(w.path):
			size += w.size
		default:
			size = max(size, w.size)
		}
	}
	if size > maxGrowth {
		s.fail(replacement.At, "replacements copy one another's values more than %d times over", maxGrowth)
		return
	}
	for _, target := range replacement.Get("targets").Items() {
		for _, to := range target.Get("fieldPaths").Texts() {
			s.writes = append(s.writes, write{
				kind: target.Get("select", "kind").Text(), path: utils.SmarterPathSplitter(to, "."),
				appends: target.Get("options", "delimiter").Text() != "", size: size,
			})
		}
	}
}

// overlap reports whether one path may lead into the other. Any two ways to pick a list's item may pick the same.
func overlap(a, b []string) bool {
	picksItem := func(step string) bool {
		return strings.ContainsAny(step, "*[") || strings.Trim(step, "-0123456789") == ""
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && !picksItem(a[i]) && !picksItem(b[i]) {
			return false
		}
	}
	return true
}
