package rig

import "slices"

// A subset is some joints and all their ancestors, parents first. A joint's
// place in that order is its slot.
type subset struct {
	*skeleton
	order []int
	slots []int // by joint; none for those left out
}

func (s *skeleton) subset(wanted []int) *subset {
	sub := &subset{skeleton: s, slots: slices.Repeat([]int{none}, len(s.joints))}
	for _, at := range wanted {
		start := len(sub.order)
		for ; at != none && sub.slots[at] == none; at = s.joints[at].parent {
			sub.order = append(sub.order, at)
		}
		slices.Reverse(sub.order[start:])
		for slot := start; slot < len(sub.order); slot++ {
			sub.slots[sub.order[slot]] = slot
		}
	}
	return sub
}

// A posedJoint is a joint at one time.
type posedJoint struct {
	transform
	local, model matrix
	chain        quaternion // the product of the local rotations from the root
	parent       *posedJoint
	playheads    []playhead
	moves        bool // by its own curves or an ancestor's
}

// A pose holds the joints of a subset, by slot, and plays a clip on them.
type pose []posedJoint

// start returns the pose at time 0 of the curves, which must be on joints of the subset.
func (s *subset) start(curves []curve) pose {
	p := make(pose, len(s.order))
	for slot, index := range s.order {
		j := &s.joints[index]
		p[slot] = posedJoint{transform: j.rest, local: j.local}
		if j.parent != none {
			p[slot].parent = &p[s.slots[j.parent]]
		}
	}
	for i := range curves {
		head := playhead{curve: &curves[i]}
		j := &p[s.slots[head.joint]]
		head.apply(0, &j.transform)
		j.local = j.matrix()
		if !head.constant() {
			j.playheads = append(j.playheads, head)
		}
	}
	for slot := range p {
		j := &p[slot]
		j.moves = j.playheads != nil || j.parent != nil && j.parent.moves
		j.followParent()
	}
	return p
}

// advance moves the pose on to time t.
func (p pose) advance(t float64) {
	for slot := range p {
		j := &p[slot]
		if j.playheads != nil {
			for i := range j.playheads {
				j.playheads[i].apply(t, &j.transform)
			}
			j.local = j.matrix()
		}
		if j.moves {
			j.followParent()
		}
	}
}

func (j *posedJoint) followParent() {
	if j.parent == nil {
		j.model, j.chain = j.local, j.rotation
		return
	}
	j.model, j.chain = j.parent.model.mul(&j.local), j.parent.chain.mul(j.rotation)
}

// inModel returns the joint's scale and rotation in model space.
func (j *posedJoint) inModel() (scale vector, rotation quaternion, singular bool) {
	if scale, rotation, singular = j.model.split(); singular {
		rotation = j.chain.unit()
	}
	return scale, rotation, singular
}
