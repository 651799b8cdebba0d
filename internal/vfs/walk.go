package vfs

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/placelint/placelint/internal/model"
)

// WalkOptions narrow a walk.
type WalkOptions struct {
	// Exclude are globs over names. One that matches a folder excludes all below
	// it, and one without a slash matches at any depth ("./x" only at the top).
	Exclude []string
	// RootOf gives the root of the repository above a name, up to which
	// .gitignore files count. Nil means ".".
	RootOf func(name string) string
	// Tracked reports whether git tracks a file, or any file in a folder. As for git, no .gitignore hides those.
	// Nil means that nothing is tracked.
	Tracked func(name string) bool
}

// Walk finds what there is to read under names and doublestar globs. A name
// that exists is never read as a glob. The error is a *PathError, or the context's.
func Walk(ctx context.Context, files FS, patterns []string, options WalkOptions) (Found, model.Remarks, error) {
	w := walker{
		ctx: ctx, files: files, workDir: workDirOf(files), rootOf: options.RootOf, tracked: options.Tracked,
		found: Found{Named: map[string]bool{}}, seen: map[string]bool{}, ahead: map[string]listing{},
	}
	if w.rootOf == nil {
		w.rootOf = func(string) string { return "." }
	}
	for _, glob := range options.Exclude {
		w.exclusions = append(w.exclusions, newExclusion(glob, w.workDir))
	}
	for _, pattern := range patterns {
		if err := w.start(pattern); err != nil && ctx.Err() == nil {
			return Found{}, model.Remarks{}, err
		}
	}
	w.followLinks()
	if err := ctx.Err(); err != nil {
		return Found{}, model.Remarks{}, err
	}
	for _, names := range []*[]string{&w.found.Files, &w.found.Charts, &w.found.Kustomizations, &w.found.Helmfiles, &w.found.Terraform, &w.found.Sources} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}
	slices.SortStableFunc(w.remarks.Skipped, func(a, b model.Skipped) int { return strings.Compare(a.File, b.File) })
	w.remarks.Skipped = slices.Compact(w.remarks.Skipped)
	return w.found, w.remarks, nil
}

type walker struct {
	ctx        context.Context
	files      FS
	workDir    workDir
	rootOf     func(string) string
	tracked    func(string) bool
	exclusions []exclusion

	found   Found
	remarks model.Remarks
	seen    map[string]bool    // real paths
	ahead   map[string]listing // by name
	links   []link
	ignored int // how many entries a .gitignore hid
	taken   int // how many files the walk wanted, including those that it had already taken
}

// entryName identifies a file or folder in the three ways that a walk needs.
type entryName struct {
	name string // as reports show it
	path string // absolute
	real string // absolute, without symbolic links
}

func (w *walker) child(dir entryName, base string) entryName {
	child := entryName{path: join(dir.path, base)}
	if child.real = child.path; dir.real != dir.path {
		child.real = join(dir.real, base)
	}
	switch name, isBelow := below(child.path, string(w.workDir)); {
	case isBelow:
		child.name = name
	case strings.HasSuffix(dir.name, ".."):
		child.name = w.workDir.name(child.path) // the way back to the working directory
	default:
		child.name = join(dir.name, base)
	}
	return child
}

func (w *walker) nameOf(name string, info fs.FileInfo) entryName {
	p := entryName{name: name, path: w.workDir.path(name)}
	var known bool
	if p.real, known = RealPath(info); !known {
		p.real = p.path
	}
	return p
}

// start walks what one pattern names.
func (w *walker) start(pattern string) error {
	name := w.workDir.name(w.workDir.path(pattern))
	info, err := w.files.Stat(name)
	if err == nil {
		w.startAtName(w.nameOf(name, info), info)
		return nil
	}
	dir, rest := splitExisting(w.files, name)
	if info, dirErr := w.files.Stat(dir); dirErr == nil && isGlob(rest) && doublestar.ValidatePattern(rest) {
		p := w.nameOf(dir, info)
		g := &glob{dir: p.path, pattern: rest}
		if w.startsExcluded(p) {
			return nil
		}
		if w.startAtFolder(p, g); !g.matched {
			w.followLinks()
		}
		if g.matched {
			return nil
		}
	}
	return notFound(w.files, pattern, name, err)
}

