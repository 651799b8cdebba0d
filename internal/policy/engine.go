// Package policy runs the Rego rules on facts, and gives their findings a severity and a fingerprint. No other package uses OPA.
package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
)

// Engine judges clusters, and keeps the results that they can share. It is safe for concurrent use.
type Engine struct {
	builtIn *builtInRules
	own     *ruleSet

	mutex  sync.Mutex
	judged []*judgements // oldest first
}

// Preload compiles the built-in rules ahead of NewEngine, which reports any error.
func Preload() { _, _ = compiledBuiltIn() }

// NewEngine compiles the built-in rules, and the user's own. Later engines reuse both, so a new one is cheap.
func NewEngine(ctx context.Context, own []File) (*Engine, error) {
	builtIn, err := compiledBuiltIn()
	if err != nil {
		return nil, err
	}
	e := &Engine{builtIn: builtIn, own: &ruleSet{}}
	if len(own) == 0 {
		return e, nil
	}
	if e.own, err = compiledOwn(ctx, own); err != nil {
		return nil, err
	}
	taken := slices.Concat(readingRules, lists.Map(builtIn.all, func(r *rule) model.Rule { return r.Rule }))
	for _, r := range e.own.rules {
		if slices.ContainsFunc(taken, func(other model.Rule) bool { return other.ID == r.ID }) {
			return nil, model.Errorf(r.at, "%q is the id of a built-in rule; give the package another name", r.ID)
		}
	}
	return e, nil
}

// Rules describes every rule, by id.
func (e *Engine) Rules() []model.Rule {
	rules := slices.Clone(readingRules)
	for _, r := range slices.Concat(e.builtIn.all, e.own.rules) {
		rules = append(rules, r.Rule)
	}
	for i := range rules {
		rules[i].Help = page(rules[i].ID)
	}
	slices.SortFunc(rules, func(a, b model.Rule) int { return cmp.Compare(a.ID, b.ID) })
	return rules
}

// ruleSubject is what a rule is asked about: `custom.subject` in its METADATA.
type ruleSubject string

const (
	aboutWorkload ruleSubject = "workload"
	aboutPool     ruleSubject = "pool"
)

// rule is one Rego package under placelint.rules.
type rule struct {
	model.Rule
	subject        ruleSubject
	at, findingsAt model.Location
	mendedBy       []string
}

// ruleSet is rules that were compiled together.
type ruleSet struct {
	rules   []*rule
	queries []query
}

// query asks some rules for their findings.
type query struct {
	rules    []*rule
	prepared rego.PreparedEvalQuery
	own      bool // the user's rule, which runs within limits
}

func newQuery(ctx context.Context, compiler *ast.Compiler, rules []*rule) (query, error) {
	parts := lists.Map(rules, func(r *rule) string { return fmt.Sprintf("data.placelint.rules[%q].findings", r.ID) })
	prepared, err := rego.New(
		rego.Compiler(compiler), rego.Query("["+strings.Join(parts, ", ")+"]"), rego.StrictBuiltinErrors(true),
		rego.GenerateJSON(func(term *ast.Term, _ *rego.EvalContext) (any, error) { return term.Value, nil }),
	).PrepareForEval(ctx)
	return query{rules: rules, prepared: prepared}, err
}

func (s *ruleSet) has(subject ruleSubject) bool {
	return slices.ContainsFunc(s.rules, func(r *rule) bool { return r.subject == subject })
}

func (s *ruleSet) evaluate(ctx context.Context, subject ruleSubject, in *ast.Term) (found []rawFinding, err error) {
	for _, q := range s.queries {
		var own []rawFinding
		switch {
		case q.rules[0].subject != subject:
		case q.own:
			own, err = q.evaluateOwn(ctx, in)
			found = append(found, own...)
		default:
			found, err = q.evaluate(ctx, in, found)
		}
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (q query) evaluate(ctx context.Context, in *ast.Term, found []rawFinding) ([]rawFinding, error) {
	results, err := q.prepared.Eval(ctx, rego.EvalParsedInput(in.Value))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, placed(err)
	}
	sets := results[0].Expressions[0].Value.(*ast.Array) // compile made sure that each rule's findings are a set
	for i, r := range q.rules {
		for _, term := range sets.Elem(i).Value.(ast.Set).Slice() {
			if !q.own {
				term = withFewerRelated(term)
			}
			decoded, err := decodeFinding(r, term.Value)
			if err != nil {
				return nil, err
			}
			found = append(found, decoded)
		}
	}
	return found, nil
}
