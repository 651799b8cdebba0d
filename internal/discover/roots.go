package discover

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/model"
)

// root is the start of deliveries that all go to one cluster: a Flux bootstrap, an Argo CD destination, a helmfile context.
type root struct {
	rootKey
	route    model.Route // the first that leads from it
	clusters []*Cluster  // more than one if each of several clusters is filled from it
}

type rootKey struct {
	sort rootSort
	name string // a path, or a cluster as it is written
}

// rootSort says how sure it is that a root stands for a cluster of its own. The surest are joined first.
type rootSort int

const (
	noRoot rootSort = iota
	bootstrapRoot
	folderRoot // a folder below clusters/ in which deliveries start
	namedRoot
	namesakeRoot // deliveries start with an object of the same name elsewhere too
)

// rootKeyOf gives the zero key for a route that does not single out a cluster.
func (m *Map) rootKeyOf(route model.Route) rootKey {
	where := environmentOf(route.Root)
	switch {
	case route.Address != "" && m.byAddress[addressOf(route)] != nil:
		return rootKey{}
	case isSettled(route.Cluster):
		return rootKey{namedRoot, route.Cluster}
	case route.Bootstrap:
		return rootKey{bootstrapRoot, route.Root}
	case !startsDeliveries(route):
		return rootKey{}
	case where.isCluster:
		return rootKey{folderRoot, where.path}
	case m.namesakes[route.Object] && !slices.ContainsFunc(partsOf(route.Root), isRetired):
		return rootKey{namesakeRoot, cmp.Or(where.path, route.Root)}
	default:
		return rootKey{}
	}
}

func isRetired(folder string) bool { return retiredWords[strings.Trim(folder, "._")] }

// startsDeliveries leaves out a lone release, which is more often one that its root does not reach than a root itself.
func startsDeliveries(route model.Route) bool {
	return route.Object != "" && !strings.HasPrefix(route.Object, "HelmRelease/")
}

// addRoots joins each root to the cluster whose name it carries. The others are clusters of their own.
func (m *Map) addRoots() {
	routes := slices.Clone(m.in.Routes)
	for _, s := range m.in.Workloads {
		routes = append(routes, s.Routes...)
	}
	m.namesakes = namesakeObjects(routes)
	for _, route := range routes {
		if key := m.rootKeyOf(route); key.sort != noRoot && m.roots[key] == nil {
			m.roots[key] = &root{rootKey: key, route: route}
		}
	}
	all := slices.SortedFunc(maps.Values(m.roots), func(a, b *root) int { return cmp.Or(cmp.Compare(a.sort, b.sort), cmp.Compare(a.name, b.name)) })
	for _, sort := range []rootSort{bootstrapRoot, folderRoot, namedRoot, namesakeRoot} {
		open := m.joinByName(slices.DeleteFunc(slices.Clone(all), func(r *root) bool { return r.sort != sort }))
		open = m.joinLastPair(m.joinByFiles(open))
		// A namesake may be only a copy of a file, so it is a cluster only if it or a sibling has pools.
		withPools := sync.OnceValue(m.objectsWithPools)
		for _, r := range open {
			if r.sort != namesakeRoot || withPools()[r.route.Object] {
				m.join(r, m.newCluster(), "")
			}
		}
	}
}

func namesakeObjects(routes []model.Route) map[string]bool {
	first, namesakes := map[string]string{}, map[string]bool{}
	for _, route := range routes {
		if startsDeliveries(route) && !route.Bootstrap {
			first[route.Object] = cmp.Or(first[route.Object], route.Root)
			namesakes[route.Object] = namesakes[route.Object] || first[route.Object] != route.Root
		}
	}
	return namesakes
}

// parts gives the names in which a root may carry its cluster's. A context is often an address, such as
// "arn:aws:eks:eu-west-1:1:cluster/harbor" or "gke_project_zone_harbor".
func (r *root) parts() []string {
	if r.sort != namedRoot {
		return partsOf(r.name)
	}
	parts := strings.FieldsFunc(r.name, func(c rune) bool { return strings.ContainsRune("/:@_.", c) })
	if len(parts) > 1 {
		parts = append(parts, r.name)
	}
	if r.route.Environment != "" {
		parts = append(parts, r.route.Environment)
	}
	return parts
}

func (m *Map) candidatesFor(r *root) *group { return m.inExampleOf(r.route.Root) }

