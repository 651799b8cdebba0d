package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/vfs"
)

// Chart is a chart on disk, with the top-level keys of the values that it takes.
type Chart struct {
	Path string
	Keys map[string]bool
	// Released is set if some release names it. Its other values files are then not guessed at.
	Released bool
}

// ValuesFile is a file that may hold values, and that no release names.
type ValuesFile struct {
	Path string
	// Sizes counts the settings below each top-level key.
	Sizes map[string]int
}

// Release is a guess that a chart is installed with some values files, weakest first.
type Release struct {
	Chart, Name string
	Files       []string
}

var (
	// scaffoldKeys are in almost every chart, so they do not show which one a file is for.
	scaffoldKeys = wordSet(`global image imagePullSecrets replicaCount replicas resources nodeSelector tolerations affinity service
		serviceAccount ingress env nameOverride fullnameOverride podAnnotations podLabels podSecurityContext securityContext autoscaling`)
	// unusedWords mark a values file that is not installed as it is.
	unusedWords = wordSet("example examples sample samples template templates schema secret secrets lint ci tests")
	// layerWords mark a values file that lies under the others in its folder.
	layerWords = wordSet("common shared base default defaults global all")
)

// MayBeInstalled reports whether a values file's path leaves open that it is used as it is.
func MayBeInstalled(name string) bool {
	return !slices.ContainsFunc(partsOf(name), func(part string) bool { return hasWord(part, unusedWords) })
}

// GuessReleases joins values files to charts, for repositories that do so in a script. A file goes to the one chart whose
// keys it fits. A file such as common.yaml is no release itself if there are others for that chart in or below its folder.
func GuessReleases(files []ValuesFile, charts []Chart) []Release {
	byChart, index := map[string][]string{}, indexCharts(charts)
	for _, file := range files {
		if chart := file.fittingChart(index); chart != nil && !chart.Released {
			byChart[chart.Path] = append(byChart[chart.Path], file.Path)
		}
	}
	var releases []Release
	for _, chart := range charts {
		names := byChart[chart.Path]
		layers := layersUnder(names)
		isUnder := map[string]bool{}
		for _, layer := range slices.Concat(layers...) {
			isUnder[layer] = true
		}
		for i, name := range names {
			if !isUnder[name] {
				releases = append(releases, Release{Chart: chart.Path, Name: releaseName(name), Files: append(layers[i], name)})
			}
		}
	}
	return releases
}

// layersUnder gives, for each file, those of the others whose values come before its own, outermost first.
func layersUnder(names []string) [][]string {
	// A folder such as "." or ".." holds names that do not start with it, so its layers are tried for every file.
	var aboveAll []int
	byFolder := map[string][]int{}
	for i, name := range names {
		switch dir := path.Dir(name); {
		case !isLayer(name):
		case len(partsOf(dir)) == 0:
			aboveAll = append(aboveAll, i)
		default:
			byFolder[dir] = append(byFolder[dir], i)
		}
	}
	layers := make([][]string, len(names))
	for i, name := range names {
		near := slices.Clone(aboveAll)
		for dir := range outwards(name) {
			near = append(near, byFolder[dir]...)
		}
		slices.SortFunc(near, func(a, b int) int {
			return cmp.Or(cmp.Compare(strings.Count(names[a], "/"), strings.Count(names[b], "/")), cmp.Compare(a, b))
		})
		for _, j := range near {
			if underlies(names[j], name) {
				layers[i] = append(layers[i], names[j])
			}
		}
	}
	return layers
}

func isLayer(name string) bool { return stem(name) == "values" || hasWord(stem(name), layerWords) }

// underlies reports whether a layer's values come before another file's.
func underlies(layer, name string) bool {
	dir := path.Dir(layer)
	return vfs.Within(name, dir) && (!isLayer(name) || path.Dir(name) != dir)
}

// releaseName gives "" where the file's name says nothing, so that the chart's is used.
func releaseName(name string) string {
	if isLayer(name) {
		return ""
	}
	return strings.Join(slices.DeleteFunc(wordsOf(stem(name)), func(word string) bool { return word == "values" }), "-")
}

// chartIndex has the charts' positions by what ties a values file to them.
type chartIndex struct {
	charts                []Chart
	byKey, byPath, byName map[string][]int
	longestName           int
}

func indexCharts(charts []Chart) chartIndex {
	x := chartIndex{charts: charts, byKey: map[string][]int{}, byPath: map[string][]int{}, byName: map[string][]int{}}
	for i, chart := range charts {
		name := path.Base(chart.Path)
		x.byPath[chart.Path], x.byName[name] = append(x.byPath[chart.Path], i), append(x.byName[name], i)
		x.longestName = max(x.longestName, len(name))
		for key := range chart.Keys {
			x.byKey[key] = append(x.byKey[key], i)
		}
	}
	return x
}

// mayFit gives, in order, the charts that hold a file, that its path names, or that take one of its keys. A key that
// most charts have counts only if the path names no software.
func (x chartIndex) mayFit(f ValuesFile) []int {
	found, anyKeyTells := slices.Clone(x.byPath[path.Dir(f.Path)]), f.namesNoSoftware()
	for key := range f.Sizes {
		if anyKeyTells || !scaffoldKeys[key] {
			found = append(found, x.byKey[key]...)
		}
	}
	for start := range len(f.Path) {
		for end := start + 1; end <= min(len(f.Path), start+x.longestName); end++ {
			found = append(found, x.byName[f.Path[start:end]]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// fittingChart gives the chart that takes more of a file's settings than any other, if it takes most of them and at least
// half of the top-level keys. The rest may be the very mistake to find.
func (f ValuesFile) fittingChart(index chartIndex) *Chart {
	total := 0
	for _, size := range f.Sizes {
		total += size
	}
	var best *Chart
	bestSize, dir := 0, path.Dir(f.Path)
	onlyStages := f.namesNoSoftware()
	for _, i := range index.mayFit(f) {
		chart := &index.charts[i]
		size, keys, telling := 0, 0, false
		for key, below := range f.Sizes {
			if chart.Keys[key] {
				size, keys, telling = size+below, keys+1, telling || !scaffoldKeys[key]
			}
		}
		switch {
		case dir == chart.Path && keys > 0:
			return chart
		case !telling && !onlyStages && !strings.Contains(f.Path, path.Base(chart.Path)), 2*keys < len(f.Sizes), 3*size < 2*total:
		case size > bestSize:
			best, bestSize = chart, size
		case size == bestSize:
			best = nil
		}
	}
	return best
}

// namesNoSoftware reports whether a file's path is only environments and filler words, as envs/prod.yaml is.
func (f ValuesFile) namesNoSoftware() bool {
	return !slices.ContainsFunc(partsOf(f.Path), func(part string) bool {
		return slices.ContainsFunc(wordsOf(part), func(word string) bool { return !isStage(word) && !fillerWords[word] })
	})
}
