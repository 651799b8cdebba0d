package render

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/kustomize"
)

// isSwitchedOff reports whether a root is there only because its entry in some kustomization is commented out.
func (e *expansion) isSwitchedOff(r *root) bool {
	return e.switchedOff[r.name] != "" && !e.isNamed(r.name) && !r.bootstrap.Bootstrap
}

// isNamed reports whether the user named a file, or the folder of a kustomization file.
func (e *expansion) isNamed(name string) bool {
	return e.Found.Named[name] || e.Found.Named[path.Dir(name)] && kustomize.FileIn(e.files, path.Dir(name)) == name
}

// noteWithheld says why files were consumed though nothing of them is judged: they are switched off, or they belong to
// something that failed. A file that some sound unit uses too is left out.
func (e *expansion) noteWithheld(routes map[*unit][]model.Route, out *Output) {
	if len(e.switchedOff) == 0 && !slices.ContainsFunc(e.live, func(u *unit) bool { return u.rendered != nil && u.partial }) {
		return
	}
	used := e.usedOnRoutes(routes)
	note := func(list *[]model.Skipped, top *unit, reason string) {
		below := &walk{}
		below.reach(top)
		for _, u := range below.units {
			for _, name := range u.uses() {
				if !used[name] {
					*list, used[name] = append(*list, model.Skipped{File: name, Reason: reason}), true
				}
			}
		}
	}
	for _, u := range e.live {
		if routes[u] == nil || u.rendered == nil || !u.partial {
			continue
		}
		origin := u.origin()
		out.Unbuilt = append(out.Unbuilt, model.Skipped{File: origin, Reason: u.cause()})
		if u.failed {
			note(&out.Unbuilt, u, "it is part of "+origin+", which cannot be built")
		}
	}
	for _, r := range e.counted {
		if e.isSwitchedOff(r) {
			note(&out.SwitchedOff, r.unit, "what takes it in is commented out in "+e.switchedOff[r.name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.switchedOff)) {
		if !used[name] && !e.isNamed(name) {
			out.Claimed[name] = true
			out.SwitchedOff = append(out.SwitchedOff, model.Skipped{File: name, Reason: "it is commented out in " + e.switchedOff[name]})
		}
	}
}

// origin gives the Origin that the objects of a build or a release have.
func (u *unit) origin() string {
	if rel := u.delivery.Release; rel != nil {
		return rel.Origin
	}
	return u.delivery.Build.Dir
}

// cause says why some of a unit's objects could not be made.
func (p *rendered) cause() string {
	var causes []string
	for _, f := range p.Findings {
		causes = append(causes, f.Message)
	}
	for _, skipped := range p.Skipped {
		causes = append(causes, skipped.Reason)
	}
	return strings.Join(causes, "; ")
}

// usedOnRoutes gives the files and charts that go into objects which reach a cluster.
func (e *expansion) usedOnRoutes(routes map[*unit][]model.Route) map[string]bool {
	var delivered []*unit
	for _, u := range e.live {
		if routes[u] != nil && u.rendered != nil && !u.failed {
			delivered = append(delivered, u)
		}
	}
	return usedBy(delivered)
}
