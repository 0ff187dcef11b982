package rig

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"example.com/bake/pipeline/spell"
	"example.com/bake/stages/internal/gltf"
	"example.com/bake/stages/internal/problem"
)

// none stands for a missing joint, such as the parent of a root.
const none = -1

// A transform is a joint's place in its parent's space.
type transform struct {
	position, scale vector
	rotation        quaternion
}

func (t *transform) matrix() matrix {
	x, y, z := t.rotation.axes()
	return matrix{x.times(t.scale.x), y.times(t.scale.y), z.times(t.scale.z), t.position}
}

type joint struct {
	name   string
	parent int
	rest   transform
	local  matrix // rest as a matrix, with any shear that a glTF gave it
}

// A skeleton is trees of joints. Those of a glTF keep the indexes of their nodes.
type skeleton struct {
	joints []joint
	byName map[string][]int // by folded name
	byHash map[uint32][]int
}

// fold gives names that differ only by letter case the same spelling.
func fold(name string) string { return strings.ToLower(name) }

func hashOf(name string) uint32 {
	hash := fnv.New32a()
	hash.Write([]byte(fold(name)))
	return hash.Sum32()
}

func newSkeleton(joints []joint) *skeleton {
	s := &skeleton{joints, map[string][]int{}, map[uint32][]int{}}
	for i, j := range joints {
		name, hash := fold(j.name), hashOf(j.name)
		s.byName[name] = append(s.byName[name], i)
		s.byHash[hash] = append(s.byHash[hash], i)
	}
	return s
}

func skeletonOfModel(model *gltf.File) *skeleton {
	joints := make([]joint, len(model.Nodes))
	for i, node := range model.Nodes {
		j := joint{name: node.Name, parent: node.Parent}
		if node.Matrix != nil {
			j.local = matrixOf(node.Matrix[:])
			j.rest.position = j.local.origin
			j.rest.scale, j.rest.rotation, _ = j.local.split()
		} else {
			j.rest = transform{vectorOf(node.Translation[:]), vectorOf(node.Scale[:]), quaternionOf(node.Rotation[:]).unit()}
			j.local = j.rest.matrix()
		}
		joints[i] = j
	}
	return newSkeleton(joints)
}

// skeletonOfManifest makes a root of any joint whose parent is at fault, so
// that the rest of the rig can still be checked.
func (b *baker) skeletonOfManifest() *skeleton {
	joints := make([]joint, len(b.spec.Joints))
	for i, given := range b.spec.Joints {
		rest := transform{vectorOf(given.Position[:]), vectorOf(given.Scale[:]), fromDegrees(given.Rotation)}
		joints[i] = joint{given.Name, none, rest, rest.matrix()}
	}
	s := newSkeleton(joints)
	for i, given := range b.spec.Joints {
		if given.Parent == "" {
			continue
		}
		var trouble *problem.Problem
		if joints[i].parent, trouble = s.findSpelled(given.Parent); trouble != nil {
			b.report(trouble.At("joints", given.Name, "parent"))
		}
	}
	walkedFrom := make([]int, len(joints))
	for start := range joints {
		at := start
		for at != none && walkedFrom[at] == 0 {
			walkedFrom[at] = start + 1
			at = joints[at].parent
		}
		if at != none && walkedFrom[at] == start+1 {
			j := &joints[at]
			b.report(problem.Errorf("joint %q is its own ancestor: its parent %q makes a cycle", j.name, joints[j.parent].name).
				At("joints", j.name, "parent").Hintf("remove the parent of the joint that should be the root"))
			j.parent = none
		}
	}
	return s
}

// matching returns the joints with a name in any letter case, or else with a hash.
func (s *skeleton) matching(reference string) []int {
	folded := fold(reference)
	if found := s.byName[folded]; found != nil {
		return found
	}
	if digits, ok := strings.CutPrefix(folded, "0x"); ok {
		if hash, err := strconv.ParseUint(digits, 16, 32); err == nil {
			return s.byHash[uint32(hash)]
		}
	}
	return nil
}

// find returns the one joint with a name or hash, or none and why.
func (s *skeleton) find(reference string) (int, *problem.Problem) {
	found := s.matching(reference)
	switch len(found) {
	case 0:
		return none, problem.Errorf("there is no joint %q", reference).Hintf("%s", spell.Hint(reference, s.names()))
	case 1:
		return found[0], nil
	}
	if s.byName[fold(reference)] == nil {
		return none, problem.Errorf("%d joints share the hash %s: %s", len(found), reference, s.locate(found)).
			Hintf("give the joint's name instead, and rename joints that share one")
	}
	return none, problem.Errorf("%d joints share the name %q: %s", len(found), reference, s.locate(found)).
		Hintf("rename all but one of them; letter case doesn't tell joints apart")
}

// findSpelled is find, except that exact spelling settles a tie. A socket can't
// use it, because a game knows a socket's joint by the hash of the folded name.
func (s *skeleton) findSpelled(reference string) (int, *problem.Problem) {
	if found := narrow(s.matching(reference), func(i int) bool { return s.joints[i].name == reference }); len(found) == 1 {
		return found[0], nil
	}
	return s.find(reference)
}

// narrow returns the candidates that pass a test, or all of them if none does.
func narrow(candidates []int, test func(int) bool) []int {
	passed := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return !test(i) })
	if len(passed) == 0 {
		return candidates
	}
	return passed
}

func (s *skeleton) names() []string {
	names := make([]string, len(s.joints))
	for i, j := range s.joints {
		names[i] = j.name
	}
	return names
}

func (s *skeleton) parentName(i int) string {
	if parent := s.joints[i].parent; parent != none {
		return s.joints[parent].name
	}
	return ""
}

// locate helps a user find the first few of some joints.
func (s *skeleton) locate(joints []int) string {
	const most = 3
	var places []string
	for _, i := range joints[:min(len(joints), most)] {
		place := fmt.Sprintf("%q (node %d", s.joints[i].name, i)
		if s.joints[i].parent != none {
			place += fmt.Sprintf(", under %q", s.parentName(i))
		}
		places = append(places, place+")")
	}
	return strings.Join(places, ", ")
}
