package kustomize

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/source"
)

// The library loads its schema of Kubernetes, which is slow, at the first strategic
// merge, into a global that other builds read with no lock. So it is loaded while none runs.
var (
	schemaInUse sync.RWMutex
	loadSchema  = sync.OnceFunc(func() {
		schemaInUse.Lock()
		defer schemaInUse.Unlock()
		openapi.Schema()
	})
)

// limitCopies keeps a JSON patch from doubling an object again and again.
var limitCopies = sync.OnceFunc(func() { jsonpatch.AccumulatedCopySizeLimit = 1 << 20 })

// isClusterScoped reports whether the library knows a type to have no namespace.
func isClusterScoped(t source.Type) bool {
	schemaInUse.RLock()
	defer schemaInUse.RUnlock()
	return openapi.IsCertainlyClusterScoped(yaml.TypeMeta{APIVersion: t.APIVersion, Kind: t.Kind})
}

// run builds the staged tree, directly if it can. As the library cannot be stopped, a build that overruns is left behind.
func (s *stage) run() ([]source.Document, error) {
	type outcome struct {
		documents []source.Document
		err       error
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- outcome{err: errors.New("a malformed field makes Kustomize crash")}
			}
		}()
		documents, err := s.buildDirectly()
		if errors.Is(err, errNeedsLibrary) {
			documents, err = s.inBatches(batchSize)
		}
		done <- outcome{documents, err}
	}()
	select {
	case result := <-done:
		return result.documents, result.err
	case <-s.ctx.Done():
		return nil, context.Cause(s.ctx)
	}
}

// inBatches builds the whole if a batch fails, as that may only lack an object.
func (s *stage) inBatches(size int) ([]source.Document, error) {
	batches := s.batches(size)
	documents, err := s.kustomize(batches)
	if err != nil && len(batches) > 1 {
		return s.kustomize(s.batches(len(s.layers)))
	}
	return documents, err
}

// kustomize hands the staged tree to the library.
func (s *stage) kustomize(batches []*batch) ([]source.Document, error) {
	limitCopies()
	if s.merges {
		loadSchema()
	}
	var documents []source.Document
	seen := map[id]bool{}
	for _, b := range batches {
		files, err := b.write()
		if err = cmp.Or(err, context.Cause(s.ctx)); err != nil {
			return nil, err
		}
		built, err := runLibrary(files, filesys.Separator+s.folders[0].name)
		if err != nil {
			return nil, s.explain(err)
		}
		for _, resource := range built.Resources() {
			if isInert(source.Type{APIVersion: resource.GetApiVersion(), Kind: resource.GetKind()}) {
				continue
			}
			root := convert(resource.YNode())
			if layers := s.takeMarkers(root); b.owns(layers) {
				made := idOf(root)
				if b.partial && seen[made] {
					return nil, errors.New("two batches give the same object")
				}
				seen[made] = true
				documents = append(documents, source.NewDocument(placeAll(root, layers), ""))
			}
		}
	}
	return documents, nil
}

// buildWith gives a filter that builds its objects with some fields of a kustomization. The caller holds schemaInUse.
func buildWith(fields object) kio.FilterFunc {
	return func(nodes []*yaml.RNode) ([]*yaml.RNode, error) {
		objects, err := kio.StringAll(nodes)
		files := filesys.MakeFsInMemory()
		fields["resources"] = []string{"objects"}
		if err = errors.Join(err, files.WriteFile("objects", []byte(objects)), files.WriteFile(fileNames[0], []byte(encode(fields)))); err != nil {
			return nil, err
		}
		built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, filesys.Separator)
		if err != nil {
			return nil, err
		}
		return built.ToRNodeSlice(), nil
	}
}

func runLibrary(files filesys.FileSystem, dir string) (resmap.ResMap, error) {
	schemaInUse.RLock()
	defer schemaInUse.RUnlock()
	return krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, dir)
}

// encode writes JSON, which the library reads as YAML with no aliases and no ambiguous scalars.
func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil { // an infinite number
		return "null"
	}
	return string(data)
}

var (
	wrapping   = lazy.Regexp(`(?s)^.*(recursed (accumulation of|merging from) path '[^']*'|accumulating resources|with config: \x60.*\n\x60): `)
	stagedName = lazy.Regexp(`(?:[./\\]*staged-\d+[/\\])?[./\\]*staged-(\d+)`)
)

// explain cuts the library's error down to its cause, in the user's names. Further lines would quote whole objects.
func (s *stage) explain(err error) error {
	cause, _, _ := strings.Cut(wrapping().ReplaceAllString(err.Error(), ""), "\n")
	cause = stagedName().ReplaceAllStringFunc(cause, func(name string) string {
		if i, err := strconv.Atoi(name[strings.LastIndexByte(name, '-')+1:]); err == nil && i < len(s.names) {
			return s.names[i]
		}
		return name
	})
	return fmt.Errorf("%.300s", cause)
}
