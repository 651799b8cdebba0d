package discover

import (
	"cmp"
	"slices"
)

// clusterIndex finds the few clusters that a path has anything to do with, so that placing a file does not take longer
// with each cluster.
type clusterIndex struct {
	// byWord has a cluster under every word of its labels, and byRarestWord under one word of each label.
	byWord, byRarestWord map[string][]*Cluster
	byContrast, byHome   map[string][]*Cluster

	// These are made at first use, and dropped when a cluster is added or moves to another example.
	examples map[string]bool
	groups   *groups
	// namings counts the times that a cluster was added or gained a name.
	namings int
}

func newClusterIndex() clusterIndex {
	return clusterIndex{
		byWord: map[string][]*Cluster{}, byRarestWord: map[string][]*Cluster{},
		byContrast: map[string][]*Cluster{}, byHome: map[string][]*Cluster{},
	}
}

// groups sorts the clusters by what they can be a candidate for. The cluster of strays is in none.
type groups struct {
	byExample map[string]*group
	real      *group // those of any example, or of none
	fixtures  *group
	none      *group
}

// A group is the candidates for something, in the order in which they were added.
type group struct {
	clusters  []*Cluster
	positions map[*Cluster]int
	// fits has the results of bestFits, by the parts of a path. They hold while the index has the same count of namings.
	fits    map[string]bestFit
	namings int
}

func groupOf(clusters []*Cluster) *group {
	g := &group{}
	for _, c := range clusters {
		g.add(c)
	}
	return g
}

func (g *group) add(c *Cluster) {
	if g.positions == nil {
		g.positions = map[*Cluster]int{}
	}
	g.positions[c], g.clusters, g.fits = len(g.clusters), append(g.clusters, c), nil
}

// among gives the group's members that are in any of the lists, in the group's order. It gives all members if there are
// no more of them than the lists hold, as it is then quicker to try each.
func (g *group) among(lists [][]*Cluster) (members []*Cluster) {
	total := 0
	for _, list := range lists {
		total += len(list)
	}
	if total >= len(g.clusters) {
		return g.clusters
	}
	for _, list := range lists {
		for _, c := range list {
			if _, isMember := g.positions[c]; isMember {
				members = append(members, c)
			}
		}
	}
	slices.SortFunc(members, func(a, b *Cluster) int { return cmp.Compare(g.positions[a], g.positions[b]) })
	return slices.Compact(members)
}

// add makes a cluster one of the map's.
func (m *Map) add(c *Cluster) {
	m.Clusters, m.index.examples, m.index.groups = append(m.Clusters, c), nil, nil
	m.index.namings++
	for _, l := range c.labels {
		m.index.addLabel(c, l)
	}
	for _, word := range c.contrasts {
		listUnder(m.index.byContrast, word, c)
	}
	for _, home := range c.homes {
		listUnder(m.index.byHome, home, c)
	}
}

func (m *Map) addHome(c *Cluster, home string) {
	c.homes = append(c.homes, home)
	listUnder(m.index.byHome, home, c)
}

func (m *Map) setExample(c *Cluster, example string) {
	if c.example != example {
		c.example, m.index.examples, m.index.groups = example, nil, nil
	}
}

func (m *Map) groups() *groups {
	if m.index.groups == nil {
		all := &groups{byExample: map[string]*group{}, real: &group{}, fixtures: &group{}, none: &group{}}
		for _, c := range m.Clusters {
			if c.fixture {
				all.fixtures.add(c)
			} else if c != m.strays {
				if all.byExample[c.example] == nil {
					all.byExample[c.example] = &group{}
				}
				all.byExample[c.example].add(c)
				all.real.add(c)
			}
		}
		m.index.groups = all
	}
	return m.index.groups
}

func listUnder(lists map[string][]*Cluster, key string, c *Cluster) {
	if list := lists[key]; len(list) == 0 || list[len(list)-1] != c {
		lists[key] = append(list, c)
	}
}

func (x *clusterIndex) addLabel(c *Cluster, l label) {
	x.namings++
	listUnder(x.byRarestWord, x.rarestWord(l), c)
	for _, word := range l {
		listUnder(x.byWord, word, c)
	}
}

func (x *clusterIndex) rarestWord(l label) string {
	return slices.MinFunc(l, func(a, b string) int { return cmp.Compare(len(x.byWord[a]), len(x.byWord[b])) })
}

// mayFit gives at least those candidates that have a likeness to one of the parts.
func (x *clusterIndex) mayFit(candidates *group, parts []pathPart) []*Cluster {
	var lists [][]*Cluster
	for _, part := range parts {
		if part.isFillerName() {
			return candidates.clusters
		}
		lists = append(lists, x.listsFor(part)...)
	}
	return candidates.among(lists)
}

// listsFor gives lists that hold each cluster whose words have a likeness to a part's.
func (x *clusterIndex) listsFor(part pathPart) [][]*Cluster {
	lists := [][]*Cluster{x.byContrast[part.word]}
	if len(part.label) > 0 { // a label that holds the part's has each of its words
		lists = append(lists, x.byWord[x.rarestWord(part.label)])
	}
	for _, word := range part.label { // a label within the part's is listed under one of them
		lists = append(lists, x.byRarestWord[word])
	}
	return lists
}

// affectsFit reports whether a part can make a difference to which cluster fits best.
func (x *clusterIndex) affectsFit(part pathPart) bool {
	isLike := func(c *Cluster) bool { return part.likeness(c) > 0 }
	return part.isFillerName() || slices.ContainsFunc(part.label, isStage) ||
		slices.ContainsFunc(x.listsFor(part), func(list []*Cluster) bool { return slices.ContainsFunc(list, isLike) })
}

// mayHold gives at least those candidates that are declared in a folder around a path.
func (x *clusterIndex) mayHold(candidates *group, name string) []*Cluster {
	var lists [][]*Cluster
	for dir := range outwards(name) {
		lists = append(lists, x.byHome[dir])
	}
	return candidates.among(lists)
}
