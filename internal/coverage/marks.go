package coverage

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// outcome is a site's state, with the reason and the remedy if it is not judged.
type outcome struct {
	state        model.SiteState
	reason, hint string
}

var judged = outcome{state: model.Judged}

// mark is a position that a reader used, and what came of it.
type mark struct {
	at   position
	form form // noForm fits a site of any form
	*outcome
}

// marks holds the marks of one meaning, by file. Call sort between the last add and the first search.
type marks map[string][]mark

func (m marks) add(at model.Location, f form, o *outcome) {
	if at.Line > 0 {
		m[at.File] = append(m[at.File], mark{positionOf(at), f, o})
	}
}

// addSettings marks every placement setting in a tree, and each string that holds one. It marks all of a setting's
// parts, because those of a merged or computed value come from different places.
func (m marks) addSettings(n *source.Node, o *outcome) {
	eachSetting(n, false, func(setting *source.Node, f form) {
		setting.Walk(func(part *source.Node) { m.add(part.At, f, o) })
	})
}

// eachSetting visits the settings in a tree. With onlyEnabled it leaves out the mappings that have `enabled: false`.
func eachSetting(n *source.Node, onlyEnabled bool, visit func(*source.Node, form)) {
	switch {
	case n == nil, onlyEnabled && n.Get("enabled").False():
	case formOf(n.Key) != noForm:
		visit(n, formOf(n.Key))
	case n.Is(source.String):
		if !Mentions(n.Value) && !strings.Contains(n.Value, "containers") { // most strings; Scan would take longer to find nothing
			return
		}
		for _, site := range Scan("", n.Value) {
			visit(n, site.form)
		}
	default:
		for _, child := range n.Children {
			eachSetting(child, onlyEnabled, visit)
		}
	}
}

func (m marks) sort() {
	for _, list := range m {
		slices.SortStableFunc(list, func(a, b mark) int { return a.at.compare(b.at) })
	}
}

func (m marks) within(file string, s span) []mark {
	list := m[file]
	from, _ := slices.BinarySearchFunc(list, s.from, func(k mark, p position) int { return k.at.compare(p) })
	count, _ := slices.BinarySearchFunc(list[from:], s.to, func(k mark, p position) int {
		if k.at.compare(p) <= 0 {
			return -1
		}
		return 1
	})
	return list[from : from+count]
}

// of gives the worst outcome among a site's marks, or nil if it has none. A reader that does not know positions inside
// a string marks the string's key, so those marks count too if they are of the site's form.
func (m marks) of(file string, site *Site) *outcome {
	if o := worst(m.within(file, site.extent), noForm); o != nil || site.holder == 0 {
		return o
	}
	return worst(m.within(file, lines(site.holder, site.holder)), site.form)
}

// atParent is like of, for the marks on the key of the mapping that holds the site.
func (m marks) atParent(file string, site *Site) *outcome {
	if site.parent == 0 {
		return nil
	}
	return worst(m.within(file, lines(site.parent, site.parent)), site.form)
}

// ofObject gives the outcome of the last mark before the site in its object, or else of the first one after it.
// In a List, that is the mark of the site's own item.
func (m marks) ofObject(file string, site *Site) *outcome {
	if before := m.within(file, span{site.object.extent.from, site.at}); len(before) > 0 {
		return before[len(before)-1].outcome
	}
	if all := m.within(file, site.object.extent); len(all) > 0 {
		return all[0].outcome
	}
	return nil
}

func worst(list []mark, f form) *outcome {
	var found *outcome
	for _, k := range list {
		if k.fits(f) && (found == nil || k.state < found.state) {
			found = k.outcome
		}
	}
	return found
}

// fits takes a selector and an affinity for the same, because charts and operators turn one into the other.
func (k mark) fits(f form) bool {
	selects := func(f form) bool { return f == nodeSelector || f == nodeAffinity }
	return f == noForm || k.form == noForm || k.form == f || selects(k.form) && selects(f)
}
