package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/bake/core/archive"
)

func sampleCommand() *cli.Command {
	return &cli.Command{
		Name: "sample", Usage: "show what a game would see at some times", ArgsUsage: "[ARCHIVE]",
		Description: examples("Name a texture, or a rig with a clip and a socket.",
			"bake sample --texture lava --time 0,0.5,1 dist/swamp.zip",
			"bake sample --rig knight --clip Idle --socket weapon --json dist/swamp.zip"),
		Flags: []cli.Flag{
			textureFlag(),
			&cli.StringFlag{Name: "rig", Usage: "a rig's `NAME`"},
			&cli.StringFlag{Name: "clip", Usage: "the `NAME` of one of the rig's clips"},
			&cli.StringFlag{Name: "socket", Usage: "the `NAME` of one of the rig's sockets"},
			&cli.StringSliceFlag{Name: "time", DefaultText: "0", Usage: "times in seconds, as `T,T,...`"},
			jsonFlag(),
		},
		Before: checkSampleFlags,
		Action: withArchive(sample),
	}
}

// A sampler gives what there is at a time.
type sampler func(time float64) fmt.Stringer

// samplers are by the flag that names their subject.
var samplers = map[string]func(*cli.Context, openArchive) (sampler, error){
	"texture": sampleTexture,
	"rig":     sampleSocket,
}

func subjectFlags(c *cli.Context) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(samplers)), func(flag string) bool { return c.String(flag) == "" })
}

func checkSampleFlags(c *cli.Context) error {
	if len(subjectFlags(c)) != 1 {
		return usagef(c, "give exactly one of --%s", strings.Join(slices.Sorted(maps.Keys(samplers)), ", --"))
	}
	if c.IsSet("rig") != c.IsSet("clip") || c.IsSet("rig") != c.IsSet("socket") {
		return usagef(c, "--rig, --clip and --socket go together")
	}
	_, err := sampleTimes(c)
	return err
}

func sampleTimes(c *cli.Context) (times []float64, _ error) {
	if !c.IsSet("time") {
		return []float64{0}, nil
	}
	for text := range strings.SplitSeq(strings.Join(c.StringSlice("time"), ","), ",") {
		time, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || math.IsNaN(time) || math.IsInf(time, 0) {
			return nil, usagef(c, "--time takes seconds, as in 0,0.5,1, not %q", text)
		}
		times = append(times, time)
	}
	return times, nil
}

func sample(c *cli.Context, a openArchive) error {
	at, err := samplers[subjectFlags(c)[0]](c, a)
	if err != nil {
		return err
	}
	times, _ := sampleTimes(c)
	samples := mapped(times, at)
	if c.Bool("json") {
		return printJSON(samples)
	}
	for i, s := range samples {
		say("%g s: %s", times[i], s)
	}
	return nil
}

type textureSample struct {
	Time      float64               `json:"time"`
	Frame     int                   `json:"frame"`
	Pivot     []float64             `json:"pivot,omitempty"`
	NineSlice []int                 `json:"nine_slice,omitempty"`
	Points    map[string][3]float64 `json:"points,omitempty"`
}

func (s textureSample) String() string {
	text := fmt.Sprintf("frame %d", s.Frame)
	if s.Pivot != nil {
		text += fmt.Sprintf(", pivot %g", s.Pivot)
	}
	if s.NineSlice != nil {
		text += fmt.Sprintf(", nine-slice %d", s.NineSlice)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Points)) {
		text += fmt.Sprintf(", %s %g", name, s.Points[name])
	}
	return text
}

func sampleTexture(c *cli.Context, a openArchive) (sampler, error) {
	t, err := a.texture(c.String("texture"))
	return func(time float64) fmt.Stringer {
		s := textureSample{Time: time, Frame: t.FrameAt(time), Pivot: pivotOf(t), NineSlice: nineSliceOf(t), Points: map[string][3]float64{}}
		for _, name := range t.Points() {
			s.Points[name] = placeOf(t, name, s.Frame)
		}
		return s
	}, err
}

type socketSample struct {
	Time     float64    `json:"time"`
	Position [3]float32 `json:"position"`
	Rotation [4]float32 `json:"rotation"`
	Scale    [3]float32 `json:"scale"`
}

func (s socketSample) String() string {
	return fmt.Sprintf("position %.4f, rotation %.4f, scale %.4f", s.Position, s.Rotation, s.Scale)
}

func sampleSocket(c *cli.Context, a openArchive) (sampler, error) {
	rig, err := a.Rig(c.String("rig"))
	if err != nil {
		return nil, a.missing(err, c.String("rig"), a.Rigs())
	}
	clip, socket := c.String("clip"), c.String("socket")
	track, err := rig.Track(clip, socket)
	if clips := mapped(rig.Clips(), func(c archive.Clip) string { return c.Name }); !slices.ContainsFunc(clips, func(name string) bool { return strings.EqualFold(name, clip) }) {
		return nil, a.missing(err, clip, clips)
	}
	return func(time float64) fmt.Stringer {
		pose := track.At(time)
		return socketSample{time, pose.Position, pose.Rotation, pose.Scale}
	}, a.missing(err, socket, mapped(rig.Sockets(), func(s archive.Socket) string { return s.Name }))
}
