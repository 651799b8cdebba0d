package helm

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// loadedChart is a chart as it lies on disk. Releases share it, so it never changes, but that its
// templates are compiled at the first render.
type loadedChart struct {
	id int64 // differs each time that it is loaded
	// path is its folder. The files of an archive are named as if it were one.
	path     string
	packed   bool
	helm     *chart.Chart // without values and subcharts
	values   *source.Node
	data     map[string]any
	origins  origins
	vendored []*loadedChart // those under charts/
	sealed   []model.Skipped
	// dependencies are the entries that helm has without their places, and lock is Chart.lock or requirements.lock.
	dependencies []*source.Node
	lock         *source.Node

	compiled  sync.Once
	templates []*tracedTemplate // one for each of helm.Templates
	invalid   error
}

var lastChartID atomic.Int64

func (s *loadedChart) isLibrary() bool { return s.helm.Metadata.Type == "library" }

// file gives the location of one of the chart's files.
func (s *loadedChart) file(name string) model.Location {
	return model.Location{File: path.Join(s.path, name), Line: 1, Column: 1}
}

// readChart loads the chart in a folder or an archive.
func readChart(files vfs.FS, name string) (*loadedChart, error) {
	reader := &chartReader{files: files, root: name}
	contents, err := reader.read()
	if err != nil {
		return nil, err
	}
	return reader.assemble(name, contents, !vfs.IsDir(files, name))
}

// textFiles are those that Helm parses itself, and so must be given as UTF-8.
var textFiles = []string{"Chart.yaml", "requirements.yaml"}

// assemble makes a chart of its files. Values and subcharts are kept from Helm's loader, which would lose their places.
func (r *chartReader) assemble(dir string, files []*archive.BufferedFile, packed bool) (*loadedChart, error) {
	if strings.Count(strings.TrimPrefix(dir, r.root), "/charts/") > maxChartDepth {
		return nil, model.Errorf(model.Location{File: r.root}, "subcharts are nested more than %d deep", maxChartDepth)
	}
	s := &loadedChart{id: lastChartID.Add(1), path: dir, packed: packed, origins: origins{}}
	var own []*archive.BufferedFile
	var err error
	below := map[string][]*archive.BufferedFile{}
	for _, file := range files {
		sealed := vfs.Sealed(file.Data)
		switch rest, vendored := strings.CutPrefix(file.Name, "charts/"); {
		case vendored:
			subchart, inner, _ := strings.Cut(rest, "/")
			below[subchart] = append(below[subchart], &archive.BufferedFile{Name: inner, Data: file.Data})
		case sealed != nil && strings.HasPrefix(file.Name, "templates/"): // it stays, as others may include it for a checksum
			own = append(own, &archive.BufferedFile{Name: file.Name})
			s.sealed = append(s.sealed, model.Skipped{File: path.Join(dir, file.Name), Reason: sealed.Error()})
		case sealed != nil && (file.Name == "values.yaml" || slices.Contains(textFiles, file.Name)):
			err = model.Errorf(s.file(file.Name), "%s", sealed)
		case file.Name == "values.yaml":
			s.values, err = parseValues(path.Join(dir, file.Name), vfs.Decode(file.Data))
		case slices.Contains(textFiles, file.Name):
			text := vfs.Decode(file.Data)
			var roots []*source.Node
			roots, err = source.Parse(path.Join(dir, file.Name), text, 1)
			s.dependencies = append(s.dependencies, source.First(roots...).Get("dependencies").Items()...)
			own = append(own, &archive.BufferedFile{Name: file.Name, Data: []byte(text)})
		case file.Name == "Chart.lock" || file.Name == "requirements.lock":
			s.lock, _ = parseValues(path.Join(dir, file.Name), vfs.Decode(file.Data)) // Helm renders without it
		default:
			own = append(own, file)
		}
		if err != nil {
			return nil, err
		}
	}
	if s.helm, err = loader.LoadFiles(own); err != nil {
		return nil, &model.Error{At: s.file("Chart.yaml"), Cause: err.Error()}
	}
	s.data = s.origins.fields(s.values, nil)
	return s, r.assembleSubcharts(s, below)
}

func (r *chartReader) assembleSubcharts(s *loadedChart, below map[string][]*archive.BufferedFile) (err error) {
	for _, name := range slices.Sorted(maps.Keys(below)) {
		files, dir := below[name], path.Join(s.path, "charts", name)
		packed := files[0].Name == "" && path.Ext(name) == ".tgz"
		if strings.IndexAny(name, "_.") == 0 || files[0].Name == "" && !packed {
			continue
		}
		if packed {
			if files, err = r.unpack(dir, files[0].Data); err != nil {
				return err
			}
		}
		subchart, err := r.assemble(dir, files, packed || s.packed)
		if err != nil {
			return err
		}
		s.vendored = append(s.vendored, subchart)
	}
	return nil
}
