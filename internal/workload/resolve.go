package workload

import (
	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// resolver reads one cluster's releases and postponed documents.
type resolver struct {
	*Reader
	known config.WellKnown
	texts *texts
	into  *Objects

	prow []source.Document
	// described holds the origins of the rendered releases whose pods a row gave. Their ConfigMaps repeat those pods.
	described map[string]bool
	judged    map[model.Location]bool // see isJudged
}

// Resolve adds the pods that one document alone does not settle: those in the values of releases, those inside
// strings, whose lines only the files can tell, and Prow's jobs, which take settings from other files.
func (r *Reader) Resolve(files vfs.FS, releases []release.Release, known config.WellKnown, into *Objects) {
	x := &resolver{
		Reader: r, known: known, into: into, described: map[string]bool{},
		texts: &texts{locator: source.NewLocator(files), remarks: &into.Remarks, parsed: map[*source.Node]*source.Node{}},
	}
	for i, values := range parallel.Map(releases, release.Release.Merged) {
		x.readRelease(releases[i], values)
	}
	var configMaps []source.Document
	for _, d := range into.postponed {
		// A row for ConfigMaps that has no name is meant only for those in which its paths lead somewhere.
		switch rows := r.rowsNaming(d); {
		case rows != nil && (d.GroupKind() != configMap || rows[0].Name != "" || len(findComponents(d.Root, rows, x.texts)) > 0):
			r.readRows(d, rows, x.texts, into)
		case d.GroupKind() == configMap:
			configMaps = append(configMaps, d)
		case d.Kind == "":
			x.prow = append(x.prow, d)
		default:
			x.readAddons(d)
		}
	}
	for _, d := range configMaps {
		x.readConfigMap(d)
	}
	readProw(x.prow, into)
	into.postponed = nil
}

func (o *Objects) postpone(d source.Document) { o.postponed = append(o.postponed, d) }

// HoldsNodes reports whether it keeps documents for Resolve, whose nodes must then not be reused.
func (o *Objects) HoldsNodes() bool { return len(o.postponed) > 0 }
