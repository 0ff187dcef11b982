package control

import (
	"strconv"
	"strings"
)

// A kind is a set of types. A value has one; a variable or a term may have several.
type kind uint8

const (
	number kind = 1 << iota
	boolean
	text
	anyKind = number | boolean | text
)

func (k kind) String() string {
	var names []string
	for bit, name := range []string{"a number", "a boolean", "a string"} {
		if k&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// A value can be compared with ==. A boolean is 0 or 1, and a string is the
// number that its scope gave it.
type value struct {
	kind kind
	x    float64
}

func truth(b bool) value {
	if b {
		return value{boolean, 1}
	}
	return value{boolean, 0}
}

// spelled returns a variable's value as an expression would write it.
func spelled(v any) string {
	switch v := v.(type) {
	case bool:
		return strconv.FormatBool(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case string:
		return strconv.Quote(v)
	}
	return "an entry"
}
