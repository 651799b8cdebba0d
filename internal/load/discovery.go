package load

import (
	"context"
	"slices"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/discover"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/spell"
)

// foundCluster is a discovered cluster while its share of the repository is put together.
type foundCluster struct {
	*discover.Cluster
	contents
	settings config.Cluster
	// own are the paths that its entry in the configuration gives it.
	own    []config.Path
	hidden bool
	paths  []string
}

// discoverClusters reads a scope once, works out its clusters, and gives each its share.
func (l *loader) discoverClusters(ctx context.Context, s scope) ([]*Cluster, error) {
	all, err := l.collect(ctx, s.settings, s.manifests)
	if err != nil {
		return nil, err
	}
	view := homeView{l.files, s.settings.Home()}
	places := discover.Find(view.evidenceOf(all))
	found := l.withSettings(places.Clusters, s.settings)
	distribute(all, view, places, found)
	pools := make([]*contents, len(found))
	for i, c := range found {
		if pools[i] = &c.contents; len(c.settings.Inventory) > 0 {
			if pools[i], err = l.namedInventory(ctx, c.settings); err != nil {
				return nil, err
			}
		}
	}
	clusters := make([]*Cluster, len(found))
	err = parallel.Each(ctx, len(found), func(i int) error {
		c := found[i]
		cluster := l.newCluster(c.settings, &c.contents, pools[i], c.Declared)
		cluster.Discovered, cluster.Hidden, cluster.Evidence, cluster.Paths = true, c.hidden, c.Evidence, outermost(c.paths)
		clusters[i] = cluster
		return nil
	})
	if err != nil {
		return nil, err
	}
	return clusters, nil
}

func (l *loader) namedInventory(ctx context.Context, settings config.Cluster) (*contents, error) {
	from, err := l.inventoryOf(ctx, settings)
	if err != nil {
		return nil, err
	}
	pools, err := l.collect(ctx, settings, from)
	if err != nil {
		return nil, err
	}
	return &pools.contents, nil
}

// withSettings gives each cluster its entry in the configuration, or else the settings at the top. A lone cluster with no
// entry is named "default", as it is without discovery.
func (l *loader) withSettings(clusters []*discover.Cluster, top config.Cluster) []*foundCluster {
	found := make([]*foundCluster, len(clusters))
	var names []string
	for i, c := range clusters {
		found[i], names = &foundCluster{Cluster: c, settings: top}, append(names, c.Name)
		if len(clusters) > 1 {
			found[i].settings.Name = c.Name
		}
	}
	for _, entry := range top.Discovered {
		if c := findCluster(found, entry.Name); c != nil {
			c.settings, c.own = entry, ownManifests(entry, top)
		} else {
			l.missing = append(l.missing, model.Errorf(entry.At, "no cluster named %q was discovered%s", entry.Name, spell.Hint(entry.Name, names)))
		}
	}
	if l.Only != "" && l.Only != config.DefaultCluster { // "default" was the name of them all
		picked := findCluster(found, l.Only)
		for _, c := range found {
			c.hidden = c != picked
		}
	}
	return found
}

// findCluster looks a cluster up by its name, or by an alias that no other has.
func findCluster(found []*foundCluster, name string) *foundCluster {
	if i := slices.IndexFunc(found, func(c *foundCluster) bool { return c.Name == name || c.settings.Name == name }); i >= 0 {
		return found[i]
	}
	known := slices.DeleteFunc(slices.Clone(found), func(c *foundCluster) bool { return !slices.Contains(c.Aliases, name) })
	if len(known) != 1 {
		return nil
	}
	return known[0]
}
