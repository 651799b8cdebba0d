// Package helmfile reads helmfiles as helmfile v1 does (helmfile/helmfile, pkg/app and pkg/state): it gives the
// releases of each environment, with their templates evaluated. It runs no program and reads no environment variable.
package helmfile

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/gotemplate"
	"github.com/placelint/placelint/internal/render/sandbox"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// Default is the environment that helmfile takes if none is named.
const Default = "default"

// MayBe reports whether a text is worth parsing for Is.
func MayBe(text string) bool {
	return (strings.HasPrefix(text, "releases:") || strings.Contains(text, "\nreleases:")) && strings.Contains(text, "chart:")
}

// Is reports whether a document lists releases as a helmfile does.
func Is(d source.Document) bool {
	return d.Kind == "" && slices.ContainsFunc(d.Root.Get("releases").Items(), func(entry *source.Node) bool {
		return entry.Get("name").Text() != "" && entry.Get("chart").Text() != ""
	})
}

// Loader reads helmfiles. It is for one goroutine.
type Loader struct {
	Files vfs.FS
	// Glob gives what a name or a pattern stands for among the Files.
	Glob func(pattern string) []string
	// Used are the files that it read: helmfiles, bases and values.
	Used []string
	// Partial is set if some releases may be missing.
	Partial bool
	model.Remarks

	plainParts map[model.Location]*source.Node
	budget     *gotemplate.Budget // of the environment being read
	loaded     int                // the helmfiles read for it
	inherits   int                // the templates taken in by the release being read
}

// Environments gives the names of a helmfile's environments. Beside others, a default one counts only if it has values:
// without any it is usually there to stop a run that names none.
func (l *Loader) Environments(file string) []string {
	trial := &Loader{Files: l.Files, Glob: l.Glob, budget: gotemplate.NewBudget()} // its remarks would be about the wrong environment
	settings := trial.load(file, &state{environment: Default})
	var names []string
	for _, environment := range settings.Get("environments").Fields() {
		idle := environment.Key == Default && environment.Get("values").Empty() && settings.Get("values").Empty()
		if !idle && !source.HasPlaceholder(environment.Key) {
			names = append(names, environment.Key)
		}
	}
	if len(names) == 0 {
		return []string{Default}
	}
	return names
}

// Releases gives the releases that a helmfile and those nested in it install in one environment.
func (l *Loader) Releases(file, environment string) []*Release {
	l.budget, l.loaded = gotemplate.NewBudget(), 0
	return l.releases(file, &state{environment: environment}, nil)
}

// maxHelmfiles bounds the nested helmfiles of one environment, which could double at each level.
const maxHelmfiles = 10_000

// releases reads a helmfile into a state, which holds what its parent hands down. The parents are its ancestors.
func (l *Loader) releases(file string, s *state, parents []string) []*Release {
	if l.loaded++; l.loaded > maxHelmfiles {
		l.fail(parents[0], &sandbox.LimitError{Err: fmt.Errorf("it takes in more than %d helmfiles", maxHelmfiles)})
		return nil
	} else if slices.Contains(parents, file) {
		l.fail(file, errors.New("it includes itself"))
		return nil
	}
	used := len(l.Used)
	s.settings = overlay(s.settings, l.load(file, s))
	if declared := s.settings.Get("environments"); !declared.Empty() && s.environment != Default && declared.Get(s.environment) == nil {
		l.Used = l.Used[:used] // helmfile passes over it, so it is left to be read by itself
		return nil
	}
	var all []*Release
	for _, entry := range s.settings.Get("helmfiles").Items() {
		written := source.First(entry.Get("path"), entry)
		names := l.glob(s.dir, written)
		if len(names) == 0 && !isOptional(written, s.settings) {
			l.Partial = true
			l.Skip(file, "the helmfile on line "+lineOf(written)+" is not in this checkout")
		}
		for _, name := range names {
			nested := l.releases(name, l.handDown(s, entry), append(slices.Clip(parents), file))
			all = append(all, selected(nested, entry.Get("selectors").Texts())...)
		}
	}
	for _, entry := range s.settings.Get("releases").Items() {
		if release := l.release(s, entry); release != nil {
			all = append(all, release)
		}
	}
	return all
}

// handDown gives the state with which a nested helmfile starts.
func (l *Loader) handDown(parent *state, entry *source.Node) *state {
	s := &state{environment: parent.environment, settings: source.Mapping("")}
	s.overrides = merge(parent.overrides, l.layers(parent, nil, entry.Get("values"), parent.settings))
	for _, key := range entry.Get("inherits").Texts() {
		if key == "environments" {
			s.defaults, s.values = parent.defaults, parent.values
		} else if field := parent.settings.Get(key); field != nil {
			s.settings = s.settings.With(field)
		}
	}
	return s
}

// fail records that a file could not be evaluated.
func (l *Loader) fail(file string, err error) {
	l.Partial = true
	if sandbox.IsLimit(err) {
		l.Unreadable(file, err)
	} else {
		l.Skip(file, "it cannot be read: "+model.Describe(err))
	}
}

// glob gives the files that a path or a pattern stands for.
func (l *Loader) glob(dir string, written *source.Node) []string {
	if written.Text() == "" || isElsewhere(written) {
		return nil
	}
	names := l.Glob(path.Join(dir, written.Text()))
	return slices.DeleteFunc(names, func(name string) bool { return !vfs.IsFile(l.Files, name) })
}

// isElsewhere reports whether a path cannot be looked for in the checkout.
func isElsewhere(written *source.Node) bool {
	return written.Unsettled() || strings.Contains(written.Text(), "://") || path.IsAbs(written.Text())
}

// isOptional reports whether helmfile would go on without a file that the checkout lacks. The first of the settings
// that has a missingFileHandler decides.
func isOptional(written *source.Node, settings ...*source.Node) bool {
	for _, setting := range settings {
		if handler := setting.Get("missingFileHandler").Text(); handler != "" {
			return handler != "Error" && !isElsewhere(written)
		}
	}
	return false
}
