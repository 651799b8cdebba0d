package load

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/admission"
	"github.com/placelint/placelint/internal/coverage"
	"github.com/placelint/placelint/internal/inventory"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/render"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/store"
	"github.com/placelint/placelint/internal/terraform"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// surveyor feeds the run's coverage.Survey.
type surveyor struct {
	*coverage.Survey
	// files does not record its reads: a file that is only scanned for sites is not searched for ignore comments.
	files *workspace.Snapshot
	root  string
	// onlyPools is set if the survey is asked for nothing but the pools that are not read.
	onlyPools bool
}

func newSurveyor(files *workspace.Snapshot, request Request) surveyor {
	return surveyor{files: files, root: request.Root(), onlyPools: request.NoCoverage, Survey: coverage.NewSurvey(coverage.Readers{
		Pools:     func(t source.Type) bool { return t.Kind != "" && inventory.Wants(documentType(t), "") },
		Admission: func(t source.Type) bool { return t.Kind != "" && admission.Wants(t, "") },
	})}
}

// documentType gives the type of the documents that a Terraform block evaluates to, and any other type as it is.
func documentType(t source.Type) source.Type {
	switch t.APIVersion {
	case "resource":
		return source.Type{APIVersion: terraform.APIVersion, Kind: t.Kind}
	case "module":
		return source.Type{APIVersion: terraform.APIVersion, Kind: terraform.ModuleKind(t.Kind)}
	default:
		return t
	}
}

// worthRendering also takes the objects that no reader wants but that hold placement, to see where a chart's values end up.
func (s *scanner) worthRendering(t source.Type, text string) bool {
	return s.judged(t, text) || t.Kind != "" && t.Kind != schemaKind && coverage.Mentions(text)
}

// addFiles records the sites of a selection, and what rendering made of its files.
func (v surveyor) addFiles(ctx context.Context, from selection, plain []*scannedFile, rendered *render.Output) {
	var releases sync.WaitGroup
	defer releases.Wait()
	if addReleases := func() { v.addReleases(from, rendered) }; v.onlyPools {
		v.AddWhenNeeded(addReleases)
	} else {
		releases.Go(addReleases)
	}
	for i, name := range from.found.Files {
		v.AddFile(name, plain[i].sites)
	}
	others := v.otherFiles(from, rendered)
	for i, file := range parallel.Map(others, func(name string) otherFile { return scanOther(ctx, v.files, name) }) {
		v.AddFile(others[i], file.sites)
	}
	for _, at := range rendered.OutOfSight {
		if !store.IsFetched(at.File) {
			v.AddOutOfSight(at)
		}
	}
}

// addContents records what the readers made of a selection, after addFiles. It gives the pools there that no reader knows.
func (v surveyor) addContents(from selection, all *contents) []model.Site {
	for _, d := range all.poolDocuments {
		v.AddPoolDocument(d)
	}
	v.AddWorkloads(all.objects.Workloads)
	for _, remarks := range []model.Remarks{all.remarks, all.poolRemarks, all.objects.Remarks} {
		v.AddRemarks(remarks)
	}
	return v.UnreadPools(slices.Concat(from.found.Files, from.found.Sources))
}

func (v surveyor) addReleases(from selection, rendered *render.Output) {
	for name := range rendered.Claimed {
		v.AddClaimed(name)
	}
	for _, chart := range from.found.Charts {
		v.AddChart(chart)
	}
	for _, installed := range rendered.Installations {
		name := cmp.Or(installed.ObjectName, installed.Name, installed.ChartName, path.Base(installed.Chart))
		if installed.IsDependency { // one site, however many releases the chart has
			name = installed.ChartName
		}
		v.AddRelease(coverage.Release{
			Kind: installed.Kind, Name: name, IsDependency: installed.IsDependency,
			At: installed.At, Chart: installed.Chart, Layers: installed.Values, Merged: installed.Merged(),
			Documents: installed.Documents, Trouble: installed.Trouble, LacksDependencies: installed.LacksDependencies,
			UnknownValues: installed.UnknownValues,
		})
	}
}

// chartTexts match the files of a chart that the walk leaves to Helm, and in which placement can be written.
var chartTexts = []string{"values*.{yaml,yml}", "templates/**/*.*", "files/**/*.{yaml,yml,tpl,json,toml}", "charts/**/*.{yaml,yml,tpl}"}

// otherFiles gives the files, besides the plain ones, that can hold sites: the walk's other sources, the text of its
// charts, and the user's files that a build or a release took in from beyond the paths.
func (v surveyor) otherFiles(from selection, rendered *render.Output) []string {
	if v.onlyPools { // addContents asks about no others
		return from.found.Sources
	}
	names := slices.Concat(from.found.Sources, from.found.Kustomizations, from.found.Helmfiles)
	for _, chart := range from.found.Charts {
		for _, pattern := range chartTexts {
			inside, _ := vfs.Glob(v.files, path.Join(chart, pattern)) // few charts have all, and an archive has none
			names = append(names, inside...)
		}
	}
	for name := range rendered.Claimed {
		if _, isPlain := slices.BinarySearch(from.found.Files, name); !isPlain && vfs.Within(name, v.root) && !store.IsFetched(name) && path.Ext(name) != ".tgz" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), vfs.Excluded(v.files, from.exclude))
}

// otherFile is the cached scan of a file that is not a plain one.
type otherFile struct {
	sites     []coverage.Site
	commented string // its text, if it has an ignore comment
}

type otherFileKey struct{ name string }

func scanOther(ctx context.Context, files *workspace.Snapshot, name string) otherFile {
	return workspace.Memo(ctx, files, otherFileKey{name}, func(files *workspace.Snapshot) otherFile {
		if ctx.Err() != nil {
			return otherFile{}
		}
		loan, _ := vfs.Borrow(files, name) // a reader that needs the file reports why it cannot be read
		file := otherFile{coverage.Scan(name, loan.Text), ifCommented(name, loan.Text)}
		if file.commented == "" {
			loan.Return()
		}
		return file
	})
}

// addRemarksOf records what the readers said once the documents were put into clusters.
func (v surveyor) addRemarksOf(clusters []*Cluster) {
	for _, cluster := range clusters {
		v.AddRemarks(cluster.Remarks)
	}
}

// whyPoolUnread is an inventory's reason to be partial, for one of the sites that addContents gives.
func whyPoolUnread(site model.Site) string {
	return fmt.Sprintf("%s:%d may declare a pool that is not read", site.File, site.Line)
}
