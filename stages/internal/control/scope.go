package control

import (
	"maps"
	"math"
	"slices"

	"github.com/expr-lang/expr/parser/utils"

	"example.com/bake/stages/internal/problem"
)

var (
	givenNames = []string{"s", "t", "time", "pi", "true", "false"}
	// keywords are the parser's, so they can't be names even where we refuse them.
	keywords = []string{"and", "or", "not", "nil", "in", "if", "else", "let", "matches", "contains", "startsWith", "endsWith"}

	functionNames = slices.Sorted(maps.Keys(functions))
)

// A scope holds the names that a control's expressions can use.
type scope struct {
	variables []*variable
	byName    map[string]*variable
	names     []string       // the variables', and then givenNames
	strings   map[string]int // a number for each string met
}

type variable struct {
	Variable
	values []value
	takes  map[value]bool
	kinds  kind
	texts  []string // those of its values that are strings
	stride int      // how many combinations pass before its value changes
}

// choice returns the index of the variable's value in a combination.
func (v *variable) choice(combination int) int { return combination / v.stride % len(v.values) }

func newScope(variables []Variable, found *report) *scope {
	s := &scope{byName: map[string]*variable{}, strings: map[string]int{}}
	for _, declared := range variables {
		usable := s.checkName(declared.Name, found)
		v := s.newVariable(declared, found)
		s.variables = append(s.variables, v)
		if usable {
			s.byName[v.Name] = v
			s.names = append(s.names, v.Name)
		}
	}
	s.names = append(s.names, givenNames...)
	return s
}

// checkName reports whether expressions can reach a variable by this name.
func (s *scope) checkName(name string, found *report) bool {
	refuse := func(why, hint string) {
		found.add(problem.Errorf("variable %q %s", name, why).At("variables", name).Hintf("%s", hint))
	}
	switch {
	case !utils.IsValidIdentifier(name):
		refuse("has a name that an expression can't use", "use letters, digits and _, and don't start with a digit")
	case slices.Contains(givenNames, name) || slices.Contains(keywords, name):
		refuse("has a name that already means something in expressions", "rename it")
	case s.byName[name] != nil:
		refuse("is declared twice", "rename or remove one")
	case slices.Contains(functionNames, name):
		refuse("has the name of a function", "rename it")
		return true // or else each use would be reported too
	default:
		return true
	}
	return false
}

func (s *scope) newVariable(declared Variable, found *report) *variable {
	v := &variable{Variable: declared, takes: map[value]bool{}}
	refuse := func(p *problem.Problem) { found.add(p.At("variables", v.Name)) }
	if len(v.Values) == 0 {
		refuse(problem.Errorf("variable %q has no values", v.Name).Hintf("list those it can take, as in [false, true]"))
	}
	for _, written := range v.Values {
		val, ok := s.valueOf(written)
		switch {
		case !ok:
			refuse(problem.Errorf("variable %q can't take %s", v.Name, spelled(written)).
				Hintf("values are booleans, finite numbers or strings"))
		case v.takes[val]:
			refuse(problem.Errorf("variable %q lists %s twice", v.Name, spelled(written)).Hintf("remove one"))
		default:
			v.values, v.takes[val] = append(v.values, val), true
			v.kinds |= val.kind
			if str, isText := written.(string); isText {
				v.texts = append(v.texts, str)
			}
		}
	}
	if v.kinds == 0 {
		v.kinds = anyKind
	}
	return v
}

func (s *scope) valueOf(written any) (value, bool) {
	switch written := written.(type) {
	case bool:
		return truth(written), true
	case float64:
		return value{number, written}, math.Abs(written) <= math.MaxFloat64
	case string:
		id, met := s.strings[written]
		if !met {
			id = len(s.strings)
			s.strings[written] = id
		}
		return value{text, float64(id)}, true
	}
	return value{}, false
}

// isText reports whether a variable takes the string word.
func (s *scope) isText(word string) bool {
	id, met := s.strings[word]
	return met && slices.ContainsFunc(s.variables, func(v *variable) bool { return v.takes[value{text, float64(id)}] })
}
