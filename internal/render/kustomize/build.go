package kustomize

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/sandbox"
	"github.com/placelint/placelint/internal/source"
)

// timeLimit is how long one build may take.
const timeLimit = 30 * time.Second

// Target is what to build.
type Target struct {
	// Dir is the folder. Its kustomization file is used unless Entries or Documents stand in for one.
	Dir string
	// Entries are files and folders with a kustomization file. Files that hold no objects are passed over.
	Entries []string
	// Documents are objects that come from no file, such as a chart's.
	Documents []source.Document
	// Changes are further fields of a kustomization. A list is appended to the file's, and all else replaces.
	Changes []*source.Node
}

// Result is the outcome of a build.
type Result struct {
	// Documents leave out the kinds that have no bearing on placement.
	Documents []source.Document
	// Files are all that the build uses, whether or not it failed.
	Files  []string
	Charts []Chart
	// Partial is set if the build failed or lacks some of its resources.
	Partial bool
	// Failed is set if there are no Documents, and the Remarks say why. Unbuilt then has its resources as they stand.
	Failed  bool
	Unbuilt []source.Document
	model.Remarks
}

// Build builds one target.
func (b *Builder) Build(ctx context.Context, target Target) Result {
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, &sandbox.LimitError{Err: fmt.Errorf("building it takes longer than %s", timeLimit)})
	defer cancel()
	s, file := b.stage(ctx, target)
	if s.failure == nil {
		s.Documents, s.failure = s.build()
	}
	if s.failure != nil {
		s.Failed, s.Partial, s.Unbuilt = true, true, s.resources
		if cause := strings.TrimPrefix(s.failure.Error(), file+": "); sandbox.IsLimit(s.failure) || source.LosesInput(s.failure) {
			s.Unreadable(file, errors.New(cause))
		} else {
			s.Skip(file, "it cannot be built: "+cause)
		}
	}
	if s.transforms || file != target.Dir { // else each object is as its own file has it
		for i := range s.Documents {
			s.Documents[i].Origin = target.Dir
		}
	}
	s.markRemote(target.Dir)
	slices.Sort(s.Files)
	s.Files = slices.Compact(s.Files)
	return s.Result
}

// stage prepares a build, and gives the name under which to list its failure.
func (b *Builder) stage(ctx context.Context, target Target) (*stage, string) {
	s := &stage{Builder: b, ctx: ctx, entered: map[string]bool{}}
	if file := FileIn(b.files, target.Dir); file != "" && target.Entries == nil && target.Documents == nil {
		k := b.kustomization(file)
		if k.root.Get("kind").Text() == "Component" {
			s.fail(model.Location{File: file}, "it is a component that no overlay uses")
		}
		k.root = changed(k.root, target.Changes)
		s.folder(k, nil)
		return s, file
	}
	s.incomplete = target.Documents != nil // they are only the wanted ones
	made := kustomization{file: path.Join(target.Dir, "(generated)"), root: changed(nil, target.Changes)}
	s.folder(made, func(f *folder) {
		s.documents(f, target.Dir, slices.DeleteFunc(slices.Clone(target.Documents), func(d source.Document) bool { return d.Name() == "" }))
		for _, name := range target.Entries {
			if file := FileIn(b.files, name); file != "" {
				s.base(f, file)
			} else if m := b.manifest(name); len(m.objects) > 0 && !m.others || m.definitions && len(m.objects) == 0 || m.plain {
				s.Files = append(s.Files, name)
				s.file(f, name, m)
			} else {
				s.incomplete = s.incomplete || len(m.objects)+len(m.broken) > 0
			}
		}
	})
	s.Files = slices.DeleteFunc(s.Files, func(name string) bool { return name == made.file })
	return s, target.Dir
}

func changed(root *source.Node, changes []*source.Node) *source.Node {
	merged := source.Mapping("", slices.Clone(root.Fields())...)
	for _, change := range changes {
		field := *change
		if field.Is(source.List) {
			field.Children = slices.Concat(merged.Get(field.Key).Items(), field.Children)
		}
		merged.Children = append(merged.Children, &field)
	}
	return merged
}

// build gives the objects of a staged tree. The library is spared a tree that changes nothing, or holds nothing of interest.
func (s *stage) build() ([]source.Document, error) {
	seen := map[*source.Node]bool{}
	documents := slices.DeleteFunc(slices.Clone(s.resources), func(d source.Document) bool {
		again := seen[d.Root]
		seen[d.Root] = true
		return again || isInert(d.Type) || isLocalConfig(d)
	})
	if !s.transforms || len(documents) == 0 && !s.generates {
		return documents, nil
	}
	s.dropImages()
	return s.run()
}
