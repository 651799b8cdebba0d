package render

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// reference names a ConfigMap or a Flux source.
type reference struct{ kind, namespace, name string }

// lookup is a reference, and the object that it led to.
type lookup struct {
	reference
	found *source.Node
}

// index finds what declarations refer to, among the objects known so far.
type index struct {
	*expansion
	built map[scopedReference][]*source.Document
	// plainFiles gives the ConfigMaps of the files that no build consumes.
	plainFiles func() map[reference][]*source.Document
}

// A scope is a set of objects in which a reference is looked up. At most one field is set, and the zero value is all objects.
type scope struct {
	unit        *unit
	root        *root
	bootstrap   string // all roots of the cluster that Flux was bootstrapped on from this folder
	noBootstrap bool   // all roots that are in no such cluster
}

type scopedReference struct {
	scope
	reference
}

// scopesOf gives the scopes in which a unit's references are looked up, nearest first.
func scopesOf(u *unit) [3]scope {
	if bootstrap := u.root.bootstrap.Root; bootstrap != "" {
		return [...]scope{{unit: u}, {bootstrap: bootstrap}, {noBootstrap: true}}
	}
	return [...]scope{{unit: u}, {root: u.root}, {}}
}

// scopesHolding gives the scopes in which a unit's objects are found.
func scopesHolding(u *unit) []scope {
	if bootstrap := u.root.bootstrap.Root; bootstrap != "" {
		return []scope{{unit: u}, {bootstrap: bootstrap}, {}}
	}
	return []scope{{unit: u}, {root: u.root}, {noBootstrap: true}, {}}
}

func (e *expansion) newIndex() *index {
	x := &index{expansion: e, built: map[scopedReference][]*source.Document{}}
	x.plainFiles = sync.OnceValue(x.findPlainFiles)
	for _, u := range e.live {
		if u.rendered == nil || len(u.referable) == 0 {
			continue
		}
		scopes := scopesHolding(u)
		for i, d := range u.referable {
			ref := referenceTo(d)
			for _, s := range scopes {
				key := scopedReference{s, ref}
				x.built[key] = append(x.built[key], &u.referable[i])
			}
		}
	}
	return x
}

func referenceTo(d source.Document) reference { return reference{d.Kind, d.Namespace(), d.Name()} }

// lookupFor gives a unit's Lookup, which records each answer.
func (x *index) lookupFor(u *unit) func(kind, namespace, name string) *source.Node {
	return func(kind, namespace, name string) *source.Node {
		ref := reference{kind, namespace, name}
		found := x.find(u, ref)
		u.lookups = append(u.lookups, lookup{ref, found})
		return found
	}
}

// stillHolds reports whether all of a unit's references mean what they did when it was linked.
func (x *index) stillHolds(u *unit) bool {
	return !slices.ContainsFunc(u.lookups, func(l lookup) bool { return x.find(u, l.reference) != l.found })
}

// find looks among the unit's own objects, then among those that its root leads to, then among those of other roots, and
// last in the plain files. One cluster that Flux was bootstrapped on never takes another's.
func (x *index) find(u *unit, ref reference) *source.Node {
	var candidates []*source.Document
	for _, s := range scopesOf(u) {
		if len(candidates) == 0 {
			candidates = x.built[scopedReference{s, ref}]
		}
	}
	if len(candidates) == 0 && ref.kind == "ConfigMap" {
		candidates = x.plainFiles()[ref]
	}
	origin := ""
	if len(u.declarations) > 0 {
		origin = u.own(u.declarations[0]).Origin
	}
	if found := nearest(candidates, origin); found != nil {
		return found
	}
	return nearest(candidates, u.root.start.Root) // the declaration may stand in a base that all clusters share
}

func (x *index) findPlainFiles() map[reference][]*source.Document {
	used := usedBy(x.live)
	plain := map[reference][]*source.Document{}
	for _, d := range x.plainConfigMaps() {
		if !used[d.Origin] {
			plain[referenceTo(d)] = append(plain[referenceTo(d)], &d)
		}
	}
	return plain
}

// readConfigMaps gives the ConfigMaps of the plain files and of Terraform.
func (e *expansion) readConfigMaps(ctx context.Context) []source.Document {
	perFile := make([][]source.Document, len(e.Found.Files))
	_ = parallel.Each(ctx, len(perFile), func(i int) error { // renderAll reports a cancelled context
		perFile[i] = configMapsIn(ctx, e.files, e.Found.Files[i])
		return nil
	})
	return append(slices.Concat(perFile...), e.ConfigMaps...)
}

type configMapsKey struct{ file string }

func configMapsIn(ctx context.Context, files *workspace.Snapshot, name string) []source.Document {
	return workspace.Memo(ctx, files, configMapsKey{name}, func(files *workspace.Snapshot) []source.Document {
		text, err := vfs.ReadText(files, name)
		if err != nil || !strings.Contains(text, "ConfigMap") {
			return nil
		}
		documents, _ := source.Documents(name, text, func(t source.Type, _ string) bool { return isConfigMap(t) })
		return documents
	})
}

func isConfigMap(t source.Type) bool { return t == source.Type{APIVersion: "v1", Kind: "ConfigMap"} }

// nearest gives the document whose origin is nearest to a path, or nil if different ones tie.
// A repository of several clusters has a ConfigMap of one name for each.
func nearest(documents []*source.Document, to string) *source.Node {
	var best *source.Node
	most, tied := -1, false
	for _, d := range documents {
		switch near := vfs.Nearness(to, d.Origin); {
		case near > most:
			best, most, tied = d.Root, near, false
		case near == most && !tied:
			tied = !d.Root.Equal(best)
		}
	}
	if tied {
		return nil
	}
	return best
}