// joinByName joins the roots of one sort, and gives those that fit no cluster. Two roots that each hold a whole cluster
// never share one: the better fit takes it, and roots that fit equally well each get a copy of its pools.
func (m *Map) joinByName(roots []*root) (open []*root) {
	type fit struct {
		*root
		score int
	}
	fits := map[*Cluster][]fit{}
	for _, r := range roots {
		clusters, score := m.bestFits(m.candidatesFor(r), r.parts())
		if r.sort == namedRoot {
			if exact := m.named(r.name); len(exact) == 1 {
				clusters = exact
			}
		}
		// One root fills several clusters only if it is named for their environment, as prod is for prod-eu and prod-us.
		if len(clusters) == 1 || len(stagesOf(m.labelsOf(r.parts()))) > 0 {
			for _, c := range clusters {
				fits[c] = append(fits[c], fit{r, score})
			}
		}
	}
	for _, c := range slices.Clone(m.Clusters) {
		slices.SortStableFunc(fits[c], func(a, b fit) int { return cmp.Compare(b.score, a.score) })
		original := *c
		for i, f := range fits[c] {
			switch {
			case i == 0 && (f.sort == namedRoot || !c.hasWholeRoot() || f.score > exactLikeness), f.sort == namedRoot:
				m.join(f.root, c, "it carries the cluster's name")
			case i > 0 && f.score == fits[c][0].score && f.sort != namesakeRoot:
				m.join(f.root, m.copyCluster(original), "it carries the cluster's name")
			}
		}
	}
	return stillOpen(roots)
}

func (c *Cluster) hasWholeRoot() bool {
	return slices.ContainsFunc(c.roots, func(r *root) bool { return r.sort == bootstrapRoot || r.sort == folderRoot })
}

func (m *Map) copyCluster(c Cluster) *Cluster {
	c.Aliases, c.Declarations, c.Evidence = slices.Clone(c.Aliases), slices.Clone(c.Declarations), slices.Clone(c.Evidence)
	c.labels, c.homes, c.roots = slices.Clone(c.labels), slices.Clone(c.homes), slices.Clone(c.roots)
	m.add(&c)
	return &c
}

// joinByFiles joins a root that is only a server's address, which seldom holds a name, to the cluster that its files are
// named for. They must agree, and the root's tool must not fill that cluster yet.
func (m *Map) joinByFiles(open []*root) []*root {
	named := map[rootKey][]*Cluster{}
	for _, s := range m.in.Workloads {
		for _, route := range s.Routes {
			if !strings.ContainsAny(route.Cluster, ".:") {
				continue
			}
			key := m.rootKeyOf(route)
			if fits, _ := m.bestFits(m.inExampleOf(route.Root), slices.Concat(partsOf(route.Root), partsOf(s.Path))); len(fits) == 1 && !slices.Contains(named[key], fits[0]) {
				named[key] = append(named[key], fits[0])
			}
		}
	}
	for _, r := range open {
		if fits := named[r.rootKey]; len(fits) == 1 && !fits[0].isFilledBy(r.route.Tool) {
			m.join(r, fits[0], "its files carry the cluster's name")
		}
	}
	return stillOpen(open)
}

func stillOpen(roots []*root) []*root {
	return slices.DeleteFunc(roots, func(r *root) bool { return len(r.clusters) > 0 })
}

func (c *Cluster) isFilledBy(tool model.Tool) bool {
	return slices.ContainsFunc(c.roots, func(r *root) bool { return r.route.Tool == tool })
}

// joinLastPair joins a tool's only open root to the only cluster that the tool does not fill yet.
func (m *Map) joinLastPair(open []*root) []*root {
	for _, r := range open {
		rivals := slices.ContainsFunc(open, func(other *root) bool {
			return other != r && other.route.Tool == r.route.Tool && m.exampleOf(other.route.Root) == m.exampleOf(r.route.Root)
		})
		if rivals {
			continue
		}
		free := keep(m.candidatesFor(r).clusters, func(c *Cluster) bool { return !c.isFilledBy(r.route.Tool) })
		if len(free) == 1 && !otherStage(m.labelsOf(r.parts()), free[0].labels) {
			m.join(r, free[0], "no other cluster is left for it")
		}
	}
	return stillOpen(open)
}

// objectsWithPools gives the objects that start a root which delivers pools, or which fills a cluster that has some.
func (m *Map) objectsWithPools() map[string]bool {
	objects := map[string]bool{}
	for _, r := range m.roots {
		if slices.ContainsFunc(r.clusters, func(c *Cluster) bool { return c.hasPools }) {
			objects[r.route.Object] = true
		}
	}
	for _, d := range m.in.Declarations {
		for _, route := range d.Routes {
			if r := m.roots[m.rootKeyOf(route)]; r != nil && d.HasPools {
				objects[r.route.Object] = true
			}
		}
	}
	return objects
}

// join gives a root to a cluster. With no reason why, the cluster was made for this root.
func (m *Map) join(r *root, c *Cluster, why string) {
	r.clusters, c.roots = append(r.clusters, c), append(c.roots, r)
	var message string
	if r.sort == namedRoot {
		message = fmt.Sprintf("%s delivers to %q", cmp.Or(string(r.route.Tool), "the configuration"), r.name)
		m.alias(c, path.Base(r.name), r.route.Environment)
	} else {
		message = fmt.Sprintf("%s fills a cluster from %s", r.route.Tool, r.name)
		for _, part := range slices.Backward(r.parts()) {
			m.alias(c, stem(part))
		}
		m.addHome(c, r.name)
	}
	if why != "" {
		message += "; " + why
	} else {
		m.setExample(c, listedExample(r.route.Root))
	}
	c.note(r.route.At, message)
}
