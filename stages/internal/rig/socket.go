package rig

import "example.com/bake/stages/internal/problem"

// A mount is a socket with what it takes from the bind pose worked out.
type mount struct {
	*Socket
	joint        int // none for a world socket
	offset       vector
	inJoint      vector // the offset in the joint's own space
	turn         quaternion
	bindPosition vector
	bindAngles   vector
}

// findSockets gives each socket its joint.
func (b *baker) findSockets() {
	seen := map[string]string{}
	for i := range b.spec.Sockets {
		socket := &b.spec.Sockets[i]
		if other, taken := seen[fold(socket.Name)]; taken {
			b.report(problem.Errorf("sockets %q and %q differ only by letter case", other, socket.Name).
				At("sockets", socket.Name).Hintf("rename one; games look sockets up in any letter case"))
		}
		seen[fold(socket.Name)] = socket.Name

		m := mount{Socket: socket, joint: none, offset: vectorOf(socket.PositionOffset[:]), turn: fromDegrees(socket.RotationOffset)}
		switch {
		case socket.World:
		case socket.Joint == "":
			b.report(problem.Errorf("socket %q has no joint", socket.Name).
				At("sockets", socket.Name).Hintf("add joint: NAME, or world: true for a fixed place in the model"))
		case b.skeleton != nil:
			var trouble *problem.Problem
			if m.joint, trouble = b.skeleton.find(socket.Joint); trouble != nil {
				b.report(trouble.At("sockets", socket.Name, "joint"))
			}
		}
		b.mounts = append(b.mounts, m)
	}
}

// socketJoints returns the joint of each socket that has one.
func (b *baker) socketJoints() (joints []int) {
	for _, m := range b.mounts {
		if m.joint != none {
			joints = append(joints, m.joint)
		}
	}
	return joints
}

// bindSockets fixes each socket to its joint in the pose at the start of the curves.
func (b *baker) bindSockets(curves []curve) {
	bind := b.needed.start(curves)
	for i := range b.mounts {
		m := &b.mounts[i]
		if m.joint == none {
			continue
		}
		j := &bind[b.needed.slots[m.joint]]
		_, rotation, singular := j.inModel()
		m.bindPosition, m.bindAngles = j.model.origin.plus(m.offset), rotation.mul(m.turn).euler()
		switch {
		case m.offset == vector{} || m.WorldSpaceOffset:
		case singular:
			b.report(problem.Errorf("socket %q has a position_offset, but joint %q is scaled flat (singular) in the bind pose", m.Name, b.skeleton.joints[m.joint].name).
				At("sockets", m.Name, "position_offset").Hintf("set bind_pose to a clip that starts with the joint at its full size"))
		default:
			m.inJoint = j.model.solve(m.offset)
		}
	}
}

// on returns the socket's transform in model space when its joint is posed so.
func (m *mount) on(j *posedJoint) (t transform) {
	t.scale, t.rotation, _ = j.inModel()
	t.rotation = t.rotation.mul(m.turn)
	if m.FreezeRotation != [3]bool{} {
		t.rotation = fromRadians(t.rotation.euler().replacing(m.FreezeRotation, m.bindAngles))
	}
	if m.WorldSpaceOffset {
		t.position = j.model.origin.plus(m.offset)
	} else {
		t.position = j.model.point(m.inJoint)
	}
	t.position = t.position.replacing(m.FreezePosition, m.bindPosition)
	return t
}

func (b *baker) bakedSockets() []BakedSocket {
	var sockets []BakedSocket
	for _, m := range b.mounts {
		socket := BakedSocket{Name: m.Name, World: m.World}
		if m.joint != none {
			socket.Joint = b.skeleton.joints[m.joint].name
			socket.JointHash = hashOf(socket.Joint)
		}
		sockets = append(sockets, socket)
	}
	return sockets
}
