package control

import (
	"fmt"
	"strconv"

	"example.com/bake/stages/internal/problem"
)

// A formula is a compiled expression, and its place in the manifest.
type formula struct {
	term
	link  string
	index int // from 0
}

// blame makes p a problem of this formula.
func (f *formula) blame(p *problem.Problem) *problem.Problem {
	p.Message = fmt.Sprintf("link %q, expression %d: %s", f.link, f.index+1, p.Message)
	return p.At("links", f.link, "expressions", strconv.Itoa(f.index))
}

// A linkSet holds what each link computes s and t with. A field that is left
// alone, or whose expression has an error, has nil.
type linkSet struct {
	names    []string
	formulas map[string][2]*formula
}

func compileLinks(links []Link, scope *scope, found *report) linkSet {
	set := linkSet{formulas: map[string][2]*formula{}}
	for _, link := range links {
		if _, taken := set.formulas[link.Name]; taken || link.Name == "" {
			found.add(problem.Errorf("link %q needs a name of its own", link.Name).At("links", link.Name).Hintf("rename it"))
			continue
		}
		set.names = append(set.names, link.Name)
		set.formulas[link.Name] = compileLink(link, scope, found)
	}
	return set
}

// compileLink checks every expression, even those that no index selects.
func compileLink(link Link, scope *scope, found *report) (selected [2]*formula) {
	formulas := make([]*formula, len(link.Expressions))
	for i, text := range link.Expressions {
		f := &formula{link: link.Name, index: i}
		var problems []*problem.Problem
		f.term, problems = compile(text, scope, i+1 == link.SIndex || i+1 == link.TIndex)
		for _, p := range problems {
			found.add(f.blame(p))
		}
		if !problem.Failed(problems) {
			formulas[i] = f
		}
	}
	for axis, index := range [2]int{link.SIndex, link.TIndex} {
		switch key := axisNames[axis] + "_expression_index"; {
		case index < 0 || index > len(formulas):
			found.add(problem.Errorf("link %q: %s is %d, but its list of expressions has %d", link.Name, key, index, len(formulas)).
				At("links", link.Name, key).Hintf("the first expression is 1, and 0 leaves %s as declared", axisNames[axis]))
		case index > 0:
			selected[axis] = formulas[index-1]
		}
	}
	return selected
}
