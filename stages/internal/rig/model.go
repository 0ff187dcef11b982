package rig

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/bake/pipeline/spell"
	"example.com/bake/stages/internal/gltf"
	"example.com/bake/stages/internal/problem"
)

// A model is a glTF file that gives the rig clips: its source, or one of its animations.
type model struct {
	*gltf.File
	key []string
	// For an animation file, joints maps each node that a used clip moves to the rig's joint, or none.
	joints map[int]int
}

// openModels opens the rig's files, and lists their clips in order.
func (b *baker) openModels(env Env) error {
	var models []*model
	var paths []string
	if b.spec.Source != "" {
		models, paths = append(models, &model{key: []string{"source"}}), append(paths, b.spec.Source)
	}
	for i, file := range b.spec.Animations {
		models = append(models, &model{key: []string{"animations", strconv.Itoa(i)}, joints: map[int]int{}})
		paths = append(paths, file)
	}
	failures := make([]error, len(models))
	if err := env.Each(len(models), func(i int) error {
		models[i].File, failures[i] = gltf.Open(paths[i], env.Read)
		return nil
	}); err != nil {
		return err
	}
	for i, m := range models {
		switch {
		case failures[i] != nil:
			b.report(m.blame(failures[i]))
			b.clipsUnknown = true
			continue
		case m.joints == nil:
			b.source = m
		case len(m.Animations) == 0:
			b.report(m.place(problem.Errorf("the animation file has no clips").Hintf("export it with animations turned on, or take it out of animations")))
		default:
			b.extras = append(b.extras, m)
		}
		for _, animation := range m.Animations {
			c := &clip{name: animation.Name, model: m, animation: animation}
			if m != b.source && len(m.Animations) == 1 {
				c.name = stem(m.Path)
			}
			b.clips = append(b.clips, c)
		}
	}
	return nil
}

func stem(file string) string {
	return norm.NFC.String(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// place blames the model's file, and the key that selected it.
func (m *model) place(p *problem.Problem) *problem.Problem { return p.At(m.key...).In(m.Path) }

// blame adds the model's key to an error from package gltf, which may be about a side file.
func (m *model) blame(err error) *problem.Problem {
	if p, ok := errors.AsType[*problem.Problem](err); ok {
		placed := *p
		return placed.At(m.key...)
	}
	return m.place(problem.Errorf("%v", err))
}

// readClip gives a model's clip its duration, and curves for the joints that sockets need.
func (b *baker) readClip(c *clip) {
	m := c.model
	channels, err := m.Channels(c.animation)
	if err != nil {
		b.report(m.blame(err))
		c.broken = true
		return
	}
	type target struct {
		joint    int
		property gltf.Property
	}
	driven := make(map[target]bool, len(channels))
	c.curves = make([]curve, 0, len(channels))
	early := false
	for _, channel := range channels {
		c.duration = max(c.duration, channel.Times[len(channel.Times)-1])
		if channel.Property == gltf.Other || b.skeleton == nil {
			continue
		}
		joint := b.jointFor(m, channel.Node)
		if joint == none || b.needed.slots[joint] == none {
			continue
		}
		if driven[target{joint, channel.Property}] {
			b.report(m.place(problem.Warnf("clip %q has two channels for one property of joint %q, and only the first is used", c.name, b.skeleton.joints[joint].name).
				Hintf("merge the joint's tracks, and export the model again")))
			continue
		}
		driven[target{joint, channel.Property}] = true
		values, err := m.Values(channel)
		if err != nil {
			b.report(m.blame(err))
			c.broken = true
			return
		}
		c.curves = append(c.curves, curve{joint, channel.Property, channel.Interpolation, channel.Times, values})
		early = early || channel.Times[0] < -keySlack
	}
	if early {
		b.report(m.place(problem.Warnf("clip %q has keys before time 0, and that part is left out", c.name).
			Hintf("move the clip to start at frame 0 or later, and export it again")))
	}
}

// jointFor returns the rig's joint that a model's node stands for, or none.
// Among joints of one name, the spelling and then the parent's name decide.
func (b *baker) jointFor(m *model, index int) int {
	if m == b.source {
		return index
	}
	if joint, known := m.joints[index]; known {
		return joint
	}
	node, parent := m.Nodes[index], ""
	if node.Parent != none {
		parent = fold(m.Nodes[node.Parent].Name)
	}
	// The nodes of two files that all share a name would otherwise take quadratic time.
	const mostNamesakes = 256
	m.joints[index] = none
	if found := b.skeleton.byName[fold(node.Name)]; len(found) <= mostNamesakes {
		found = narrow(found, func(i int) bool { return b.skeleton.joints[i].name == node.Name })
		found = narrow(found, func(i int) bool { return fold(b.skeleton.parentName(i)) == parent })
		if len(found) == 1 {
			m.joints[index] = found[0]
		}
	}
	return m.joints[index]
}

// reportUnmatched names the nodes of an animation file whose motion is lost.
func (b *baker) reportUnmatched(m *model) {
	var unknown, shared []string
	for index, node := range m.Nodes {
		switch joint, moved := m.joints[index]; {
		case !moved || joint != none:
		case b.skeleton.byName[fold(node.Name)] == nil:
			unknown = append(unknown, node.Name)
		default:
			shared = append(shared, node.Name)
		}
	}
	report := func(names []string, fault, hint string) {
		p := problem.Warnf("the motion of %s is left out, since %s", quoteSome(names), fault)
		if len(unknown)+len(shared) == len(m.joints) {
			p = problem.Errorf("no animated node matches a joint: the file moves %s, but %s", quoteSome(names), fault)
		}
		b.report(m.place(p.Hintf("%s", hint)))
	}
	if unknown != nil {
		report(unknown, "the rig has no such joint",
			fmt.Sprintf("export the clips from the same skeleton; for %q, %s", unknown[0], spell.Hint(unknown[0], b.skeleton.names())))
	}
	if shared != nil {
		report(shared, "several joints of the rig share a name", "give each joint a name of its own, in both files")
	}
}

func quoteSome(names []string) string {
	const most = 5
	quoted := slices.Clone(names[:min(len(names), most)])
	for i, name := range quoted {
		quoted[i] = strconv.Quote(name)
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}
