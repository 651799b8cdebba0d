package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/admission"
	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/coverage"
	"github.com/placelint/placelint/internal/inventory"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/render"
	"github.com/placelint/placelint/internal/render/helm"
	"github.com/placelint/placelint/internal/render/jsonnet"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/terraform"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workload"
	"github.com/placelint/placelint/internal/workspace"
)

// Stdin is the name under which standard input is read.
const Stdin = "<stdin>"

const helmRelease = "helm_release"

var scratches = sync.Pool{New: func() any { return new(source.Scratch) }}

// scanner reads plain files, and keeps only what later stages need. It is safe for concurrent use.
type scanner struct {
	workloads *workload.Reader
	// kinds stands for the user's own kinds, which are all that one scanner can know and another not.
	kinds string
}

func newScanner(kinds []catalog.PodRow) *scanner {
	key, _ := json.Marshal(kinds) // rows hold only plain data
	return &scanner{workloads: workload.NewReader(kinds), kinds: string(key)}
}

type scanKey struct{ name, kinds string }

// scannedFile is the cached scan of one plain file.
type scannedFile struct {
	holding
	sites     []coverage.Site
	imports   []string // the files that it read, if it is Jsonnet and gave documents
	commented string   // its text, if it has an ignore comment
	err       error    // why it could not be read at all
}

func unscanned(err error) *scannedFile {
	return &scannedFile{holding: holdingOf(&contents{}), err: errors.New(model.Cause(err))}
}

// judged takes the documents that are workloads or pools, or bear on them.
func (s *scanner) judged(t source.Type, text string) bool {
	return s.workloads.Wants(t, text) || admission.Wants(t, text) || inventory.Wants(t, text)
}

func (s *scanner) wants(t source.Type, text string) bool {
	if t.APIVersion == "v1" && (t.Kind == "Service" || t.Kind == "ConfigMap") { // half of most repositories, and no other reader's
		return s.workloads.Wants(t, text)
	}
	if s.judged(t, text) || render.Wants(t, text) || terraform.WantsJSON(t, text) {
		return true
	}
	_, isSlip := meantType(t)
	return isSlip
}

