package rig

import (
	"math"
	"slices"

	"example.com/bake/stages/internal/gltf"
	"example.com/bake/stages/internal/problem"
)

// checkSavedPose warns if the model's nodes are not in the pose that its skins were bound in.
func (b *baker) checkSavedPose() {
	const hint = "export it in its rest pose, or set bind_pose to a clip that starts in the pose that offsets are measured in"
	model := b.source.File
	var joints []int
	for _, skin := range model.Skins {
		joints = append(joints, skin.Joints...)
	}
	skinned := b.skeleton.subset(joints)
	saved := skinned.start(nil)
	for _, skin := range model.Skins {
		inverses, err := model.InverseBinds(skin)
		if err != nil {
			cause := b.source.blame(err)
			b.report(problem.Warnf("the bind pose can't be checked: %s", cause.Message).
				At("source").In(cause.File).Hintf("%s", cause.Hint))
			return
		}
		if one, other := disagreeing(skin, inverses, skinned, saved); one != none {
			b.report(problem.Warnf("the model was saved in another pose than its bind pose: joints %q and %q disagree with their inverse bind matrices",
				model.Nodes[one].Name, model.Nodes[other].Name).At("source").In(model.Path).Hintf(hint))
			return
		}
	}
}

// disagreeing returns the two joints of a skin whose B * inverseBindMatrix
// differ most, or none if all are alike. The product need not be the identity,
// because exporters fold the mesh's own transform into it.
func disagreeing(skin gltf.Skin, inverses []float64, skinned *subset, saved pose) (one, other int) {
	const tolerance = 1e-3
	if len(inverses) == 0 {
		return none, none
	}
	var byElement [12][]float64
	largest := 1.0
	for i, joint := range skin.Joints {
		inverse := matrixOf(inverses[16*i:])
		product := saved[skinned.slots[joint]].model.mul(&inverse)
		for k, element := range product.elements() {
			byElement[k] = append(byElement[k], element)
			largest = max(largest, math.Abs(element))
		}
	}
	one, other = none, none
	widest := float64(tolerance * largest)
	for _, values := range byElement {
		if low, high := slices.Min(values), slices.Max(values); high-low > widest {
			widest = high - low
			one, other = skin.Joints[slices.Index(values, low)], skin.Joints[slices.Index(values, high)]
		}
	}
	return one, other
}
