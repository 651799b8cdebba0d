package terraform

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// Nothing in a configuration says which -var-file it is run with. This file infers that from where the variable files
// lie, what they are called, and which variables they set.

// searchDepth is how many folders up and down from a root its variable files may lie.
const searchDepth = 3

var (
	// varFolder matches the folders beside or above a root that may hold its variable files.
	varFolder = lazy.Regexp(`(?i)(^|[-_])(envs?|environments?|(tf)?vars|variables|configs?|params|parameters|stages|workspaces|deployments|clusters|projects)$`)
	// notApplied matches the names of files and folders that describe no environment.
	notApplied = lazy.Regexp(`(?i)^\.|(^|[-_.])(examples?|samples?|templates?|tpl|dist|tests|fixtures?|testdata|backends?|secrets?|node_modules)($|[-_.])`)
	// sharedName matches the files that apply to every environment.
	sharedName = lazy.Regexp(`(?i)^_?(all|base|common|defaults|globals?|shared)([-_.]|$)`)
	// genericName matches the files whose name does not tell their environment. That of their folder does.
	genericName = lazy.Regexp(`(?i)^(terraform|tofu|main|vars|variables|values|inputs|config|env|environment|)$`)
)

// candidate is a variable file that may belong to a root.
type candidate struct {
	name string
	keys []string // the variables that it sets
	err  error
}

func (c candidate) stem() string {
	stem := strings.TrimSuffix(strings.TrimSuffix(path.Base(c.name), ".json"), ".tfvars")
	return strings.TrimSuffix(stem, ".auto")
}

