# The source of format1.zip, which uses every part of format 1.
include: [../../manifests/rigs.yaml]
brightness: {dark: 1.3, bright: 0.6}
atlases:
  default: {max_size: 64, extrude: 1}
  turned: {max_size: 32, rotate: true, premultiply: true, brightness: false}
  gpu: {format: ktx2, mipmaps: true, mip_levels: 3, scales: [0.5, 0.25], companions: {normal: _n}}
  tiles: {}
textures:
  crate: {source: ../../manifests/art/crate.png, atlas: gpu, points: {lid: [16, 4]}, nine_slice: [4, 4, 4, 4]}
  river: {source: ../../manifests/art/water.png, atlas: tiles, tile: true, scroll: {direction: down, speed: 12}}
  water: {id: 1, source: ../../manifests/art/water.png, texels: {size: 16}, scroll: {direction: right, speed: 4}}
  coin: {id: 40, source: ../../manifests/art/coin.png, sheet: {frame_size: [16, 16]}, fps: 10, pivot: [0.5, 0.5]}
  glow:
    frames: ../../manifests/art/firefly/*.png
    durations: [0.1, 0.3, 0.2, 0.2]
    loop: false
    points: {lamp: [[6, 8], [6, 7, 90]]}
  panel: {source: ../../manifests/art/panel.png, nine_slice: [5, 5, 5, 5]}
  fire: {source: ../../manifests/art/fire.png, anim: {mode: ANIM_ON | LOOP | PING_PONG, side: 2, x_frames: 4, y_frames: 2, length: 3, rate: 10}}
  portal: {source: ../../manifests/art/portal.png, anim: {mode: ANIM_ON | SMOOTH | ROTATE, length: PI, rate: 1, render: false}}
controls:
  peek:
    texture: panel
    variables: {open: [false, true], depth: [1, 2, far]}
    duration: 1
    fps: 4
    links:
      k: {description: Slide, expressions: ["open ? 0.5 : 0", 'depth == "far" ? 1 : time / depth'], s_expression_index: 1, t_expression_index: 2}
    coordinates: [{s: 0, t: 0, link: k}, {s: 1, t: 1}]
sprites:
  - {files: ../../manifests/art/props/*.png, atlas: turned}
groups:
  shore: [water, coin]
