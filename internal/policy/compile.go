package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/spell"
	"github.com/placelint/placelint/rules"
)

// File is a Rego source file.
type File struct{ Name, Text string }

func (f File) isTest() bool { return strings.HasSuffix(f.Name, "_test.rego") }

const sandboxed = "rules cannot reach the network, the disk or the environment"

// forbidden are the built-in functions that rules cannot call, and why.
var forbidden = map[string]string{
	"http.send": sandboxed, "net.lookup_ip_addr": sandboxed, "opa.runtime": sandboxed,
	"json.match_schema": sandboxed, "json.verify_schema": sandboxed, // they follow $ref
	"bits.lsh": "one call can take all memory",
}

var capabilities = sync.OnceValue(func() *ast.Capabilities {
	c := ast.CapabilitiesForThisVersion()
	c.AllowNet = []string{}
	c.Builtins = slices.DeleteFunc(c.Builtins, func(b *ast.Builtin) bool { return forbidden[b.Name] != "" })
	return c
})

// embedded gives our Rego files that match a glob.
func embedded(pattern string) (files []File) {
	names, _ := fs.Glob(rules.Rego, pattern)
	for _, name := range names {
		text, _ := rules.Rego.ReadFile(name) // it was just listed, and is in memory
		files = append(files, File{Name: name, Text: string(text)})
	}
	return files
}

func withoutTests(files []File) []File { return slices.DeleteFunc(slices.Clone(files), File.isTest) }

func parse(files []File) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	for _, file := range files {
		module, err := parseFile(file)
		if err != nil {
			return nil, err
		}
		modules[file.Name] = module
	}
	return modules, nil
}

func parseFile(file File) (*ast.Module, error) {
	module, err := ast.ParseModuleWithOpts(file.Name, file.Text, ast.ParserOptions{ProcessAnnotation: true, Capabilities: capabilities()})
	return module, placed(err)
}

// compile compiles some files, whose modules are among those that were parsed.
func compile(compiler *ast.Compiler, files []File, parsed map[string]*ast.Module) (*ast.Compiler, *ruleSet, error) {
	set, modules := &ruleSet{}, map[string]*ast.Module{}
	for _, file := range files {
		modules[file.Name] = parsed[file.Name]
		if err := set.describe(modules[file.Name]); err != nil {
			return nil, nil, err
		}
	}
	for _, r := range set.rules {
		if r.findingsAt.IsZero() {
			return nil, nil, model.Errorf(r.at, "rule %q defines no findings; write `findings contains {\"message\": ...} if { ... }`", r.ID)
		}
	}
	if compiler.WithCapabilities(capabilities()).Compile(modules); compiler.Failed() {
		return nil, nil, placed(compiler.Errors)
	}
	return compiler, set, nil
}

var rulesPackage = ast.MustParseRef("data.placelint.rules")

// describe takes a rule's id from a module's package, and the rest from its METADATA. Other packages are libraries.
func (s *ruleSet) describe(module *ast.Module) error {
	path := module.Package.Path
	if !path.HasPrefix(rulesPackage) {
		return nil
	}
	at := locationOf(module.Package.Location)
	if len(path) != len(rulesPackage)+1 {
		return model.Errorf(at, "%s; a test belongs in a file named ..._test.rego", packageForm)
	}
	id := string(path[len(path)-1].Value.(ast.String))
	i := slices.IndexFunc(s.rules, func(r *rule) bool { return r.ID == id })
	if i < 0 {
		i, s.rules = len(s.rules), append(s.rules, &rule{Rule: model.Rule{ID: id, Severity: model.Warning, Title: id, Description: id}, subject: aboutWorkload, at: at})
	}
	r := s.rules[i]
	for _, definition := range module.Rules {
		if head := definition.Head; head.Ref()[0].String() == "findings" {
			if head.RuleKind() != ast.MultiValue || len(head.Ref()) > 1 {
				return model.Errorf(locationOf(head.Location), "findings must be a set; write `findings contains ... if`")
			}
			r.findingsAt = cmp.Or(r.findingsAt, locationOf(head.Location))
		}
	}
	for _, annotations := range module.Annotations {
		if annotations.Scope == "package" {
			return r.annotate(annotations)
		}
	}
	return nil
}

func (r *rule) annotate(annotations *ast.Annotations) error {
	r.Title = cmp.Or(annotations.Title, r.Title)
	r.Description = cmp.Or(strings.TrimSpace(annotations.Description), r.Title)
	if value, set := annotations.Custom["severity"]; set {
		text, _ := value.(string)
		if r.Severity = model.Severity(text); !r.Severity.AtLeast(model.Note) {
			return model.Errorf(locationOf(annotations.Location), "custom.severity is %v; use error, warning or note", value)
		}
	}
	if value, set := annotations.Custom["mended_by"]; set {
		fields, _ := value.([]any)
		r.mendedBy = lists.Map(fields, func(field any) string { return fmt.Sprint(field) })
		if len(fields) == 0 || slices.ContainsFunc(r.mendedBy, func(field string) bool { return field != byTolerations && field != bySelector }) {
			return model.Errorf(locationOf(annotations.Location), "custom.mended_by is %v; use a list of tolerations and selector", value)
		}
	}
	if value, set := annotations.Custom["subject"]; set {
		text, _ := value.(string)
		if r.subject = ruleSubject(text); r.subject != aboutWorkload && r.subject != aboutPool {
			return model.Errorf(locationOf(annotations.Location), "custom.subject is %v; use workload or pool", value)
		}
	}
	return nil
}

func locationOf(l *ast.Location) model.Location {
	if l == nil {
		return model.Location{}
	}
	return model.Location{File: l.File, Line: l.Row, Column: l.Col}
}

// placed turns the first of OPA's errors into a model.Error, which has a file and a line.
func placed(err error) error {
	if all, ok := errors.AsType[ast.Errors](err); ok && len(all) > 0 {
		err = all[0]
	}
	if e, ok := errors.AsType[*ast.Error](err); ok && e.Location != nil {
		return model.Errorf(locationOf(e.Location), "%s", explained(e))
	}
	if e, ok := errors.AsType[*topdown.Error](err); ok && e.Location != nil {
		return model.Errorf(locationOf(e.Location), "%s", e.Message)
	}
	return err
}

// explained words a compiler's error for one who writes a rule.
func explained(e *ast.Error) string {
	if name, found := strings.CutPrefix(e.Message, "undefined function "); found && forbidden[name] != "" {
		return name + " is not available: " + forbidden[name]
	}
	if e.Message == "var lib is unsafe" || strings.HasPrefix(e.Message, "undefined function lib.") {
		return e.Message + "; add `import data.placelint.lib`"
	}
	if detail, ok := e.Details.(*ast.RefErrInvalidDetail); ok && len(detail.OneOf) > 0 {
		if key, isName := detail.Ref[detail.Pos].Value.(ast.String); isName {
			names := lists.Map(detail.OneOf, func(v ast.Value) string { return strings.Trim(v.String(), `"`) })
			return fmt.Sprintf("there is no field %s here%s\nThe fields are %s.", key, spell.Hint(string(key), names), strings.Join(names, ", "))
		}
	}
	if _, isSyntax := e.Details.(*ast.ParserErrorDetail); e.Details != nil && !isSyntax {
		return e.Message + "\n" + strings.Join(e.Details.Lines(), "\n")
	}
	return e.Message
}
