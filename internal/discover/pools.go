package discover

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/vfs"
)

// addLoosePools adds the pools that refer to no cluster, by their root or their path. It gives those that nothing places.
func (m *Map) addLoosePools(loose []int) (unplaced []int) {
	var open []int
	for _, i := range loose {
		if placed := m.Place(m.in.Declarations[i].Subject); placed.byEvidence {
			for _, c := range placed.Clusters {
				m.take(c, i)
			}
		} else {
			open = append(open, i)
		}
	}
	homes := m.homesOfPools(open, loose)
	made := map[string]*Cluster{}
	for _, i := range open {
		d := m.in.Declarations[i]
		home := homes[i]
		if home == "" {
			unplaced = append(unplaced, i)
			continue
		}
		name, key := stem(home), home
		if home != listedExample(d.place()) { // k8s/prod and terraform/prod are one
			name, key = withoutFillers(name), m.labelOf(name).key()
		}
		if made[key] == nil {
			made[key] = m.newCluster()
			m.setExample(made[key], listedExample(d.place()))
			m.alias(made[key], name)
			made[key].note(d.At, "the pools of "+home+" belong to no other cluster")
		}
		m.addHome(made[key], home)
		m.take(made[key], i)
	}
	return unplaced
}

// homesOfPools gives, for each open pool, the example or environment that is a cluster of its own, if there is one.
func (m *Map) homesOfPools(open, loose []int) map[int]string {
	environments, examples := map[string]map[string]bool{}, map[string]bool{} // the former by object
	for _, i := range loose {
		d := m.in.Declarations[i]
		if environments[d.Object] == nil {
			environments[d.Object] = map[string]bool{}
		}
		if where := d.environment(); where.path != "" {
			environments[d.Object][where.path] = true
		}
		examples[listedExample(d.place())] = true
	}
	// One cluster cannot have two pools of one name, so environments that do are clusters.
	clashing := map[string]bool{}
	for _, places := range environments {
		for where := range places {
			clashing[where] = clashing[where] || len(places) > 1
		}
	}
	homes, rivals := map[int]string{}, m.rivalPlaces(open)
	for _, i := range open {
		d := m.in.Declarations[i]
		where, example, candidates := d.environment(), listedExample(d.place()), m.inExampleOf(d.place()).clusters
		own := m.labelsOf([]string{stem(where.path)})
		foreign := len(candidates) > 0 && !slices.ContainsFunc(candidates, func(c *Cluster) bool { return !otherStage(own, c.labels) })
		switch {
		case m.exampleOf(d.place()) != "":
		case example != "" && (len(candidates) > 1 || len(candidates) == 0 && len(examples) > 1):
			homes[i] = example
		case where.path != "" && (clashing[where.path] || foreign || where.isCluster && len(candidates) != 1):
			homes[i] = where.path
		case len(candidates) == 0:
			if j := slices.IndexFunc(rivals, func(place string) bool { return vfs.Within(d.place(), place) }); j >= 0 {
				homes[i] = rivals[j]
			}
		}
	}
	return homes
}

// rivalPlaces gives the sibling files or folders that each declare one object, and after each of which a folder of workloads
// is named: nodes/east.yaml and nodes/west.yaml beside apps/east and apps/west. Each is then a cluster.
func (m *Map) rivalPlaces(open []int) (rivals []string) {
	byObject := map[string][]string{}
	for _, i := range open {
		d := m.in.Declarations[i]
		byObject[d.Object] = append(byObject[d.Object], d.place())
	}
	folders := sync.OnceValue(func() map[string]bool {
		named := map[string]bool{}
		for _, s := range m.in.Workloads {
			for _, l := range m.labelsOf(partsOf(folderOf(s.Path))) {
				named[l.key()] = len(l) > 0
			}
		}
		return named
	})
	unnamed := func(place string) bool {
		return !folders()[m.labelOf(stem(place)).key()] || hasWord(stem(place), sharedWords)
	}
	for _, places := range byObject {
		if forks := forksOf(places); len(forks) > 1 && !slices.ContainsFunc(forks, unnamed) {
			rivals = append(rivals, forks...)
		}
	}
	slices.Sort(rivals)
	return slices.Compact(rivals)
}

// forksOf cuts each path off after the first part in which they differ, and gives the distinct ones.
func forksOf(names []string) []string {
	shared := path.Dir(names[0])
	for _, name := range names {
		for !vfs.Within(name, shared) && shared != path.Dir(shared) {
			shared = path.Dir(shared)
		}
	}
	forks := make([]string, len(names))
	for i, name := range names {
		for name != shared && path.Dir(name) != shared && name != path.Dir(name) {
			name = path.Dir(name)
		}
		forks[i] = name
	}
	slices.Sort(forks)
	return slices.Compact(forks)
}

// addUnplacedPools gives each pool to the only cluster that it can be for. Of several, it makes each partial.
func (m *Map) addUnplacedPools(unplaced []int) {
	for _, i := range unplaced {
		d := m.in.Declarations[i]
		candidates := m.Place(d.Subject).Clusters
		if len(candidates) == 1 {
			m.take(candidates[0], i)
			continue
		}
		m.Skipped = append(m.Skipped, model.Skipped{
			File: d.At.File, Reason: "nothing says which cluster its pools are for; name it in a cluster's `inventory:`",
		})
		for _, c := range candidates {
			c.Partial = append(c.Partial, "the pools of "+d.At.File+" may be its own")
		}
	}
}

// addFixtures keeps test clusters apart from real ones, and leaves out the nodes that only stand in for others.
func (m *Map) addFixtures(fixtures []int) {
	made := map[string]*Cluster{}
	for _, i := range fixtures {
		d := m.in.Declarations[i]
		if d.Declares {
			if made[d.Path] == nil {
				made[d.Path] = &Cluster{fixture: true, Declared: true, name: cmp.Or(d.Cluster, "kind")}
				// Anywhere else, such as in deploy/, the manifests beside it are the real clusters'.
				if home := folderOf(d.place()); slices.ContainsFunc(partsOf(home), func(part string) bool { return hasWord(part, trialWords) }) {
					made[d.Path].homes = []string{home}
				}
				made[d.Path].note(d.At, "declares a cluster for tests, which is no part of a real one")
			}
			m.take(made[d.Path], i)
			continue
		}
		m.Skipped = append(m.Skipped, model.Skipped{File: d.At.File, Reason: "its Node objects only add labels or simulate nodes"})
		for _, c := range m.Place(d.Subject).Clusters {
			c.Partial = append(c.Partial, d.At.File+" adds labels to nodes of unknown pools")
		}
	}
	for _, i := range fixtures {
		if c := made[m.in.Declarations[i].Path]; c != nil && !slices.Contains(m.Clusters, c) {
			m.add(c)
		}
	}
}
