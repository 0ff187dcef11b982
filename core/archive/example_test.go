package archive_test

import (
	"fmt"
	"image"
	"log"

	"example.com/bake/core/archive"
)

// A game loop: look things up and upload pages once, then only ask by time.
func Example() {
	assets, err := archive.Open("../../testdata/frozen/format1.zip")
	if err != nil {
		log.Fatal(err)
	}
	defer assets.Close()

	coin, err := assets.Texture("coin")
	if err != nil {
		log.Fatal(err)
	}
	level, err := assets.Level("bright")
	if err != nil {
		log.Fatal(err)
	}
	uploaded := map[*archive.Page]*image.NRGBA{} // stands for the GPU
	for _, page := range coin.Atlas().Pages() {
		uploaded[page] = new(image.NRGBA)
		if err := page.ReadImage(uploaded[page], level); err != nil {
			log.Fatal(err)
		}
	}

	position := image.Pt(100, 50)
	for tick := range 3 {
		frame := coin.Frame(coin.FrameAt(float64(tick) / 10))
		source := uploaded[frame.Page].SubImage(frame.Rect)
		fmt.Println("draw", source.Bounds().Size(), "at", position.Add(frame.Offset))
	}
	// Output:
	// draw (14,14) at (101,51)
	// draw (12,14) at (102,51)
	// draw (8,14) at (104,51)
}

func ExampleRig_Track() {
	assets, err := archive.Open("../../testdata/frozen/format1.zip")
	if err != nil {
		log.Fatal(err)
	}
	defer assets.Close()

	turret, err := assets.Rig("turret")
	if err != nil {
		log.Fatal(err)
	}
	muzzle, err := turret.Track("sweep", "muzzle")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("fire from %.2f\n", muzzle.At(1).Position)
	// Output: fire from [0.68 1.63 -1.18]
}

// A software renderer asks by id, and needs no special case for the ids that are unused.
func ExampleLoader() {
	assets, err := archive.Open("../../testdata/frozen/format1.zip")
	if err != nil {
		log.Fatal(err)
	}
	defer assets.Close()

	loader := archive.NewLoader(assets)
	for id := 1; id <= 2; id++ {
		texture, _ := assets.TextureByID(id)
		texels, err := loader.Texels(texture, texture.FrameAt(0.5))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(id, texture.Exists(), len(texels), "texels")
	}
	// Output:
	// 1 true 256 texels
	// 2 false 0 texels
}

func ExampleControl() {
	assets, err := archive.Open("../../testdata/frozen/format1.zip")
	if err != nil {
		log.Fatal(err)
	}
	defer assets.Close()

	peek, err := assets.Control("peek")
	if err != nil {
		log.Fatal(err)
	}
	open, err := peek.With(0, "open", true)
	if err != nil {
		log.Fatal(err)
	}
	corners := make([][2]float32, peek.Len())
	fmt.Println(peek.Coordinates(corners, open, 0.25))
	// Output: [[0.5 0.25] [1 1]]
}
