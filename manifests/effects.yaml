# yaml-language-server: $schema=bake.schema.json
# Animation by mode mask, control links, and files that bring their own frames.
version: 1

textures:
  fire: # eight cells in turn, with the call pasted from a script
    source: art/fire.png
    anim: llSetTextureAnim(ANIM_ON | LOOP, ALL_SIDES, 4, 2, 0.0, 0.0, 12.0);
    pivot: [0.5, 1]
  portal: # a third of a turn is a whole loop, as the picture has three arms
    source: art/portal.png
    fps: 24
    anim: {mode: ANIM_ON | LOOP | SMOOTH | ROTATE, length: TWO_PI / 3, rate: 3}
  ripples: # one still; the game applies the transform
    source: art/water.png
    anim: {mode: [ANIM_ON, LOOP, SMOOTH, PING_PONG, SCALE], start: 1, length: 0.5, rate: 0.25, render: false}
  slime: art/slime.aseprite # also gives slime/idle and slime/hop, with the points crown and feet
  sparkle: art/sparkle.gif
  wall: art/wall.png

controls:
  wall:
    texture: wall
    variables: {damaged: [false, true]}
    links:
      scorch:
        description: Move to the scorched half
        expressions: ["damaged ? s + 0.5 : s"]
        s_expression_index: 1
    coordinates:
      - {s: 0, t: 0, link: scorch}
      - {s: 0.5, t: 0, link: scorch}
      - {s: 0.5, t: 1, link: scorch}
      - {s: 0, t: 1, link: scorch}
  sway:
    texture: wall
    variables: {wind: [0.02, 0.05]}
    duration: 2
    links:
      top: {description: Lean with the wind, expressions: ["s + wind * sin(pi * time)"], s_expression_index: 1}
    coordinates:
      - {s: 0.1, t: 0}
      - {s: 0.4, t: 0}
      - {s: 0.4, t: 1, link: top}
      - {s: 0.1, t: 1, link: top}
