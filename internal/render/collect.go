package render

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/source"
)

// collect gathers what the live units give. An object that several routes deliver unchanged comes out once, with all of them.
func (e *expansion) collect() Output {
	out := Output{MissingInputs: e.missing, Remarks: e.remarks}
	var claiming sync.WaitGroup
	claiming.Go(func() { out.Claimed = usedBy(e.live) })
	routes := e.findRoutes(&out)
	claiming.Wait()
	e.noteWithheld(routes, &out)
	units := e.distinctUnits(routes, &out.Remarks)
	set, lastSource := newDocumentSet(units), lastSources(units)
	out.Findings = append(out.Findings, unusedByAll(units)...)
	identities := parallel.Map(units, func(u *unit) []identity {
		return u.identities.Get(func() []identity { return lists.Map(u.documents, identityOf) })
	})
	for i, u := range units {
		out.Add(u.Remarks)
		for j, d := range u.documents {
			if u.delivery.Application == "" || lastSource[u.place(d)] <= u.delivery.Source {
				d.Routes = routes[u]
				set.add(u.own(d), identities[i][j], u.isRoot())
			}
		}
		for _, rel := range u.charts {
			rel.Origin, rel.Routes = u.delivery.Release.Origin, routes[u]
			out.Rendered = append(out.Rendered, rel)
		}
		for _, rel := range u.remote {
			rel.Origin, rel.Routes = u.delivery.Release.Origin, routes[u]
			out.Remote = append(out.Remote, rel)
		}
	}
	out.Documents = set.documents
	return out
}

// distinctUnits gives the live units whose objects count, roots first. Of those that several roots deliver alike it
// gives the first, which gains the routes of the others. The remarks gain those of each unit's declarations.
func (e *expansion) distinctUnits(routes map[*unit][]model.Route, remarks *model.Remarks) []*unit {
	var roots, delivered []*unit
	byKey, gained := map[deliveryKey]*unit{}, map[*unit][]model.Route{}
	for _, u := range e.live {
		if u.rendered == nil || routes[u] == nil || u.isRoot() && u.root.deliversItself {
			continue
		}
		if !u.failed {
			remarks.Add(u.plan.Remarks)
		}
		switch first := byKey[u.key]; {
		case u.isRoot():
			roots = append(roots, u)
		case first == nil:
			delivered, byKey[u.key] = append(delivered, u), u
		default:
			gained[first] = append(gained[first], routes[u]...)
		}
	}
	for u, more := range gained {
		routes[u] = withRoutes(routes[u], more)
	}
	return append(roots, delivered...)
}

// applicationObject names an object of an Argo CD Application that has several sources.
type applicationObject struct{ application, group, kind, namespace, name string }

func (u *unit) place(d source.Document) applicationObject {
	return applicationObject{u.delivery.Application, d.Group(), d.Kind, d.Namespace(), d.Name()}
}

// lastSources gives, for each named object of such an Application, the last source that makes it.
func lastSources(units []*unit) map[applicationObject]int {
	last := map[applicationObject]int{}
	for _, u := range units {
		for _, d := range u.documents {
			if u.delivery.Application != "" && d.Name() != "" {
				last[u.place(d)] = max(last[u.place(d)], u.delivery.Source)
			}
		}
	}
	return last
}

// unusedByAll gives one finding for each value that no chart reads. Values that several charts share need only one reader.
func unusedByAll(units []*unit) []model.Finding {
	type value struct {
		at    model.Location
		label string // tells apart those of --set, which have no place
	}
	var findings []model.Finding
	unusedBy := map[value][]string{}
	for _, u := range units {
		for _, f := range u.unused {
			v := value{f.Location, f.Label}
			if unusedBy[v] = append(unusedBy[v], u.delivery.Release.Chart); len(unusedBy[v]) == 1 {
				findings = append(findings, f)
			}
		}
	}
	var kept []model.Finding
	for _, f := range findings {
		charts := unusedBy[value{f.Location, f.Label}]
		mayRead := func(u *unit) bool {
			return u.delivery.Release != nil && !slices.Contains(charts, u.delivery.Release.Chart) && u.isGiven(f.Location)
		}
		if !slices.ContainsFunc(units, mayRead) {
			f.Location = cmp.Or(f.Location, model.Location{File: path.Join(charts[0], "Chart.yaml"), Line: 1, Column: 1})
			kept = append(kept, f)
		}
	}
	return kept
}

// isGiven reports whether the values of a unit that is a release hold what is written at a place.
func (u *unit) isGiven(at model.Location) (given bool) {
	for _, layer := range u.delivery.Release.Values {
		layer.Walk(func(n *source.Node) { given = given || n.At == at && n.Key != "" })
	}
	return given
}

// usedBy gives the files that any of the units uses.
func usedBy(units []*unit) map[string]bool {
	used, seen := map[string]bool{}, map[*rendered]bool{}
	for _, u := range units {
		names := u.declaredUses()
		if !seen[u.rendered] { // clusters share most renders
			names, seen[u.rendered] = u.uses(), true
		}
		for _, name := range names {
			used[name] = true
		}
	}
	return used
}