func (w *walker) startAtName(p entryName, info fs.FileInfo) {
	if w.startsExcluded(p) {
		return
	}
	w.found.Named[p.name] = true
	if info.IsDir() {
		w.startAtFolder(p, nil)
		return
	}
	role := roleOf(p.name)
	switch chart := w.chartOfTemplates(path.Dir(p.name)); {
	case !info.Mode().IsRegular():
		w.remarks.Skip(p.name, ErrNotRegular.Error())
	case chart != "":
		w.found.Named[chart] = true
		w.takeChart(chart)
	case path.Base(p.name) == "values.yaml" && IsFile(w.files, join(path.Dir(p.name), "Chart.yaml")):
		w.found.Named[path.Dir(p.name)] = true
		w.takeChart(path.Dir(p.name))
	case role == chartFile, role == terraformFile:
		w.found.Named[path.Dir(p.name)] = true
		w.take(p, role)
	case strings.EqualFold(path.Ext(p.name), ".tgz"):
		w.take(p, chartPackage)
	case role == unrelated:
		w.take(p, documentFile)
	default:
		w.take(p, role)
	}
}

func (w *walker) startAtFolder(p entryName, g *glob) {
	chart := w.chartOfTemplates(p.name)
	if chart != "" && g == nil {
		w.found.Named[chart] = true
		w.takeChart(chart)
		return
	}
	ignored, taken := w.ignored, w.taken
	w.folder(p, inherited{glob: g, chart: chart, ignores: w.ignoresAbove(p)})
	// If everything in a named folder is ignored, as rendered output often is by "out/*", the user still means it.
	if w.ignored > ignored && w.taken == taken {
		w.folder(p, inherited{glob: g, chart: chart, ignoreNothing: true})
	}
}

// startsExcluded reports, and records, that an exclusion covers a path that was named.
func (w *walker) startsExcluded(p entryName) bool {
	for name := p.name; name != "." && name != path.Dir(name) && path.Base(name) != ".."; name = path.Dir(name) {
		if w.excluded(entryName{name: name, path: w.workDir.path(name)}) {
			w.remarks.Skip(p.name, "it is excluded")
			return true
		}
	}
	return false
}

func (w *walker) excluded(p entryName) bool {
	return slices.ContainsFunc(w.exclusions, func(e exclusion) bool { return e.matches(p) })
}

// chartOfTemplates gives the chart in whose templates/ a folder lies, or "".
func (w *walker) chartOfTemplates(dir string) string {
	for dir := w.workDir.path(dir); dir != path.Dir(dir); dir = path.Dir(dir) {
		if path.Base(dir) == "templates" {
			if chart := w.workDir.name(path.Dir(dir)); IsFile(w.files, join(chart, "Chart.yaml")) {
				return chart
			}
		}
	}
	return ""
}

// ignoresAbove gives the rules of the .gitignore files above a folder at which a walk starts. Rules that ignore the
// folder itself are dropped: the user asked for it by name.
func (w *walker) ignoresAbove(p entryName) ignoreRules {
	dir := w.workDir.path(w.rootOf(p.name))
	rest, ok := below(p.path, dir)
	if !ok {
		return nil
	}
	var rules ignoreRules
	for base := range strings.SplitSeq(rest, "/") {
		rules = w.readIgnores(rules, entryName{name: w.workDir.name(dir), path: dir})
		if dir = join(dir, base); rules.ignore(dir, true) {
			rules = nil
		}
	}
	return rules
}

func (w *walker) readIgnores(rules ignoreRules, dir entryName) ignoreRules {
	text, _ := ReadText(w.files, join(dir.name, ".gitignore")) // like git, go on without one that cannot be read
	return rules.with(dir.path, text)
}
