// Package discover works out a repository's clusters from what its declarations refer to and, where that does not settle
// it, from the names of its folders and files. It reads no file itself.
//
// The steps, in order:
//
//  1. Each cluster declaration makes a cluster, and each pool that refers to one joins it.
//  2. Each delivery root, such as a Flux bootstrap or an Argo CD destination, joins the cluster whose name it carries, or
//     else is a cluster of its own.
//  3. The remaining pools go where their root or their path says.
//  4. Folders that plainly stand for a cluster whose pools are elsewhere become clusters without pools.
//
// Place then tells the clusters of any other file.
package discover

import (
	"slices"

	"github.com/placelint/placelint/internal/model"
)

// Subject is something that belongs to a cluster: a file, or what was rendered from one.
type Subject struct {
	// Path is the file, or the overlay, chart or Terraform root that gave it.
	Path   string
	Routes []model.Route
}

// Declaration is a document of an inventory format.
type Declaration struct {
	Subject
	model.Membership
	// Object is what one cluster has only one of, such as "NodePool/gpu".
	Object string
}

// Input is the evidence of a whole repository.
type Input struct {
	Declarations []Declaration
	// Workloads are the subjects that hold pods.
	Workloads []Subject
	// Routes are those of all deliveries, even of the ones that hold neither pods nor pools.
	Routes []model.Route
	// HasReadme reports whether a folder introduces itself, as a self-contained example does.
	HasReadme func(dir string) bool
	// NamesIn gives the names that a folder's own description, such as a cluster.yaml in a house format, has for its cluster.
	NamesIn func(dir string) []string
}

// Cluster is one cluster that was found.
type Cluster struct {
	Name string
	// Aliases are the other names that the files give it.
	Aliases []string
	// Declarations are indexes into Input.Declarations, in order.
	Declarations []int
	// Declared is set if its own declaration is among them.
	Declared bool
	// Partial says why it may have more pools.
	Partial  []string
	Evidence []model.Evidence

	first     int      // the declaration that it took first, which is its own if it is Declared
	name      string   // the one in its declaration, which others may share
	labels    []label  // one for each alias
	contrasts []string // the words that alone set it apart from another cluster, in no order
	homes     []string // the folders in which it is declared
	example   string   // the folder of the self-contained example that it is part of
	fixture   bool
	hasPools  bool
	roots     []*root
}

// Map is the clusters of a repository. It is for one goroutine.
type Map struct {
	// Clusters has at least one entry, and is sorted by name.
	Clusters []*Cluster
	// Skipped are the pools that no cluster takes.
	Skipped []model.Skipped

	in        Input
	index     clusterIndex
	isWhole   bool // the repository is taken for one cluster
	byAddress map[address]*Cluster
	roots     map[rootKey]*root
	namesakes map[string]bool // the objects with which more than one root starts
	strays    *Cluster        // in a collection of samples, for the manifests of no example with pools
	labels    map[string]label
	// variants gives the cluster's word in a name such as blog-east.yaml.
	variants map[string]string
	// workloadFolders holds every path at or below which a workload lies. It is filled at first use.
	workloadFolders map[string]bool
}

// Find works out the clusters.
func Find(in Input) *Map {
	m := &Map{in: in, index: newClusterIndex(), byAddress: map[address]*Cluster{}, roots: map[rootKey]*root{}, labels: map[string]label{}}
	pools, fixtures, supporting := m.sortDeclarations()
	loose := m.addDeclared(pools)
	m.findContrasts()
	m.findVariants()
	m.findExamples()
	m.addRoots()
	unplaced := m.addLoosePools(loose)
	if !slices.ContainsFunc(m.Clusters, func(c *Cluster) bool { return c.hasPools }) && len(unplaced) > 0 {
		return whole(in) // the pools are somebody's, and nothing says whose
	}
	m.addUnplacedPools(unplaced)
	m.joinDescribedFolders()
	m.addFoldersWithoutPools()
	m.addStrays()
	m.addFixtures(fixtures)
	if len(m.Clusters) == 0 {
		return whole(in)
	}
	for _, i := range supporting {
		for _, c := range m.clustersOfSupporting(in.Declarations[i]) {
			c.Declarations = append(c.Declarations, i)
		}
	}
	m.finish()
	return m
}

// whole takes the repository for one cluster.
func whole(in Input) *Map {
	c := &Cluster{}
	for i := range in.Declarations {
		c.Declarations = append(c.Declarations, i)
	}
	return &Map{Clusters: []*Cluster{c}, isWhole: true}
}

// sortDeclarations tells apart real pools and clusters, fixtures, and what those only refer to. Where there is nothing
// else, the fixtures count as real: a kind cluster is then what the repository is about.
func (m *Map) sortDeclarations() (pools, fixtures, supporting []int) {
	hasReal := slices.ContainsFunc(m.in.Declarations, func(d Declaration) bool { return !d.Fixture && d.HasPools })
	for i, d := range m.in.Declarations {
		switch {
		case !d.Declares && !d.HasPools:
			supporting = append(supporting, i)
		case d.Fixture && hasReal:
			fixtures = append(fixtures, i)
		default:
			pools = append(pools, i)
		}
	}
	return pools, fixtures, supporting
}

func (m *Map) newCluster() *Cluster {
	c := &Cluster{}
	m.add(c)
	return c
}

// take adds a declaration to a cluster.
func (m *Map) take(c *Cluster, i int) {
	if len(c.Declarations) == 0 {
		c.first = i
	}
	c.Declarations = append(c.Declarations, i)
	c.hasPools = c.hasPools || m.in.Declarations[i].HasPools
}

func (c *Cluster) note(at model.Location, message string) {
	if evidence := (model.Evidence{File: at.File, Line: at.Line, Message: message}); !slices.Contains(c.Evidence, evidence) {
		c.Evidence = append(c.Evidence, evidence)
	}
}

func keep(clusters []*Cluster, wanted func(*Cluster) bool) []*Cluster {
	var kept []*Cluster
	for _, c := range clusters {
		if wanted(c) {
			kept = append(kept, c)
		}
	}
	return kept
}
