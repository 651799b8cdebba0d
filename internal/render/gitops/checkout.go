package gitops

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/render/kustomize"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/store"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// Checkout is the tree in which declarations' paths are looked for. It is safe for concurrent use.
type Checkout struct {
	Files    *workspace.Snapshot
	Root     string
	Found    vfs.Found
	Excluded func(name string) bool
	Builder  *kustomize.Builder
	// ManyDestinations is set if the Applications among the paths deliver to more than one cluster.
	ManyDestinations bool
	// Cluster is the name that the configuration gives the cluster.
	Cluster string

	roots          lazy.Map[string, []string]      // by folder
	localCharts    lazy.Map[[2]string, localChart] // by file and path
	pulled         lazy.Value[store.Charts]
	placingSecrets lazy.Value[[]string]
}

// rootFor gives the repository root under which a path exists, as seen from a file.
func (c *Checkout) rootFor(file, relative string) (root string, ok bool) {
	relative = path.Clean("./" + relative)
	if source.HasPlaceholder(relative) || relative == ".." || strings.HasPrefix(relative, "../") {
		return "", false
	}
	for _, root := range c.rootsAbove(path.Dir(file)) {
		if _, err := c.Files.Stat(path.Join(root, relative)); err == nil {
			return root, true
		}
	}
	return "", false
}

// localChart is where a chart's path leads in the checkout.
type localChart struct {
	root string // the repository root under which the path exists, if any
	path string // the chart's folder or archive, if it is one
}

// localChart looks for a chart only once, though each cluster that shares a base asks again.
func (c *Checkout) localChart(file, relative string) localChart {
	found, _ := c.localCharts.Get([2]string{file, relative}, func() (found localChart, _ error) {
		var here bool
		if found.root, here = c.rootFor(file, relative); here && relative != "" && vfs.IsChart(c.Files, path.Join(found.root, relative)) {
			found.path = c.join(found.root, relative)
		}
		return found, nil
	})
	return found
}

// rootsAbove gives the folders that a declaration in start may count its paths from. The first is the top of the Git
// repository. The rest are guesses for a tree that was copied into another: each folder above start that the user
// named, and the working directory.
func (c *Checkout) rootsAbove(start string) []string {
	roots, _ := c.roots.Get(start, func() ([]string, error) { return c.findRootsAbove(start), nil })
	return roots
}

func (c *Checkout) findRootsAbove(start string) []string {
	var roots []string
	root, inside := c.Root, vfs.Within(start, c.Root)
	for dir := start; dir != c.Root; dir = path.Join(dir, "..") {
		entries, err := c.Files.ReadDir(dir)
		if err != nil || dir == "/" || !inside && path.Base(dir) == ".." {
			break
		}
		if !inside {
			root = dir // reading stops where the other tree does
		}
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" }) {
			root = dir
			break
		}
		if dir == "." || c.Found.Named[dir] {
			roots = append(roots, dir)
		}
	}
	return slices.Insert(roots, 0, root)
}

// find gives the name of a path that is written from the repository's root, or "" if it is not here.
func (c *Checkout) find(file, relative string) string {
	if root, ok := c.rootFor(file, relative); ok {
		return c.join(root, relative)
	}
	return ""
}

// join gives a path the name that the walk gives it.
func (c *Checkout) join(dir, relative string) string {
	return vfs.Shortest(c.Files, path.Join(dir, relative))
}

// walked reports whether the walk found something in a folder.
func (c *Checkout) walked(dir string) bool {
	for _, names := range [][]string{c.Found.Files, c.Found.Kustomizations, c.Found.Charts} {
		i, exact := slices.BinarySearch(names, dir)
		if !exact {
			i, _ = slices.BinarySearch(names, dir+"/")
		}
		if len(names) > 0 && (vfs.Within(names[min(i, len(names)-1)], dir) || vfs.Within(names[len(names)-1], dir)) {
			return true
		}
	}
	return false
}

// manifests lists the YAML and JSON files in a folder, and in each subfolder that descend accepts. If the user's paths
// cover only part of the folder, only that part is listed: the rest may belong to another cluster.
func (c *Checkout) manifests(dir string, descend func(dir string) bool) []string {
	walked := c.walked(dir)
	var names []string
	walk(c.Files, dir, func(name string, entry fs.DirEntry) bool {
		switch {
		case strings.HasPrefix(entry.Name(), ".") || c.Excluded(name):
		case entry.IsDir():
			return (!walked || c.walked(name)) && !vfs.IsChart(c.Files, name) && descend(name)
		case slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)):
			if _, found := slices.BinarySearch(c.Found.Files, name); found || !walked {
				names = append(names, name)
			}
		}
		return false
	})
	return names
}

// walk visits a folder's entries, and enters each folder for which visit is true. It follows no link.
func walk(files vfs.FS, dir string, visit func(name string, entry fs.DirEntry) bool) {
	entries, _ := files.ReadDir(dir) // a folder that cannot be listed holds nothing to deliver
	for _, entry := range entries {
		if name := vfs.Shortest(files, path.Join(dir, entry.Name())); visit(name, entry) && entry.IsDir() {
			walk(files, name, visit)
		}
	}
}

// Glob gives what a name or a doublestar pattern stands for, if anything, under the names that the walk gives.
func (c *Checkout) Glob(pattern string) []string {
	names, _ := vfs.Glob(c.Files, vfs.Shortest(c.Files, pattern))
	for i, name := range names {
		names[i] = vfs.Shortest(c.Files, name)
	}
	return names
}
