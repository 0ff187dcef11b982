package manifest

// schema is the part of JSON Schema (draft 7) that describes manifests.
// It describes the clean spelling; the reader forgives more.
type schema struct {
	Dialect              string            `json:"$schema,omitempty"`
	Title                string            `json:"title,omitempty"`
	Description          string            `json:"description,omitempty"`
	Type                 any               `json:"type,omitempty"` // a name, or a list of them
	Enum                 []string          `json:"enum,omitempty"`
	Pattern              string            `json:"pattern,omitempty"`
	Minimum              *float64          `json:"minimum,omitempty"`
	Maximum              *float64          `json:"maximum,omitempty"`
	Items                *schema           `json:"items,omitempty"`
	MinItems             int               `json:"minItems,omitempty"`
	MaxItems             int               `json:"maxItems,omitempty"`
	Properties           map[string]schema `json:"properties,omitempty"`
	Required             []string          `json:"required,omitempty"`
	AdditionalProperties any               `json:"additionalProperties,omitempty"` // false, or a schema
	AnyOf                []schema          `json:"anyOf,omitempty"`
}

func anyOf(choices ...schema) schema { return schema{AnyOf: choices} }
