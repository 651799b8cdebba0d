package discover

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
)

// addFoldersWithoutPools makes a cluster of each environment that fits none while its siblings do. Its workloads are for
// a cluster whose pools are declared elsewhere, and must not be judged against another's.
func (m *Map) addFoldersWithoutPools() {
	fitted := map[string]map[*Cluster]bool{} // by the folder that holds the environments
	forms := map[string]bool{}               // of the environments that fit
	var open []environment
	look := func(s Subject, isWorkload bool) {
		where := s.environment()
		if where.path == "" {
			return
		}
		switch placed, parent := m.Place(s), path.Dir(where.path); {
		case !placed.byEvidence && isWorkload:
			open = append(open, where)
		case placed.byEvidence && placed.Sure:
			forms[m.formOf(where)] = true
			if fitted[parent] == nil {
				fitted[parent] = map[*Cluster]bool{}
			}
			fitted[parent][placed.Clusters[0]] = true
		}
	}
	for _, s := range m.in.Workloads {
		look(s, true)
	}
	for _, d := range m.in.Declarations {
		look(d.Subject, false)
	}
	// The shortest name comes first, so that dev-tools goes to dev and is no cluster itself.
	slices.SortStableFunc(open, func(a, b environment) int { return cmp.Compare(len(stem(a.path)), len(stem(b.path))) })
	made := &group{}
	for _, where := range slices.Compact(open) {
		name, siblings := stem(where.path), len(fitted[path.Dir(where.path)])
		if len(m.labelOf(name)) == 0 || siblings == 0 || siblings == 1 && !where.isCluster {
			continue
		}
		// web-dev is like web-prod beside it. load-test and dev-portal only happen to have such a word.
		if !where.isCluster && !environmentFolders[path.Base(path.Dir(where.path))] && len(m.labelOf(name)) > 1 && !forms[m.formOf(where)] {
			continue
		}
		if fits, score := m.bestFits(made, []string{name}); len(fits) == 0 || where.isCluster && score <= exactLikeness {
			c := m.newCluster()
			c.name = name
			m.setExample(c, m.exampleOf(where.path))
			made.add(c)
			m.alias(c, name)
			c.note(model.Location{File: path.Dir(where.path)}, fmt.Sprintf("the environment %q fits no cluster, while others beside it do", name))
		}
	}
}

// formOf gives an environment's path without the word that names the environment.
func (m *Map) formOf(e environment) string {
	return path.Dir(e.path) + "/" + slices.DeleteFunc(slices.Clone(m.labelOf(stem(e.path))), isStage).key()
}

// environment gives that of a subject's variable file or helmfile environment, or else the one that its path names.
func (s Subject) environment() environment {
	route := cmp.Or(s.Routes...)
	if route.Environment != "" {
		return environment{path.Join(route.Root, route.Environment), true}
	}
	if route.Tool == model.Helmfile && path.Base(path.Dir(route.Root)) == clustersFolder && !hasWord(stem(route.Root), sharedWords) {
		return environment{route.Root, true} // one helmfile for each cluster
	}
	return environmentOf(cmp.Or(route.Root, s.Path))
}

// environment is a folder or file that stands for one environment among its siblings.
type environment struct {
	path string
	// isCluster is set below a folder named clusters. Any other environment may be a namespace of a shared cluster.
	isCluster bool
}

// environmentOf gives the outermost part of a path that stands for an environment, or the zero value.
func environmentOf(name string) environment {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parent := ""
		if i > 0 {
			parent = parts[i-1]
		}
		isFolder := i < len(parts)-1 || folderOf(name) == name
		listed := (parent == clustersFolder || environmentFolders[parent]) && isFolder && !hasWord(part, sharedWords)
		if listed || slices.ContainsFunc(wordsOf(part), isStage) {
			return environment{strings.Join(parts[:i+1], "/"), listed && parent == clustersFolder}
		}
	}
	return environment{}
}

// joinDescribedFolders joins a folder below clusters/ that fits no cluster by its own name to the one that it describes.
func (m *Map) joinDescribedFolders() {
	seen := map[string]bool{}
	for _, s := range m.in.Workloads {
		where := environmentOf(s.Path)
		if !where.isCluster || seen[where.path] || m.Place(s).byEvidence {
			continue
		}
		seen[where.path] = true
		names := m.in.NamesIn(where.path)
		if described := keep(m.Clusters, func(c *Cluster) bool { return c.name != "" && slices.Contains(names, c.name) }); len(described) == 1 {
			m.alias(described[0], path.Base(where.path))
			described[0].note(model.Location{File: where.path}, "this folder's description names the cluster")
		}
	}
}
