// Package gltf reads the nodes, skins and animations of a glTF 2.0 file.
//
// Open checks only the nodes and skins. Keys are decoded, and the buffers that
// hold them read, when they are asked for, so that meshes and unused clips cost
// little and can't fail a rig. Every error is a *problem.Problem that names the
// file at fault and gives a next step.
package gltf

import (
	"errors"
	"fmt"

	"example.com/bake/stages/internal/problem"
)

// A File is an opened glTF. It is not safe for concurrent use.
type File struct {
	Path       string
	Nodes      []Node // they form trees: no cycles, and one parent at most
	Skins      []Skin
	Animations []Animation

	read      func(path string) ([]byte, error)
	required  []string // extensions, sorted
	accessors []accessor
	views     []bufferView
	buffers   []buffer
	binChunk  []byte
	sideFiles map[string]*content
	// bytesHeld and valuesDecoded keep memory in proportion to the input.
	bytesHeld, valuesDecoded int
}

// A Node is a transform in its parent's space.
type Node struct {
	Name        string // node_N if the file gives none
	Named       bool
	Parent      int          // -1 for a root
	Matrix      *[16]float64 // column by column; if set, it stands for the next three
	Translation [3]float64
	Rotation    [4]float64 // x, y, z, w; not always of unit length
	Scale       [3]float64

	children []int
}

// A Skin lists the nodes that deform a mesh.
type Skin struct {
	Joints []int

	inverseBinds int
}

// Open reads a .glb or .gltf, told apart by content. Paths use slashes, and
// read also gets those of side files, joined to the folder of path.
func Open(path string, read func(path string) ([]byte, error)) (*File, error) {
	f := &File{Path: path, read: read, sideFiles: map[string]*content{}}
	data, err := read(path)
	if err != nil {
		return nil, unreadable(path, err, "check the path; it is relative to the manifest")
	}
	f.bytesHeld = len(data)
	text, err := f.unwrap(data)
	if err != nil {
		return nil, err
	}
	if err := f.parse(text); err != nil {
		return nil, err
	}
	if err := f.linkNodes(); err != nil {
		return nil, err
	}
	return f, nil
}

// linkNodes fills in parents and missing names, and checks that nodes form trees.
func (f *File) linkNodes() error {
	for i := range f.Nodes {
		if node := &f.Nodes[i]; !node.Named {
			node.Name = fmt.Sprintf("node_%d", i)
		}
	}
	for i, node := range f.Nodes {
		for _, index := range node.children {
			if !has(f.Nodes, index) {
				return f.damaged("node %q has child %d, but there are %d nodes", node.Name, index, len(f.Nodes))
			}
			child := &f.Nodes[index]
			if child.Parent != absent && child.Parent != i {
				return f.damaged("node %q has two parents, %q and %q", child.Name, f.Nodes[child.Parent].Name, node.Name)
			}
			child.Parent = i
		}
	}
	walkedFrom := make([]int, len(f.Nodes))
	for start := range f.Nodes {
		at := start
		for at != absent && walkedFrom[at] == 0 {
			walkedFrom[at] = start + 1
			at = f.Nodes[at].Parent
		}
		if at != absent && walkedFrom[at] == start+1 {
			return f.damaged("node %q is its own ancestor: the nodes form a cycle", f.Nodes[at].Name)
		}
	}
	for i, skin := range f.Skins {
		for _, joint := range skin.Joints {
			if !has(f.Nodes, joint) {
				return f.damaged("skin %d has joint %d, but there are %d nodes", i, joint, len(f.Nodes))
			}
		}
	}
	return nil
}

// InverseBinds returns 16 numbers for each joint of the skin, column by column,
// or nil if the skin has no such matrices.
func (f *File) InverseBinds(skin Skin) ([]float64, error) {
	if skin.inverseBinds == absent {
		return nil, nil
	}
	values, err := f.decode(skin.inverseBinds, "MAT4")
	if err != nil {
		return nil, err
	}
	if len(values) < 16*len(skin.Joints) {
		return nil, f.damaged("a skin has %d joints, but %d inverse bind matrices", len(skin.Joints), len(values)/16)
	}
	return values[:16*len(skin.Joints)], nil
}

// absent stands for an index that the file doesn't give.
const absent = -1

func has[T any](list []T, index int) bool { return index >= 0 && index < len(list) }

func (f *File) errorf(format string, args ...any) *problem.Problem {
	return problem.Errorf(format, args...).In(f.Path)
}

func (f *File) damaged(format string, args ...any) *problem.Problem {
	return f.errorf(format, args...).Hintf("the file is damaged; export the model again")
}

// unreadable turns a failed read into a problem, keeping any hint that it has.
func unreadable(path string, err error, hint string) *problem.Problem {
	p := problem.Problem{Message: err.Error(), File: path, Hint: hint}
	if given, ok := errors.AsType[*problem.Problem](err); ok && given.Hint != "" {
		p.Hint = given.Hint
	}
	return &p
}
