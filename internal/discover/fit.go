package discover

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/placelint/placelint/internal/lists"
)

// bestFits gives the candidates whose names the parts of a path fit best, and how well. A folder counts for more than a
// file: clusters/north/staging.values.yaml is a release on north, even if there is a cluster named staging.
func (m *Map) bestFits(candidates *group, names []string) ([]*Cluster, int) {
	labels := m.labelsOf(names)
	parts := make([]pathPart, len(names))
	for i, name := range names {
		parts[i] = pathPart{name: name, label: labels[i], isFolder: folderOf(name) == name, isListed: i > 0 && names[i-1] == clustersFolder}
		if words := plainWordsOf(stem(name)); len(words) == 1 {
			parts[i].word = words[0]
		} else if len(labels[i]) == 1 {
			parts[i].word = labels[i][0]
		} else {
			parts[i].word = m.variants[name]
		}
	}
	parts = slices.DeleteFunc(parts, func(part pathPart) bool { return !m.index.affectsFit(part) })
	// A folder such as prod fits many clusters. The files below it share one comparison with those.
	var key string
	for _, part := range parts {
		key += part.name + "\x00" + part.word + "\x00" + strconv.FormatBool(part.isListed) + "\x00"
	}
	if candidates.fits == nil || candidates.namings != m.index.namings {
		candidates.fits, candidates.namings = map[string]bestFit{}, m.index.namings
	}
	fit, known := candidates.fits[key]
	if !known {
		fit.clusters, fit.score = m.compare(candidates, parts)
		candidates.fits[key] = fit
	}
	return fit.clusters, fit.score
}

type bestFit struct {
	clusters []*Cluster
	score    int
}

func (m *Map) compare(candidates *group, parts []pathPart) (best []*Cluster, bestScore int) {
	labels := lists.Map(parts, func(part pathPart) label { return part.label })
	for _, c := range m.index.mayFit(candidates, parts) {
		score, ownName := 0, false
		for _, part := range parts {
			likeness := part.likeness(c)
			ownName = ownName || likeness > exactLikeness && slices.Equal(part.label, m.labelOf(c.name))
			if part.isFolder {
				likeness *= 2
			}
			score += likeness
		}
		if score == 0 || score < bestScore || !ownName && otherStage(labels, c.labels) {
			continue
		}
		if score > bestScore {
			best, bestScore = nil, score
		}
		if score == bestScore {
			best = append(best, c)
		}
	}
	return best, bestScore
}

// pathPart is a folder's or a file's name, ready to be compared with many clusters.
type pathPart struct {
	name     string
	label    label
	word     string // the one that may name a cluster, if there is just one
	isFolder bool
	isListed bool // it lies directly in a folder named clusters
}

// isFillerName reports whether a part names a cluster though it has only filler words, as clusters/infra does.
func (p pathPart) isFillerName() bool { return p.isListed && len(p.label) == 0 }

func (p pathPart) likeness(c *Cluster) (likeness int) {
	if p.isFillerName() && p.name == c.name {
		return exactLikeness + 1
	}
	if slices.Contains(c.contrasts, p.word) {
		likeness = 1
	}
	for _, own := range c.labels {
		likeness = max(likeness, p.label.likeness(own))
	}
	return likeness
}

// findContrasts gives each cluster the words that alone set its name, or its folder, apart from another cluster's: "east"
// for acme-east beside acme-west. Folders are often named by just that word.
func (m *Map) findContrasts() {
	type blank struct{ before, after string }
	type filling struct {
		*Cluster
		word string
	}
	m.index.namings++
	fillings := map[blank][]filling{}
	for _, c := range m.Clusters {
		for _, name := range []string{c.name, strings.ReplaceAll(c.homes[0], "/", " ")} {
			words := plainWordsOf(name)
			for i, word := range words {
				at := blank{strings.Join(words[:i], " "), strings.Join(words[i+1:], " ")}
				if isSettled(name) && (contrastWords[word] || name == c.name && !fillerWords[word]) {
					fillings[at] = append(fillings[at], filling{c, word})
				}
			}
		}
	}
	for _, all := range fillings {
		if slices.ContainsFunc(all, func(f filling) bool { return f.word != all[0].word }) {
			for _, f := range all {
				f.contrasts = append(f.contrasts, f.word)
				listUnder(m.index.byContrast, f.word, f.Cluster)
			}
		}
	}
}

// findVariants notes the names of workloads' files and folders that differ only in a cluster's word, as blog-east.yaml and
// blog-west.yaml do. One such name alone shows nothing: core-dns is not for the cluster core.
func (m *Map) findVariants() {
	isContrast := map[string]bool{}
	for _, c := range m.Clusters {
		for _, word := range c.contrasts {
			isContrast[word] = true
		}
	}
	if len(isContrast) == 0 {
		return
	}
	forms := map[string]map[string]string{} // by the other words, then by name
	for _, s := range m.in.Workloads {
		for _, name := range slices.Concat(partsOf(s.Path), partsOf(cmp.Or(s.Routes...).Root)) {
			words := m.labelOf(name)
			rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isContrast[word] })
			if len(rest) == 0 || len(rest) != len(words)-1 {
				continue
			}
			if forms[rest.key()] == nil {
				forms[rest.key()] = map[string]string{}
			}
			forms[rest.key()][name] = words[slices.IndexFunc(words, func(word string) bool { return isContrast[word] })]
		}
	}
	m.variants = map[string]string{}
	for _, names := range forms {
		if words := slices.Sorted(maps.Values(names)); words[0] != words[len(words)-1] {
			maps.Copy(m.variants, names)
		}
	}
}
