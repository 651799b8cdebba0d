// Package load turns paths into the pools and workloads of each cluster. It finds the files, scans and renders them, and
// hands each document to the reader that knows it.
package load

import (
	"context"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/coverage"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/workspace"
)

// Request says what to load.
type Request struct {
	// RootOf gives the root of the repository that holds a name. Nil means ".".
	RootOf func(name string) string
	// Tracked is that of vfs.WalkOptions.
	Tracked func(name string) bool
	// Clusters are the settings, with the command line's laid over them.
	Clusters []config.Cluster
	// Only picks one cluster by name.
	Only string
	// Paths take the place of a lone cluster's manifests, and narrow those of several. With `discovered:` entries they
	// are only added to what is read.
	Paths []config.Path
	// Charts holds the flags for charts that no release names.
	Charts config.Chart
	// ChartDirs are folders whose charts serve releases, and are not checked by themselves.
	ChartDirs []string
	// PoolsOnly spares the work of reading workloads, where the pools have paths of their own.
	PoolsOnly bool
	// AllowEmpty lets a request find no pool and no workload.
	AllowEmpty bool
	// NoCoverage spares the work of giving each site its state, for a caller that shows only findings.
	NoCoverage bool
	Progress   *Progress
}

// Root gives the root of the repository that holds the working directory.
func (r Request) Root() string {
	if r.RootOf == nil {
		return "."
	}
	return r.RootOf(".")
}

// Repository is what a request found.
type Repository struct {
	Clusters []*Cluster
	// Commented holds the text of each file that was read and has an ignore comment.
	Commented map[string]string
	// Survey holds the sites of all clusters together.
	Survey *coverage.Survey
	// Unfetched are the remotes that readers needed and did not find. One may be listed several times.
	Unfetched []model.Missing
	// Missing says what was asked for and is not there: a path, a cluster, any pool, any workload. The rest is loaded all
	// the same. That is a reason to refuse a check, but normal for the older side of a diff.
	Missing []error
}

// loader is the state of one Load.
type loader struct {
	Request
	// files records what is read, so that addCommented can search those files for ignore comments. unrecorded is the same
	// snapshot without the record, for reads that make that search themselves.
	files, unrecorded *workspace.Snapshot
	missing           []error
	unfetched         []model.Missing
	survey            surveyor
	// scanned holds lists of the plain files, and commented the text of each file with an ignore comment.
	scanned   [][]string
	commented map[string]string
}

// Load reads the clusters of a request. An error is a fault in the settings, or the context's. The Repository is never nil.
func Load(ctx context.Context, files *workspace.Snapshot, request Request) (*Repository, error) {
	l := &loader{Request: request, unrecorded: files, commented: map[string]string{}, survey: newSurveyor(files, request)}
	repository := &Repository{Survey: l.survey.Survey}
	var err error
	reads := files.Record(func(recording *workspace.Snapshot) {
		l.files = recording
		repository.Clusters, err = l.loadClusters(ctx)
	})
	if err == nil {
		l.noteEmpty(repository.Clusters)
		l.survey.addRemarksOf(repository.Clusters)
		repository.Commented, err = l.commented, l.addCommented(ctx, reads.Files())
	}
	repository.Missing, repository.Unfetched = l.missing, l.unfetched
	return repository, err
}
