package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
)

// listedExample gives the example that a path lies in, as examples/gpu for examples/gpu/main.tf, or "".
func listedExample(name string) string {
	parts := strings.Split(folderOf(name), "/")
	for i, part := range parts {
		if collectionWords[part] {
			return strings.Join(parts[:min(i+2, len(parts))], "/")
		}
	}
	return ""
}

// projectOf gives the folder that would hold a whole example, if the cluster that is declared in a place is part of one:
// databases/redis for databases/redis/terraform/standard.
func projectOf(place string) string {
	parts := strings.Split(folderOf(place), "/")
	if i := slices.IndexFunc(parts, func(part string) bool { return infrastructureWords[part] }); i >= 0 {
		parts = parts[:i]
	}
	isEnvironment := func(part string) bool { return part == clustersFolder || environmentFolders[part] || isStage(part) }
	if len(partsOf(path.Join(parts...))) == 0 || slices.ContainsFunc(parts, isEnvironment) {
		return ""
	}
	return path.Join(parts...)
}

// inSeparateProjects reports whether two declarations lie in different projects, each of which stands by itself: it has a
// README, or its file is named for a whole cluster and not for some more pools.
func (m *Map) inSeparateProjects(a, b Declaration) bool {
	ours, theirs := projectOf(a.place()), projectOf(b.place())
	if ours == theirs || ours == "" || theirs == "" {
		return false
	}
	alike := stem(a.Path) == stem(b.Path) && slices.Contains(wordsOf(stem(a.Path)), "cluster")
	return alike && m.holdsWorkloads(ours) && m.holdsWorkloads(theirs) || m.in.HasReadme(ours) && m.in.HasReadme(theirs)
}

func (m *Map) holdsWorkloads(dir string) bool {
	if m.workloadFolders == nil {
		m.workloadFolders = map[string]bool{}
		for _, s := range m.in.Workloads {
			for name := s.Path; !m.workloadFolders[name]; name = path.Dir(name) {
				m.workloadFolders[name] = true
			}
		}
	}
	return m.workloadFolders[dir]
}

// findExamples marks the clusters that are part of a self-contained example. A folder named examples or the like says so.
// Otherwise it takes two projects that each have a cluster and workloads, and are not just named after their cluster. Two
// such projects also divide a folder of a collection, as examples/aws/redis and examples/aws/ray do.
func (m *Map) findExamples() {
	projects := map[*Cluster]string{}
	selfContained := map[string]map[string]bool{} // the projects, by the listed example that they lie in
	for _, c := range m.Clusters {
		place := m.in.Declarations[c.first].place()
		m.setExample(c, listedExample(place))
		project := projectOf(place)
		if len(project) <= len(c.example) {
			continue
		}
		projects[c] = project
		ownName := m.labelOf(path.Base(project)).likeness(m.labelOf(c.name)) > exactLikeness || slices.Contains(c.contrasts, path.Base(project))
		if (!ownName || m.in.HasReadme(project)) && m.holdsWorkloads(project) {
			if selfContained[c.example] == nil {
				selfContained[c.example] = map[string]bool{}
			}
			selfContained[c.example][project] = true
		}
	}
	hasGitOps := slices.ContainsFunc(m.in.Routes, func(route model.Route) bool {
		return route.Bootstrap && listedExample(route.Root) == "" && !selfContained[""][projectOf(route.Root)]
	})
	for c, project := range projects {
		if len(selfContained[c.example]) > 1 && (c.example != "" || !hasGitOps) {
			m.setExample(c, project)
		}
	}
}

// exampleOf gives the innermost example with a cluster that a path lies in, or "".
func (m *Map) exampleOf(name string) string {
	if m.index.examples == nil {
		m.index.examples = map[string]bool{}
		for _, c := range m.Clusters {
			m.index.examples[c.example] = true
		}
	}
	for dir := range outwards(name) {
		if m.index.examples[dir] {
			return dir
		}
	}
	return ""
}

// inExampleOf gives the clusters that something at a path can be for: those of its example, or else those of none.
func (m *Map) inExampleOf(name string) *group {
	own := cmp.Or(m.groups().byExample[m.exampleOf(name)], m.groups().none)
	if parts := partsOf(name); len(own.clusters) == 0 && len(parts) > 1 && hasWord(parts[0], sharedWords) {
		return m.groups().real
	}
	return own
}

// addStrays gives the manifests of a collection of samples that belong to no example with pools a cluster without any.
// If only one example has a cluster, the others are most likely meant to run on it.
func (m *Map) addStrays() {
	if len(m.Clusters) == 1 {
		m.setExample(m.Clusters[0], "")
	}
	for _, s := range m.in.Workloads {
		if len(m.Clusters) > 0 && len(m.Place(s).Clusters) == 0 {
			m.strays = m.newCluster()
			m.strays.name = "other-examples"
			m.strays.note(model.Location{File: cmp.Or(s.Path, ".")}, "this and other manifests lie in no example that declares a cluster")
			return
		}
	}
}
