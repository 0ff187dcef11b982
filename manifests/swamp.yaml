# yaml-language-server: $schema=bake.schema.json
# Textures and atlases: stills, sheets, numbered frames and scrolling, at three brightness levels.
version: 1

brightness: {dusk: 1.3, day: 1, noon: 0.8}
average: linear

atlases:
  default: {extrude: 1, bleed: true}
  ui: {brightness: false} # menus look the same at every level

textures:
  crate: art/crate.png
  lava:
    id: 40
    source: art/lava.png
    texels: {size: 128}
    scroll: {direction: down, speed: 2}
  water:
    id: 1
    source: art/water.png
    scroll: {direction: right}
    fps: 12
  coin:
    source: art/coin.png
    sheet: {frame_size: [16, 16]}
    pivot: [0.5, 0.5]
  panel: {source: art/panel.png, atlas: ui, nine_slice: [5, 5, 5, 5]}
  firefly/glow: # overrides the sprite of this name
    fps: 8
    points: {lamp: [[6, 8], [6, 7], [6, 8], [6, 9]]}

sprites:
  - files: art/props/*.png
    pivot: [0.5, 1]
  - files: art/firefly/*.png
    prefix: firefly/
    animations: true

groups:
  shore: [water, coin, firefly/glow]
