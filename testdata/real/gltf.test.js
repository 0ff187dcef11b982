// three.js plays the glTF export as `bake sample` does, and the Khronos validator accepts it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import validator from "gltf-validator";
import { AnimationMixer, LoopOnce } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { bake, repository, tempFolder } from "./support.js";

// three.js reports its progress through a buffer with this, which Node lacks.
globalThis.ProgressEvent ??= class extends Event {};

const manifest = `
rigs:
  scarecrow:
    source: scarecrow.gltf
    sockets:
      hand: {joint: hand, position_offset: [0, 0.1, 0], rotation_offset: [10, 20, 30]}
      scarecrow: {world: true, position_offset: [0, 2, 0]}
  odd:
    fps: 4
    joints:
      base: {}
      arm: {parent: base, position: [0, 1, 0]}
    keyframes:
      spin:
        arm: {rotation: {0: [0, 0, 0], 0.4: [0, 130, 0], 0.8: [20, 260, 0], 1.1: [0, 390, 40]}}
      mirror:
        base: {scale: {0: [1, 1, 1], 1: [-1, 1, 1]}}
      vanish:
        arm: {scale: {0: [0, 0, 0], 0.3: [2, 1, 1], 0.5: [0, 0, 0]}}
      wait:
        arm: {position: {0: [0, 2, 0], 3: [0, 2, 0]}}
      rest: {}
    sockets:
      'tip.r <"é">': {joint: arm, position_offset: [2, 0, 0]}
      overhead: {world: true, position_offset: [0, 3, 0]}
  flat:
    joints: {base: {scale: [-1, 2, 1]}}
    keyframes: {gone: {base: {scale: {0: [0, 0, 0]}}}}
    sockets: {foot: {joint: base}}
  unmoved:
    joints: {base: {}}
    sockets: {foot: {joint: base}}
  bare:
    joints: {base: {}}
    keyframes: {rest: {}}
`;

const clipCounts = { odd: 5, flat: 1, unmoved: 0 };

/** Bakes and exports the rigs above. @param {import("node:test").TestContext} t */
function exportRigs(t) {
  const scarecrow = fs.readFileSync(path.join(repository, "manifests/rigs/scarecrow.gltf"));
  const folder = tempFolder(t, { "bake.yaml": manifest, "scarecrow.gltf": scarecrow });
  bake(folder, "build");
  bake(folder, "export", "--format", "gltf", "-o", "out");
  const { rigs } = JSON.parse(bake(folder, "inspect", "--json"));
  return { folder, rigs, read: (/** @type {string} */ rig) => fs.readFileSync(path.join(folder, "out", `${rig}.gltf`), "utf8") };
}

/** @param {number[]} got @param {number[]} want @param {string} what */
function assertNear(got, want, what) {
  assert.ok(want.every((value, i) => Math.abs(got[i] - value) < 1e-4), `${what}: got ${got}, want ${want}`);
}

test("gltf-validator finds no error or warning", async (t) => {
  const { rigs, read } = exportRigs(t);
  assert.equal(Object.keys(rigs).length, 5);
  for (const rig of Object.keys(rigs)) {
    const { issues } = await validator.validateString(read(rig));
    assert.equal(issues.numErrors + issues.numWarnings, 0, `${rig}: ${JSON.stringify(issues.messages)}`);
  }
});

test("three.js agrees with bake sample, between samples too", async (t) => {
  const { folder, rigs, read } = exportRigs(t);
  for (const [rig, clipCount] of Object.entries({ ...clipCounts, scarecrow: Object.keys(rigs.scarecrow.clips).length })) {
    const { scene, animations } = await new GLTFLoader().parseAsync(read(rig), "");
    assert.equal(animations.length, clipCount);
    // three.js tidies a node's name, and keeps the file's in userData.
    assert.deepEqual(scene.children.map((node) => node.userData.name).sort(), Object.keys(rigs[rig].sockets).sort());
    const mixer = new AnimationMixer(scene);
    for (const clip of animations) {
      const { duration } = rigs[rig].clips[clip.name];
      assertNear([clip.duration], [duration], `${rig} ${clip.name} lasts`);
      const times = [...Array.from({ length: 38 }, (_, i) => (duration * i) / 37), duration + 1];
      const action = mixer.stopAllAction().clipAction(clip).setLoop(LoopOnce, 1);
      action.clampWhenFinished = true;
      for (const node of scene.children) {
        const socket = node.userData.name;
        for (const want of JSON.parse(bake(folder, "sample", "--rig", rig, "--clip", clip.name, "--socket", socket, "--time", times.join(), "--json"))) {
          action.reset().play();
          mixer.setTime(want.time);
          const what = `${rig} ${clip.name} ${socket} at ${want.time}`;
          const rotation = node.quaternion.toArray();
          const sign = Math.sign(rotation.reduce((dot, value, i) => dot + value * want.rotation[i], 0));
          assertNear(node.position.toArray(), want.position, `${what}: position`);
          assertNear(rotation.map((value) => sign * value), want.rotation, `${what}: rotation`);
          assertNear(node.scale.toArray(), want.scale, `${what}: scale`);
        }
      }
    }
  }
});
