package helm

import (
	"maps"
	"reflect"
	"text/template"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/placelint/placelint/internal/render/sandbox"
)

// functions gives the trace's own functions, and those that replace Helm's.
func (t *trace) functions() template.FuncMap {
	functions := template.FuncMap{
		"_file": t.file, "_text": t.text, "_begin": t.begin, "_pass": t.pass, "_print": t.print,
		"_step": t.step, "_field": t.field, "_whole": t.whole, "_tpl": t.tpl, "_name": t.name, "_unknown": t.unknownText,

		"dict": dict, "deepCopy": deepCopy, "mustDeepCopy": deepCopy, "fail": t.fail, "required": t.required,
	}
	maps.Copy(functions, t.budget.Replacements())
	return functions
}

// dict is sprig's, but for a key that is the whole context. Charts pass that by a slip, and sprig would print all its files.
func dict(pairs ...any) map[string]any {
	for i := 0; i < len(pairs); i += 2 {
		if sandbox.AsMap(pairs[i])["Capabilities"] != nil {
			pairs[i] = "map[...]"
		}
	}
	return sandbox.Sprig("dict").(func(...any) map[string]any)(pairs...)
}

// deepCopy is sprig's, but shares the bytes of a chart's files, which no template can change. Charts often copy their whole
// context, and sprig would go through those bytes one by one.
func deepCopy(value any) any {
	switch value := value.(type) {
	case common.Values:
		return common.Values(copyMapping(value))
	case map[string]any:
		return copyMapping(value)
	}
	if files := reflect.ValueOf(value); files.IsValid() && files.CanConvert(reflect.TypeFor[map[string][]byte]()) {
		plain := files.Convert(reflect.TypeFor[map[string][]byte]()).Interface().(map[string][]byte) // Helm's type has no public name
		return reflect.ValueOf(maps.Clone(plain)).Convert(files.Type()).Interface()
	}
	return sandbox.Sprig("deepCopy").(func(any) any)(value)
}

func copyMapping(mapping map[string]any) map[string]any {
	copied := maps.Clone(mapping)
	for key, value := range copied {
		if value != nil {
			copied[key] = deepCopy(value)
		}
	}
	return copied
}
