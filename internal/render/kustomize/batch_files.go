package kustomize

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/placelint/placelint/internal/render/sandbox"
	"github.com/placelint/placelint/internal/vfs"
)

// write makes the files that the library reads.
func (b *batch) write() (filesys.FileSystem, error) {
	b.files = filesys.MakeFsInMemory()
	b.writeFolder(b.folders[0])
	return b.files, b.err
}

func (b *batch) writeFile(f *folder, name, text string) {
	if b.size += len(text); b.size > vfs.MaxFileSize {
		b.err = &sandbox.LimitError{Err: vfs.ErrTooLarge}
	}
	if b.err == nil {
		b.err = b.files.WriteFile(filepath.Join(filesys.Separator, f.name, name), []byte(text))
	}
}

func (b *batch) writeFolder(f *folder) {
	var resources, components []string
	for _, r := range f.resources {
		if r.folder != nil && b.reaches(r.folder) {
			b.writeFolder(r.folder)
			resources = append(resources, "../"+r.folder.name)
		} else if text := b.objects(r.layers); text != "" {
			b.writeFile(f, r.name, text)
			resources = append(resources, r.name)
		}
	}
	for _, component := range f.components {
		b.writeFolder(component)
		components = append(components, "../"+component.name)
	}
	var generators, patches []object
	for _, layer := range slices.Sorted(maps.Keys(f.generators)) {
		if b.has(layer) {
			generators = append(generators, f.generators[layer])
		}
	}
	for _, p := range f.patches {
		if !b.misses(p) {
			b.writeFile(f, p.name, b.patchText(p))
			patches = append(patches, p.config(b.incomplete))
		}
	}
	isNeeded := func(file string) bool { return f.latePatches[file] == nil || !b.misses(f.latePatches[file]) }
	for name, text := range f.texts {
		if isNeeded(name) {
			b.writeFile(f, name, text)
		}
	}
	// The name is there because an empty kustomization is refused.
	spec := object{"metadata": object{"name": f.name}, "resources": resources, "components": components, "configMapGenerator": generators, "patches": patches}
	maps.Copy(spec, f.spec)
	if b.partial {
		spec["transformers"] = kept(spec["transformers"], isNeeded)
		spec["replacements"] = kept(spec["replacements"], b.isTargetOf)
		spec["replicas"] = kept(spec["replicas"], func(entry object) bool { return slices.ContainsFunc(b.index.scaledBy(f, entry), b.has) })
	}
	b.writeFile(f, fileNames[0], encode(spec))
}

// kept gives those entries of a folder's list that a batch needs.
func kept[T any](list any, needs func(T) bool) []any {
	entries, _ := list.([]any)
	return slices.DeleteFunc(slices.Clone(entries), func(entry any) bool {
		typed, _ := entry.(T)
		return !needs(typed)
	})
}

func (b *batch) objects(layers []int) string {
	var texts []string
	for _, layer := range layers {
		if b.has(layer) && b.err == nil {
			texts = append(texts, encode(b.marked(layer)))
		}
	}
	return strings.Join(texts, "\n---\n")
}

// reaches reports whether a base is needed: it is unless all of its objects are in other batches.
func (b *batch) reaches(f *folder) bool {
	for layer := range b.members {
		if f.holds(layer) {
			return true
		}
	}
	return !b.partial
}
