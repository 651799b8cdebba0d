package policy

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/placelint/placelint/internal/facts"
	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/rules"
)

// skippedStages of the compiler only look for mistakes, or rewrite what our rules do not use. Skipping them
// saves about a fifth of a small run's CPU time. A test shows that the compiled rules are the same with them.
var skippedStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckRecursion,
	ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
	ast.StageRewritePrintCalls, ast.StageRewriteTemplateStrings, ast.StageRewriteRegoMetadataCalls, ast.StageRewriteWithValues,
	ast.StageRewriteTestRulesForTracing, ast.StageCheckSafetyRuleBodies, ast.StageSetGraph, ast.StageBuildComprehensionIndices,
	ast.StageParseMetadataBlocks, ast.StageSetAnnotationSet,
}

// basicRules are compiled at the start: those about pools, and those that can fire on any workload. Each further rule needs
// a rarer fact, such as a DaemonSet or a near miss. They take as long again to compile, so they wait for the first workload
// that has one.
var basicRules = []string{"ignores-cordon", "leak", "locked-out", "not-pinned", "unfenced-pool", "unused-pool"}

// builtInRules are our own rules, in two sets.
type builtInRules struct {
	all     []*rule // as their METADATA describes them
	basic   *ruleSet
	further func() (*ruleSet, error)
}

var compiledBuiltIn = sync.OnceValues(func() (*builtInRules, error) {
	basic, err := compileBuiltIn(quickCompiler(), basicRules)
	if err != nil {
		return nil, err
	}
	further, err := furtherRules()
	return &builtInRules{all: slices.Concat(basic.rules, further), basic: basic, further: sync.OnceValues(func() (*ruleSet, error) {
		return compileBuiltIn(quickCompiler(), lists.Map(further, func(r *rule) string { return r.ID }))
	})}, err
})

func quickCompiler() *ast.Compiler { return ast.NewCompiler().WithSkipStages(skippedStages...) }

// furtherRules describes the rules that are not basic. It reads each only as far as its package line.
func furtherRules() ([]*rule, error) {
	var set ruleSet
	for _, file := range withoutTests(embedded("*.rego")) {
		if file.Name == rules.Library || slices.Contains(basicRules, strings.TrimSuffix(file.Name, ".rego")) {
			continue
		}
		metadata, rest, _ := strings.Cut(file.Text, "\npackage ")
		name, _, _ := strings.Cut(rest, "\n")
		heading, err := parseFile(File{Name: file.Name, Text: metadata + "\npackage " + name})
		if err != nil {
			return nil, err
		}
		if err := set.describe(heading); err != nil {
			return nil, err
		}
	}
	return set.rules, nil
}

// compileBuiltIn compiles some rules, with the library and the rules that they import. It prepares one query for those about
// workloads, and one for those about pools.
func compileBuiltIn(compiler *ast.Compiler, ids []string) (*ruleSet, error) {
	files := embedded(rules.Library)
	for _, id := range ids {
		files = append(files, embedded(id+".rego")...)
	}
	modules := map[string]*ast.Module{}
	for i := 0; i < len(files); i++ {
		module, err := parseFile(files[i])
		if err != nil {
			return nil, err
		}
		modules[files[i].Name] = module
		for _, name := range importedRules(module) {
			if !slices.ContainsFunc(files, func(f File) bool { return f.Name == name }) {
				files = append(files, embedded(name)...)
			}
		}
	}
	compiler, set, err := compile(compiler, files, modules)
	if err != nil {
		return nil, err
	}
	set.rules = slices.DeleteFunc(set.rules, func(r *rule) bool { return !slices.Contains(ids, r.ID) })
	for _, subject := range []ruleSubject{aboutWorkload, aboutPool} {
		asked := slices.DeleteFunc(slices.Clone(set.rules), func(r *rule) bool { return r.subject != subject })
		if len(asked) == 0 {
			continue
		}
		q, err := newQuery(context.Background(), compiler, asked)
		if err != nil {
			return nil, err
		}
		set.queries = append(set.queries, q)
	}
	return set, nil
}

// importedRules gives the files of the rules that a module imports.
func importedRules(module *ast.Module) (names []string) {
	for _, imported := range module.Imports {
		if path, _ := imported.Path.Value.(ast.Ref); path.HasPrefix(rulesPackage) {
			names = append(names, string(path[len(rulesPackage)].Value.(ast.String))+".rego")
		}
	}
	return names
}

// judgeWorkload runs the rules that may fire on a workload. The input must be complete, and not a sketch.
func (b *builtInRules) judgeWorkload(ctx context.Context, in *facts.Input, terms terms) ([]rawFinding, error) {
	term := terms.of(in)
	found, err := b.basic.evaluate(ctx, aboutWorkload, term)
	if err != nil || !mayMeetFurtherRule(in) {
		return found, err
	}
	further, err := b.further()
	if err != nil {
		return nil, err
	}
	more, err := further.evaluate(ctx, aboutWorkload, term)
	return append(found, more...), err
}
