package live_test

import (
	"fmt"
	"image"
	"log"

	"example.com/bake/core/archive"
	"example.com/bake/core/live"
)

// A game loop: look handles up once, then poll, upload and draw each frame.
func Example() {
	assets, err := live.Open("../../testdata/frozen/format1.zip", live.Options{})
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

	gpu := map[archive.Digest]*image.NRGBA{}
	for tick := range 3 {
		changes := assets.Poll()
		for _, page := range changes.Released {
			delete(gpu, page.Digest())
		}
		for _, page := range changes.Added {
			gpu[page.Digest()] = new(image.NRGBA)
			if err := page.ReadImage(gpu[page.Digest()], level); err != nil {
				log.Fatal(err)
			}
		}
		if err := coin.ReloadError(); err != nil {
			fmt.Println("show the artist:", err)
		}

		texture := coin.Current()
		frame := texture.Frame(texture.FrameAt(float64(tick) / 10))
		source := gpu[frame.Page.Digest()].SubImage(frame.Rect)
		fmt.Println("upload", len(changes.Added), "and draw", source.Bounds().Size())
	}
	// Output:
	// upload 1 and draw (14,14)
	// upload 0 and draw (12,14)
	// upload 0 and draw (8,14)
}
