package gltf

import (
	"strconv"
	"strings"
)

// An Animation is a clip whose keys are not read yet.
type Animation struct {
	Name string // clip_N if the file gives none

	channels []channel
	samplers []sampler
}

// A Property is the part of a node's transform that a channel drives.
type Property int

// The properties. Other is anything else, such as morph weights.
const (
	Translation Property = iota
	Rotation
	Scale
	Other
)

// Width is how many numbers a value of the property has.
func (p Property) Width() int {
	if p == Rotation {
		return 4
	}
	return 3
}

// An Interpolation is how a channel moves between keys.
type Interpolation int

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	CubicSpline // each key has three values: in-tangent, value, out-tangent
)

// A Channel drives one property through time.
type Channel struct {
	Node          int // -1 if Property is Other
	Property      Property
	Interpolation Interpolation
	Times         []float64 // seconds: at least one, and never falling

	output int
}

type channel struct {
	sampler, node int
	property      Property
	extensions    []string
}

type sampler struct {
	input, output int
	interpolation string
	extensions    []string
}

// Channels returns an animation's channels with their key times.
func (f *File) Channels(a Animation) ([]Channel, error) {
	channels := make([]Channel, 0, len(a.channels))
	for _, c := range a.channels {
		if !has(a.samplers, c.sampler) {
			return nil, f.damaged("clip %q uses sampler %d, but has %d", a.Name, c.sampler, len(a.samplers))
		}
		s := a.samplers[c.sampler]
		if err := f.refuseRequired(s.extensions); err != nil {
			return nil, err
		}
		if err := f.refuseRequired(c.extensions); err != nil {
			return nil, err
		}
		times, err := f.times(a, s.input)
		if err != nil {
			return nil, err
		}
		if c.node == absent || c.property == Other {
			channels = append(channels, Channel{Node: absent, Property: Other, Times: times})
			continue
		}
		if !has(f.Nodes, c.node) {
			return nil, f.damaged("clip %q moves node %d, but there are %d nodes", a.Name, c.node, len(f.Nodes))
		}
		interpolation, known := interpolations[s.interpolation]
		if !known {
			return nil, f.errorf("clip %q has the unknown interpolation %q", a.Name, s.interpolation).
				Hintf("export it with STEP, LINEAR or CUBICSPLINE keys")
		}
		channels = append(channels, Channel{c.node, c.property, interpolation, times, s.output})
	}
	return channels, nil
}

var interpolations = map[string]Interpolation{"": Linear, "LINEAR": Linear, "STEP": Step, "CUBICSPLINE": CubicSpline}

// times allows two keys at one time, which glTF forbids but exporters write for a jump.
func (f *File) times(a Animation, index int) ([]float64, error) {
	times, err := f.decode(index, "SCALAR")
	if err != nil || f.accessors[index].rising {
		return times, err
	}
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return nil, f.damaged("clip %q has keys out of order: %g s comes after %g s", a.Name, float32(times[i]), float32(times[i-1]))
		}
	}
	f.accessors[index].rising = true
	return times, nil
}

// Values returns the finite numbers of a channel's keys, one key after
// another. Its Property must not be Other. The caller must not change them.
func (f *File) Values(c Channel) ([]float64, error) {
	shape := "VEC3"
	if c.Property == Rotation {
		shape = "VEC4"
	}
	values, err := f.decode(c.output, shape)
	if err != nil {
		return nil, err
	}
	want := len(c.Times)
	if c.Interpolation == CubicSpline {
		want *= 3
	}
	if got := len(values) / c.Property.Width(); got != want {
		return nil, f.damaged("a channel of node %q has %d values, but its keys need %d", f.Nodes[c.Node].Name, got, want)
	}
	return values, nil
}

func parseAnimation(s *scanner) (a Animation) {
	for key := range s.members() {
		switch string(key) {
		case "name":
			a.Name = s.string()
		case "channels":
			a.channels = list(s, parseChannel)
		case "samplers":
			a.samplers = list(s, parseSampler)
		default:
			s.skip()
		}
	}
	return a
}

func parseSampler(s *scanner) sampler {
	parsed := sampler{input: absent, output: absent}
	for key := range s.members() {
		switch string(key) {
		case "input":
			parsed.input = s.index()
		case "output":
			parsed.output = s.index()
		case "interpolation":
			parsed.interpolation = s.string()
		case "extensions":
			parsed.extensions = parseExtensions(s)
		default:
			s.skip()
		}
	}
	return parsed
}

func parseChannel(s *scanner) channel {
	c := channel{sampler: absent, node: absent, property: Other}
	for key := range s.members() {
		switch string(key) {
		case "sampler":
			c.sampler = s.index()
		case "target":
			c.parseTarget(s)
		case "extensions":
			c.extensions = append(c.extensions, parseExtensions(s)...)
		default:
			s.skip()
		}
	}
	return c
}

var properties = map[string]Property{"translation": Translation, "rotation": Rotation, "scale": Scale}

func (c *channel) parseTarget(s *scanner) {
	for key := range s.members() {
		switch string(key) {
		case "node":
			c.node = s.index()
		case "path":
			if property, ok := properties[string(s.textBytes())]; ok {
				c.property = property
			}
		case "extensions":
			for name := range s.members() {
				if string(name) == "KHR_animation_pointer" {
					c.parsePointer(s)
					continue
				}
				c.extensions = append(c.extensions, string(name))
				s.skip()
			}
		default:
			s.skip()
		}
	}
}

// parsePointer follows a pointer such as /nodes/3/scale, and ignores those to anything else.
func (c *channel) parsePointer(s *scanner) {
	for key := range s.members() {
		if string(key) != "pointer" {
			s.skip()
			continue
		}
		rest, toNode := strings.CutPrefix(s.string(), "/nodes/")
		number, name, _ := strings.Cut(rest, "/")
		node, err := strconv.Atoi(number)
		if property, ok := properties[name]; ok && toNode && err == nil {
			c.node, c.property = node, property
		}
	}
}
