package discover

import (
	"cmp"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/vfs"
)

// Placement is the clusters that a subject is for.
type Placement struct {
	Clusters []*Cluster
	// Sure is set if it is in each of them. Otherwise it is in some, and the files do not say which.
	Sure bool

	byEvidence bool // unset if nothing points to these clusters, and they are merely all that it can be for
}

// Place tells the clusters of a subject.
func (m *Map) Place(s Subject) Placement {
	if m.isWhole {
		return Placement{Clusters: m.Clusters, Sure: true}
	}
	if len(s.Routes) == 0 {
		return m.placeRoute(s.Path, model.Route{})
	}
	var sure, unsure Placement
	type entry struct {
		into    *Placement
		cluster *Cluster
	}
	listed := map[entry]bool{}
	for _, route := range s.Routes {
		placed, into := m.placeRoute(s.Path, route), &unsure
		if placed.Sure && placed.byEvidence {
			into = &sure
		}
		into.byEvidence = into.byEvidence || placed.byEvidence
		for _, c := range placed.Clusters {
			if !listed[entry{into, c}] {
				listed[entry{into, c}], into.Clusters = true, append(into.Clusters, c)
			}
		}
	}
	if len(sure.Clusters) > 0 {
		sure.Sure = true
		return sure
	}
	unsure.Sure = len(unsure.Clusters) == 1
	return unsure
}

func (m *Map) placeRoute(name string, route model.Route) Placement {
	if c := m.byAddress[addressOf(route)]; c != nil && route.Address != "" {
		return Placement{m.copiesOf(c), true, true}
	}
	if r := m.roots[m.rootKeyOf(route)]; r != nil && len(r.clusters) > 0 {
		return Placement{r.clusters, true, true}
	}
	if route.Tool == model.Terraform {
		if own := m.madeBy(route); len(own) > 0 {
			return Placement{own, len(own) == 1, len(own) == 1}
		}
	}
	start := cmp.Or(route.Root, name)
	candidates := m.inExampleOf(start)
	for _, place := range []string{start, name} {
		if near := m.nearest(candidates, place, route.Environment); len(near) > 0 {
			return Placement{near, len(near) == 1, true}
		}
	}
	if fixtures := m.holding(m.groups().fixtures, start); len(fixtures) > 0 {
		return Placement{fixtures, len(fixtures) == 1, true}
	}
	possible := candidates.clusters
	if len(possible) == 0 && m.strays != nil {
		possible = []*Cluster{m.strays}
	}
	// Judging it in a cluster without pools would prove nothing, and keep it from failing in all.
	if withPools := keep(possible, func(c *Cluster) bool { return c.hasPools }); len(withPools) > 0 {
		possible = withPools
	}
	return Placement{possible, len(possible) == 1, false}
}

// nearest gives the candidates whose name a path or an environment carries, or else in whose folder the path lies.
func (m *Map) nearest(candidates *group, name, environment string) []*Cluster {
	parts := partsOf(name)
	if environment != "" {
		parts = append([]string{environment}, parts...)
	}
	if named, _ := m.bestFits(candidates, parts); len(named) > 0 && (len(named) < len(candidates.clusters) || len(named) == 1) {
		return named
	}
	if inside := m.holding(candidates, name); len(inside) < len(candidates.clusters) {
		return inside
	}
	return nil
}

// holding gives the candidates that are declared in the innermost folder around a path. The top of a tree does not count.
func (m *Map) holding(candidates *group, name string) (inside []*Cluster) {
	innermost := 0
	for _, c := range m.index.mayHold(candidates, name) {
		depth := 0
		for _, home := range c.homes {
			if vfs.Within(name, home) {
				depth = max(depth, len(partsOf(home)))
			}
		}
		if depth > innermost {
			inside, innermost = nil, depth
		}
		if depth == innermost && depth > 0 {
			inside = append(inside, c)
		}
	}
	return inside
}