// scanAll scans the files that no cluster and no earlier snapshot has scanned as they now are.
func (l *loader) scanAll(ctx context.Context, s *scanner, names []string) ([]*scannedFile, error) {
	l.Progress.Begin("reading files", len(names))
	l.files.Expect(len(names))
	all := make([]*scannedFile, len(names))
	err := parallel.EachShare(ctx, len(names), func(from, to int) error {
		scratch, _ := scratches.Get().(*source.Scratch)
		defer scratches.Put(scratch)
		ahead := l.unrecorded.ReadingAhead(names[from:to])
		for i := from; i < to && ctx.Err() == nil; i++ {
			if key := (scanKey{names[i], s.kinds}); jsonnet.IsEntryPoint(key.name) {
				all[i] = workspace.Memo(ctx, l.files, key, func(files *workspace.Snapshot) *scannedFile { return s.scanJsonnet(ctx, files, key.name) })
			} else {
				all[i] = workspace.Memo(ctx, ahead, key, func(files *workspace.Snapshot) *scannedFile { return s.scan(files, key.name, scratch) })
			}
			l.Progress.step()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	l.scanned = append(l.scanned, names)
	for i, file := range all {
		if file.commented != "" {
			l.commented[names[i]] = file.commented
		}
	}
	return all, nil
}

func (s *scanner) scan(files vfs.FS, name string, scratch *source.Scratch) *scannedFile {
	loan, err := vfs.Borrow(files, name)
	if large, ok := errors.AsType[*vfs.TooLargeError](err); ok {
		if file := s.scanHead(name, large); file != nil {
			return file
		}
	}
	if err != nil {
		return unscanned(err)
	}
	file, isDone := s.scanText(name, loan.Text, scratch)
	if isDone {
		loan.Return()
	}
	return file
}

// scanText also reports whether it is done with the text. That is so if it gave nothing but sites and faultless workloads
// of built-in kinds, which copy what they keep.
func (s *scanner) scanText(name, text string, scratch *source.Scratch) (file *scannedFile, isDone bool) {
	documents, described := inventory.Describe(name, text)
	var broken []source.Broken
	var seen schemaCount
	if !described {
		documents, broken = scratch.Documents(name, text, func(t source.Type, text string) bool {
			seen.add(t, text)
			return s.wants(t, text)
		})
	}
	if seen.isAllOf(text) && len(documents)+len(broken) == 0 {
		file = &scannedFile{holding: holding{rest: nothing}, commented: ifCommented(name, text)}
		return file, file.commented == ""
	}
	c := emptyContents()
	c.sharesGPUs = inventory.SharesGPUs(text)
	if name == Stdin {
		helm.Piped(documents, text)
	}
	for _, document := range documents {
		if document.Kind == "" && terraform.WantsJSON(document.Type, text) {
			for _, resource := range terraform.FromJSON(document) {
				s.routeMade(resource, c)
			}
		}
		s.route(document, text, c)
	}
	for _, b := range broken {
		s.report(name, text, b, c)
	}
	if !described && !c.holdsNodes() {
		scratch.Reclaim()
	}
	file = &scannedFile{holding: holdingOf(c), commented: ifCommented(name, text), sites: coverage.Scan(name, text)}
	return file, file.rest == nothing && file.commented == "" && name != Stdin &&
		!slices.ContainsFunc(documents, func(d source.Document) bool { return !s.workloads.ReadsAsBuiltin(d.Type) }) &&
		!slices.ContainsFunc(file.workloads, func(w *model.Workload) bool { return len(w.Problems) > 0 })
}

// route hands a document to the reader that wants it, and reports whether one did. The text is that of its file.
func (s *scanner) route(d source.Document, text string, into *contents) bool {
	switch {
	case s.workloads.ReadsAsBuiltin(d.Type): // the most common, and no other reader's
		s.workloads.Read(d, &into.objects)
	case inventory.Takes(d):
		into.poolDocuments = append(into.poolDocuments, d)
		into.objects.NoteAddons(d)
	case workload.IsProwConfig(d): // it has no kind, like loose values
		s.workloads.Read(d, &into.objects)
	case render.Wants(d.Type, text), d.Kind == helmRelease:
		into.declarations = append(into.declarations, d)
		if d.Kind == helmRelease {
			into.sharesGPUs = into.sharesGPUs || inventory.SharesGPUs(fmt.Sprint(d.Root.Data()))
		}
	case admission.Wants(d.Type, text):
		into.admission.Read(d)
	case s.workloads.Wants(d.Type, text):
		s.workloads.Read(d, &into.objects)
	default:
		meant, isSlip := meantType(d.Type)
		if isSlip {
			into.remarksOn(meant).Unreadable(d.Origin, mistyped(d, meant))
		}
		return isSlip
	}
	return true
}

// routeMade is route for a document that a render or Terraform made, and that has no text. If its type alone does not
// place it, it may be a custom resource that holds pods.
func (s *scanner) routeMade(d source.Document, into *contents) {
	if !s.route(d, "", into) {
		s.workloads.Read(d, &into.objects)
	}
}

// report raises a finding for a broken document that plainly holds a workload or a pool, and lists any other as not checked.
func (s *scanner) report(name, text string, b source.Broken, c *contents) {
	remarks := c.remarksOn(b.Type)
	if terraform.WantsJSON(b.Type, text) || b.Kind == "" && inventory.PlainlyDeclares(text) {
		remarks = &c.poolRemarks
	}
	switch {
	case b.Template:
		remarks.Skip(name, "it is a template, and not in a chart")
	case strings.HasSuffix(name, ".txt"), b.Kind == "" && remarks == &c.remarks:
		remarks.Skip(name, "it does not parse as YAML or JSON")
	default:
		remarks.Unreadable(name, b.Err)
	}
}
