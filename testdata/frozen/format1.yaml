# The source of format1.zip, which uses every part of format 1.
include: [../../manifests/rigs.yaml]
brightness: {dark: 1.3, bright: 0.6}
atlases:
  default: {max_size: 64, extrude: 1}
  turned: {max_size: 32, rotate: true, premultiply: true, brightness: false}
textures:
  water: {id: 1, source: ../../manifests/art/water.png, texels: {size: 16}, scroll: {direction: right, speed: 4}}
  coin: {id: 40, source: ../../manifests/art/coin.png, sheet: {frame_size: [16, 16]}, fps: 10, pivot: [0.5, 0.5]}
  glow:
    frames: ../../manifests/art/firefly/*.png
    durations: [0.1, 0.3, 0.2, 0.2]
    loop: false
    points: {lamp: [[6, 8], [6, 7, 90]]}
  panel: {source: ../../manifests/art/panel.png, nine_slice: [5, 5, 5, 5]}
sprites:
  - {files: ../../manifests/art/props/*.png, atlas: turned}
groups:
  shore: [water, coin]
