package gltf

import (
	"fmt"
	"slices"
	"strings"
)

// parse fills the file's lists from its JSON.
func (f *File) parse(text []byte) error {
	s := &scanner{text: text}
	version := ""
	for key := range s.members() {
		switch string(key) {
		case "asset":
			version = parseVersion(s)
		case "extensionsRequired":
			f.required = list(s, (*scanner).string)
			slices.Sort(f.required)
		case "nodes":
			f.Nodes = list(s, parseNode)
		case "skins":
			f.Skins = list(s, parseSkin)
		case "animations":
			f.Animations = list(s, parseAnimation)
		case "accessors":
			f.accessors = list(s, parseAccessor)
		case "bufferViews":
			f.views = list(s, parseBufferView)
		case "buffers":
			f.buffers = list(s, parseBuffer)
		default:
			s.skip()
		}
	}
	if s.peek(); s.at < len(text) {
		s.expected("nothing after the last brace")
	}
	if version == "" {
		version = guessVersion(text)
	}
	switch major, _, _ := strings.Cut(version, "."); {
	case version != "" && major != "2":
		return f.errorf("the file is glTF %s, and only 2.0 is read", version).Hintf(exportAsGLTF)
	case s.err != nil:
		return f.damaged("the glTF's JSON is not valid %v", s.err)
	case version == "":
		return f.errorf("the file is JSON, but not glTF: it has no asset.version").Hintf(exportAsGLTF)
	}
	for i := range f.Animations {
		if f.Animations[i].Name == "" {
			f.Animations[i].Name = fmt.Sprintf("clip_%d", i)
		}
	}
	return nil
}

func parseVersion(s *scanner) (version string) {
	for key := range s.members() {
		switch {
		case string(key) != "version":
			s.skip()
		case s.peek() == '"':
			version = s.string()
		default:
			version = string(s.word())
		}
	}
	return version
}

// guessVersion looks again when parse found no version. glTF 1.0 has objects
// where 2.0 has lists, which stop parse early, and it need not have an asset.
func guessVersion(text []byte) (version string) {
	s := &scanner{text: text}
	for key := range s.members() {
		switch {
		case string(key) == "asset":
			return parseVersion(s)
		case string(key) == "nodes" && s.peek() == '{':
			version = "1.0"
		}
		s.skip()
	}
	return version
}

func parseNode(s *scanner) Node {
	node := Node{Parent: absent, Rotation: [4]float64{3: 1}, Scale: [3]float64{1, 1, 1}}
	for key := range s.members() {
		switch string(key) {
		case "name":
			node.Name = s.string()
			node.Named = node.Name != ""
		case "children":
			node.children = list(s, (*scanner).index)
		case "matrix":
			node.Matrix = new([16]float64)
			s.numbers(node.Matrix[:])
		case "translation":
			s.numbers(node.Translation[:])
		case "rotation":
			s.numbers(node.Rotation[:])
		case "scale":
			s.numbers(node.Scale[:])
		default:
			s.skip()
		}
	}
	// Some exporters write every default, so an identity matrix beside the real transform.
	if node.Matrix != nil && *node.Matrix == [16]float64{0: 1, 5: 1, 10: 1, 15: 1} {
		node.Matrix = nil
	}
	return node
}

func parseSkin(s *scanner) Skin {
	skin := Skin{inverseBinds: absent}
	for key := range s.members() {
		switch string(key) {
		case "joints":
			skin.Joints = list(s, (*scanner).index)
		case "inverseBindMatrices":
			skin.inverseBinds = s.index()
		default:
			s.skip()
		}
	}
	return skin
}

// parseExtensions returns the names in an "extensions" object.
func parseExtensions(s *scanner) (names []string) {
	for key := range s.members() {
		names = append(names, string(key))
		s.skip()
	}
	return names
}
