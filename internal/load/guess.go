package load

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/discover"
	"github.com/placelint/placelint/internal/render"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// guessReleases gives the releases that the values files which nothing names seem to make of the charts on disk.
func (l *loader) guessReleases(ctx context.Context, in render.Input, rendered *render.Output) []config.Chart {
	isRoot := map[string]bool{}
	for _, route := range rendered.Routes {
		isRoot[route.Root] = true
	}
	unreleased := func(chart string) bool { return isRoot[chart] }
	if len(in.Defaults.Values)+len(in.Defaults.Set) > 0 || !slices.ContainsFunc(in.Found.Charts, unreleased) {
		return nil
	}
	var files []discover.ValuesFile
	for _, name := range l.looseValues(in) {
		if !rendered.Claimed[name] && discover.MayBeInstalled(name) {
			if sizes := l.settingsIn(ctx, name); len(sizes) > 0 {
				files = append(files, discover.ValuesFile{Path: name, Sizes: sizes})
			}
		}
	}
	if len(files) == 0 {
		return nil
	}
	released := map[string]bool{}
	for _, installed := range rendered.Installations {
		released[installed.Chart] = !unreleased(installed.Chart)
	}
	var charts []discover.Chart
	for _, dir := range in.Found.Charts {
		keys := l.keysOfChart(ctx, dir)
		charts = append(charts, discover.Chart{Path: dir, Keys: keys, Released: released[dir]})
	}
	var releases []config.Chart
	for _, guess := range discover.GuessReleases(files, charts) {
		release := in.Defaults // the flags hold, as they do for any chart that no release names
		release.Path, release.Release, release.Guessed = config.Path{Pattern: guess.Chart}, cmp.Or(release.Release, guess.Name), true
		for _, name := range guess.Files {
			release.Values = append(release.Values, config.Path{Pattern: name})
		}
		releases = append(releases, release)
	}
	return releases
}

// looseValues gives the YAML files that may be values: those that say so by their name or hold scheduling keys, the
// files beside the latter, and the further values files in a chart's own folder.
func (l *loader) looseValues(in render.Input) []string {
	folders := map[string]bool{}
	for _, d := range in.Documents {
		if d.Kind == "" {
			folders[path.Dir(d.Origin)] = true
		}
	}
	var names []string
	for _, name := range in.Found.Files {
		if extension := path.Ext(name); (extension == ".yaml" || extension == ".yml") && (folders[path.Dir(name)] || strings.Contains(name, "values")) {
			names = append(names, name)
		}
	}
	for _, chart := range in.Found.Charts {
		beside, _ := vfs.Glob(l.files, path.Join(chart, "values?*.{yaml,yml}")) // most charts have none
		names = append(names, slices.DeleteFunc(beside, vfs.Excluded(l.files, in.Exclude))...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

type settingsKey struct{ name string }

// settingsIn counts the settings below each top-level key of a file. It gives none for a file that is no plain values
// file: an object, several documents, an encrypted file, or one that does not parse.
func (l *loader) settingsIn(ctx context.Context, name string) map[string]int {
	return workspace.Memo(ctx, l.files, settingsKey{name}, func(files *workspace.Snapshot) map[string]int {
		root := onlyDocument(files, name)
		if root.Get("sops") != nil || root.Get("kind") != nil && root.Get("apiVersion") != nil {
			return nil
		}
		sizes := map[string]int{}
		for _, field := range root.Fields() {
			field.Walk(func(*source.Node) { sizes[field.Key]++ })
		}
		return sizes
	})
}

// keysOfChart gives the top-level keys that a chart takes: those of its defaults, and the names of its dependencies.
func (l *loader) keysOfChart(ctx context.Context, dir string) map[string]bool {
	keys := map[string]bool{"global": true}
	for key := range l.settingsIn(ctx, path.Join(dir, "values.yaml")) {
		keys[key] = true
	}
	for _, file := range []string{"Chart.yaml", "requirements.yaml"} {
		for _, dependency := range onlyDocument(l.files, path.Join(dir, file)).Get("dependencies").Items() {
			keys[source.First(dependency.Get("alias"), dependency.Get("name")).Text()] = true
		}
	}
	return keys
}

// onlyDocument gives nil for a file that cannot be read. Whoever needs the file reports that.
func onlyDocument(files vfs.FS, name string) *source.Node {
	text, _ := vfs.ReadText(files, name)
	if roots, _ := source.Parse(name, text, 1); len(roots) == 1 {
		return roots[0]
	}
	return nil
}