func isVarFile(name string) bool { return path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars" }

// varFileEnvironments gives the environments that variable files make of a root, or nothing if it has no such files.
func (l *loader) varFileEnvironments(dir string) []environment {
	root := l.load(dir)
	var shared []string
	var own []candidate
	for _, c := range l.varFilesOf(root) {
		if sharedName().MatchString(c.stem()) {
			shared = append(shared, c.name)
		} else {
			own = append(own, c)
		}
	}
	groups := groupVarFiles(root, own)
	if len(groups) == 0 && len(shared) > 0 {
		return []environment{{dir: dir, varFiles: shared}}
	}
	stems, taken := map[string]bool{}, map[string]bool{}
	for _, group := range groups {
		stems[group[0].stem()] = true
	}
	var all []environment
	for _, group := range groups {
		e := environment{dir: dir, name: environmentName(dir, group, len(stems) < len(groups))}
		if taken[e.name] {
			e.name = group[0].name
		}
		taken[e.name] = true
		for _, name := range shared {
			// A shared file inside one environment's folder is not shared with the others.
			if vfs.Within(group[0].name, path.Dir(name)) || !slices.ContainsFunc(own, func(c candidate) bool { return path.Dir(c.name) == path.Dir(name) }) {
				e.varFiles = append(e.varFiles, name)
			}
		}
		for _, c := range group {
			e.varFiles = append(e.varFiles, c.name)
		}
		all = append(all, e)
	}
	return all
}

// environmentName gives "prod" for envs/prod.tfvars and for envs/prod/terraform.tfvars. Where files in several folders
// have one name, the folder's name is added: "prod-eu" for envs/prod/eu.tfvars.
func environmentName(root string, group []candidate, namesRepeat bool) string {
	stem, dir := group[0].stem(), path.Dir(group[0].name)
	generic := len(group) > 1 || genericName().MatchString(stem) || stem == path.Base(root) && dir != root && !varFolder().MatchString(path.Base(dir))
	if path.Base(dir) == path.Base(root) && dir != root && generic { // envs/prod/ROOT/terraform.tfvars
		dir = path.Dir(dir)
	}
	switch folder := path.Base(dir); {
	case generic && (dir == root || varFolder().MatchString(folder)):
		return ""
	case generic:
		return folder
	case namesRepeat && dir != root:
		return folder + "-" + stem
	}
	return stem
}

// groupVarFiles gives the files of each environment. A file is an environment by itself, unless the files of its folder
// are parts of one: they set different variables, and either one of them sets a variable that has no default, or
// another folder has files of the same names.
func groupVarFiles(root *folder, files []candidate) (groups [][]candidate) {
	byFolder, stems := map[string][]candidate{}, map[string]int{}
	for _, c := range files {
		byFolder[path.Dir(c.name)] = append(byFolder[path.Dir(c.name)], c)
		stems[c.stem()]++
	}
	for _, dir := range slices.Sorted(maps.Keys(byFolder)) {
		set, disjoint, needed := map[string]bool{}, true, false
		for _, c := range byFolder[dir] {
			disjoint, needed = disjoint && c.err == nil, needed || stems[c.stem()] > 1
			for _, key := range c.keys {
				variable := root.blocks["var."+key]
				disjoint, set[key] = disjoint && !set[key], true
				needed = needed || variable != nil && variable.Body.Attributes["default"] == nil
			}
		}
		if disjoint && needed {
			groups = append(groups, byFolder[dir])
		} else {
			groups = slices.AppendSeq(groups, slices.Chunk(byFolder[dir], 1))
		}
	}
	return groups
}

// varFilesOf finds a root's variable files: those in and below its folder, or else those in folders such as ../envs.
// Where several roots share such a folder, a path that has the root's name wins.
func (l *loader) varFilesOf(root *folder) []candidate {
	inside := slices.DeleteFunc(l.varFilesBelow(root.dir, searchDepth), func(name string) bool { return slices.Contains(root.varFiles, name) })
	if found := l.fitting(root, inside); len(found) > 0 {
		return found
	}
	above := vfs.Ancestors(l.files, root.dir)
	for _, dir := range above[:min(len(above), searchDepth)] {
		around := l.surroundings(dir)
		if around.holdsConfiguration {
			break // the files here are that configuration's
		}
		sets := []varFileSet{l.varFileSet(dir, 0)}
		for _, child := range around.varFolders {
			if !vfs.Within(root.dir, child) {
				sets = append(sets, l.varFileSet(child, searchDepth-1))
			}
		}
		var names []string
		for _, set := range sets {
			names = append(names, set.byRootName[path.Base(root.dir)]...)
		}
		if len(names) == 0 {
			for _, set := range sets {
				names = append(names, set.names...)
			}
		}
		if found := l.fitting(root, names); len(found) > 0 {
			return found
		}
	}
	return nil
}

// surroundings is what a folder offers to the roots below it. It is cached, as they may be many.
type surroundings struct {
	holdsConfiguration bool
	varFolders         []string
}

// varFileSet is the variable files in and below a folder.
type varFileSet struct {
	names []string
	// byRootName has each file under its own name, and under those of the two folders above it.
	byRootName map[string][]string
}

type folderKey struct {
	settings
	dir   string
	depth int
}

func (l *loader) surroundings(dir string) surroundings {
	return workspace.Memo(l.ctx, l.files, folderKey{settings: l.settings, dir: dir}, func(files *workspace.Snapshot) (found surroundings) {
		l := l.loader(files)
		if l.holdsConfiguration(dir) {
			return surroundings{holdsConfiguration: true}
		}
		entries, _ := l.readDir(dir) // Ancestors has listed it
		for _, entry := range entries {
			if child := path.Join(dir, entry.Name()); entry.IsDir() && varFolder().MatchString(entry.Name()) && !l.holdsConfiguration(child) {
				found.varFolders = append(found.varFolders, child)
			}
		}
		return found
	})
}

func (l *loader) varFileSet(dir string, depth int) varFileSet {
	return workspace.Memo(l.ctx, l.files, folderKey{l.settings, dir, depth}, func(files *workspace.Snapshot) varFileSet {
		set := varFileSet{names: l.loader(files).varFilesBelow(dir, depth), byRootName: map[string][]string{}}
		for _, name := range set.names {
			roots := []string{path.Base(path.Dir(name)), path.Base(path.Dir(path.Dir(name))), candidate{name: name}.stem()}
			slices.Sort(roots)
			for _, root := range slices.Compact(roots) {
				set.byRootName[root] = append(set.byRootName[root], name)
			}
		}
		return set
	})
}

// varFilesBelow lists the variable files in a folder and below it. It does not enter another configuration's folder.
func (l *loader) varFilesBelow(dir string, depth int) (names []string) {
	entries, _ := l.readDir(dir) // the walk reports a folder that cannot be listed
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case !entry.IsDir() && !isVarFile(name), notApplied().MatchString(entry.Name()):
		case !entry.IsDir():
			names = append(names, name)
		case depth > 0 && !l.holdsConfiguration(name):
			names = append(names, l.varFilesBelow(name, depth-1)...)
		}
	}
	return names
}

// holdsConfiguration reports whether a folder is a configuration or a Terragrunt unit. A folder with only a backend.tf
// is neither: scripts copy that file into the root.
func (l *loader) holdsConfiguration(dir string) bool {
	files := l.list(dir)
	return files.isUnit || slices.ContainsFunc(files.configuration, func(name string) bool { return !strings.HasPrefix(path.Base(name), "backend") })
}

// fitting gives the files of which at least half the keys are variables of the root. A file that cannot be read counts
// if one that fits lies beside it, or if it is encrypted and inside the root.
func (l *loader) fitting(root *folder, names []string) []candidate {
	var all []candidate
	fits := map[string]bool{} // files, and their folders
	for _, name := range names {
		body, err := l.parse(name)
		c, declared := candidate{name: name, err: err}, 0
		if err == nil {
			c.keys = slices.Collect(maps.Keys(body.Attributes))
		}
		for _, key := range c.keys {
			if root.blocks["var."+key] != nil {
				declared++
			}
		}
		if declared > 0 && 2*declared >= len(c.keys) || vfs.IsSealed(err) && vfs.Within(name, root.dir) {
			fits[name], fits[path.Dir(name)] = true, true
		}
		all = append(all, c)
	}
	return slices.DeleteFunc(all, func(c candidate) bool { return !fits[c.name] && (len(c.keys) > 0 || !fits[path.Dir(c.name)]) })
}
