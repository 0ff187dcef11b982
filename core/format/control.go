package format

// A Control describes a table of texture coordinates, with a row for each
// choice of its variables' values and each sample of time.
type Control struct {
	Texture     string       `json:"texture"`
	Variables   []Variable   `json:"variables,omitempty"`
	FPS         float64      `json:"fps"`
	Samples     int          `json:"samples"`
	Links       []Link       `json:"links,omitempty"`
	Coordinates []Coordinate `json:"coordinates"`
	Ref                      // the table
}

// A Variable is a state that the game chooses.
type Variable struct {
	Name   string `json:"name"`
	Values []any  `json:"values"` // bool, float64 or string; the first is the default
}

// A Link is kept for tools to show; its expressions are already in the table.
type Link struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

// A Coordinate is a place on the texture as the manifest declares it.
type Coordinate struct {
	S    float64 `json:"s"`
	T    float64 `json:"t"`
	Link string  `json:"link,omitempty"`
}
