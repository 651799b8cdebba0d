package load

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/discover"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/vfs"
)

// distribute gives each cluster its pools, its workloads, and the remarks about its files.
func distribute(all *gathered, view homeView, places *discover.Map, found []*foundCluster) {
	byCluster := map[*discover.Cluster]*foundCluster{}
	for _, c := range found {
		byCluster[c.Cluster] = c
	}
	owners := slices.DeleteFunc(slices.Clone(found), func(c *foundCluster) bool { return len(c.own) == 0 })
	room := make([]*foundCluster, 0, len(found))
	place := func(subject discover.Subject) (clusters []*foundCluster, sure bool) { // valid until the next call
		clusters = room
		for _, c := range owners {
			if config.AnyHolds(c.own, subject.Path) {
				clusters = append(clusters, c)
			}
		}
		if len(clusters) > 0 {
			return clusters, true
		}
		placed := places.Place(view.subject(subject))
		for _, c := range placed.Clusters {
			clusters = append(clusters, byCluster[c])
		}
		return clusters, placed.Sure
	}
	for _, p := range all.parts {
		clusters, sure := place(p.Subject)
		share(p, clusters, sure, found)
	}
	for _, route := range all.incomplete {
		clusters, _ := place(discover.Subject{Path: route.Root, Routes: []model.Route{route}})
		for _, c := range clusters {
			c.mayHidePools = c.mayHidePools || route.Tool != ""
		}
	}
	for _, site := range all.unreadPools {
		if len(found) > 1 && discover.IsScaffold(site.File) {
			continue
		}
		clusters, _ := place(discover.Subject{Path: site.File})
		for _, c := range clusters {
			c.unreadPools = append(c.unreadPools, site)
		}
	}
	for _, c := range found {
		c.poolDocuments, c.sharesGPUs = nil, all.sharesGPUs
		for _, i := range c.Declarations {
			c.poolDocuments = append(c.poolDocuments, all.poolDocuments[i])
		}
		c.partial = append(c.partial, c.Partial...)
		c.remarks.Skipped = append(c.remarks.Skipped, places.Skipped...)
	}
}

// share adds a part to its clusters.
func share(p part, clusters []*foundCluster, sure bool, all []*foundCluster) {
	workloads, folders := p.workloads, p.folders
	if !sure {
		workloads, folders = unplaced(workloads), nil
	}
	for _, c := range clusters {
		c.objects.Workloads = append(c.objects.Workloads, workloads...)
		if len(folders) != 1 || len(c.paths) == 0 || c.paths[len(c.paths)-1] != folders[0] {
			c.paths = append(c.paths, folders...)
		}
	}
	if p.rest == nothing {
		return
	}
	if len(clusters) > 0 && p.Path != "" {
		all = clusters
	}
	shareRest(p.rest, clusters, all)
}

// shareRest adds all but a part's workloads to its clusters. A fault in its files is reported in just one of the reporters.
func shareRest(rest *contents, clusters, reporters []*foundCluster) {
	if i := slices.IndexFunc(reporters, func(c *foundCluster) bool { return !c.hidden }); i >= 0 {
		for _, remarks := range []model.Remarks{rest.remarks, rest.poolRemarks, rest.objects.Remarks, rest.admission.Remarks} {
			reporters[i].remarks.Add(remarks)
		}
	}
	quiet := *rest
	quiet.remarks, quiet.poolRemarks, quiet.objects.Remarks, quiet.admission.Remarks = model.Remarks{}, model.Remarks{}, model.Remarks{}, model.Remarks{}
	for _, c := range clusters {
		c.add(&quiet)
		c.partial = append(c.partial, rest.partial...)
		if rest.hasUnreadPoolFile() {
			c.partial = append(c.partial, unreadPoolFile)
		}
	}
}

func unplaced(workloads []*model.Workload) []*model.Workload {
	copies := make([]*model.Workload, len(workloads))
	for i, w := range workloads {
		copies[i] = new(*w)
		copies[i].Unplaced = true
	}
	return copies
}

// outermost sorts paths, and leaves out those inside another.
func outermost(paths []string) []string {
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(a+"/", b+"/") })
	var kept []string
	for _, name := range paths {
		if len(kept) == 0 || kept[len(kept)-1] == "." || !vfs.Within(name, kept[len(kept)-1]) {
			kept = append(kept, name)
		}
	}
	return slices.Compact(kept)
}
