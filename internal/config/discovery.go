package config

import (
	"iter"
	"path"
	"slices"

	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// wholeRepositoryKeys decide how the repository is read, which happens before its clusters are known.
var wholeRepositoryKeys = []string{"exclude", "varFiles", "kinds"}

// clusters reads `clusters:` and `discoverClusters:`. The entries with `discovered:` go inside the top's settings.
func (l *loader) clusters(top Cluster, root *source.Node) []Cluster {
	var named []Cluster
	taken := map[string]bool{}
	for _, entry := range l.entries(root.Get("clusters"), clusterKeys) {
		name, discovered := entry.Get("name"), entry.Get("discovered")
		if discovered.Absent() {
			l.require(entry, "a cluster", "name")
		} else if !name.Absent() {
			l.fail(name, "a cluster has either a name or `discovered:`, not both")
		}
		cluster := l.cluster(top, entry)
		name = source.First(name, discovered)
		cluster.Name, cluster.At = l.text(name), name.Location()
		if taken[cluster.Name] {
			l.fail(name, "there is already a cluster named %q", cluster.Name)
		}
		taken[cluster.Name] = true
		if discovered.Absent() {
			named = append(named, cluster)
			continue
		}
		for _, key := range wholeRepositoryKeys {
			if n := entry.Get(key); !n.Absent() {
				l.fail(n, "%s cannot be set for a discovered cluster; set it at the top, or describe the cluster with `name:`", key)
			}
		}
		top.Discovered = append(top.Discovered, cluster)
	}
	discover := root.Get("discoverClusters")
	top.Discover = discover.Absent() || l.boolean(discover)
	if !top.Discover && len(top.Discovered) > 0 {
		l.fail(discover, "discoverClusters is false, and yet a cluster has `discovered:`")
	}
	if len(named) == 0 || len(top.Discovered) > 0 {
		return append(named, top)
	}
	return named
}

// Discovers reports whether the settings stand for all the clusters that are found in their files, and not for one.
// Naming an inventory makes it one, unless discovered clusters are listed too.
func (c Cluster) Discovers() bool {
	return c.Discover && (len(c.Inventory) == 0 || len(c.Discovered) > 0)
}

// Flatten gives the clusters' settings along with those of the discovered clusters that they list.
func Flatten(clusters []Cluster) (all []Cluster) {
	for c := range everyEntry(clusters) {
		all = append(all, *c)
	}
	return all
}

// everyEntry is Flatten without the copies. Settings are large, and a fleet has many.
func everyEntry(clusters []Cluster) iter.Seq[*Cluster] {
	return func(yield func(*Cluster) bool) {
		more := true
		each := func(list []Cluster) {
			for i := 0; more && i < len(list); i++ {
				more = yield(&list[i])
			}
		}
		each(clusters)
		for i := range clusters {
			each(clusters[i].Discovered)
		}
	}
}

// SettingsOf gives the settings of the cluster that a run reported under a name.
func SettingsOf(clusters []Cluster, name string) Cluster {
	fallback := &Cluster{}
	for c := range everyEntry(clusters) {
		if c.Name == name {
			return *c
		}
		if c.Discover {
			fallback = c
		}
	}
	settings := *fallback
	settings.Name = name
	return settings
}

// Edit gives a copy of the clusters in which each one's settings are changed, those of discovered clusters too.
func Edit(clusters []Cluster, change func(*Cluster)) []Cluster {
	clusters = slices.Clone(clusters)
	for i := range clusters {
		change(&clusters[i])
		clusters[i].Discovered = Edit(clusters[i].Discovered, change)
	}
	return clusters
}

// AnyHolds reports whether a name lies in one of some folders, or matches one as a glob.
func AnyHolds(paths []Path, name string) bool {
	return slices.ContainsFunc(paths, func(p Path) bool { return vfs.Within(name, p.Pattern) || MatchesGlob(p.Pattern, name) })
}

// Home gives the folder from which the `discovered:` entries see the repository. That is the configuration's, if it is
// above the working directory.
func (c Cluster) Home() string {
	if len(c.Discovered) > 0 && vfs.Within(".", path.Dir(c.Discovered[0].At.File)) {
		return path.Dir(c.Discovered[0].At.File)
	}
	return "."
}
