# yaml-language-server: $schema=bake.schema.json
# Pages as GPUs want them: tiling, mipmapped, scaled, and with normal maps.
version: 1

budgets: {video_memory: 1MiB, pages: 8}

atlases:
  default: {format: ktx2, mipmaps: true, bleed: true}
  lit: {companions: {normal: _n}, scales: [1, 0.5], extrude: 1}
  plants: {alpha_coverage: 0.5} # thin leaves stay visible from afar

textures:
  crate: {source: art/crate.png, atlas: lit} # finds art/crate_n.png
  lava: {source: art/lava.png, tile: true, scroll: {direction: down}, fps: 12}
  slime: art/slime.aseprite
  reeds: {source: art/props/reeds.png, atlas: plants, pivot: [0.5, 1]}
