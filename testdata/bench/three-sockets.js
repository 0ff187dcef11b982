// Plays each clip of a model and writes every joint's transform, all deflated as one stream.
// By clip, then sample, then joint, it holds ten float32: position, rotation and scale.
//
//   node three-sockets.js MODEL.glb OUT FPS

import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const floatsPerPose = 10;

/** Durations are float32, so a whole number of samples can come out slightly above itself. */
const sampleSlack = 1e-3;

/**
 * @param {string} file
 * @returns {Promise<import("three/addons/loaders/GLTFLoader.js").GLTF>}
 */
function loadModel(file) {
  // Node can't decode images for three.js, and sockets need none.
  const loader = new GLTFLoader().register(() => ({ name: "no_textures", loadTexture: async () => null }));
  const { buffer, byteOffset, length } = fs.readFileSync(file);
  return loader.parseAsync(buffer.slice(byteOffset, byteOffset + length), "");
}

/**
 * @param {import("three").Object3D} scene
 * @param {import("three").Bone[]} joints
 * @param {import("three").AnimationClip} clip
 * @param {number} fps
 * @returns {Uint8Array}
 */
function sampleClip(scene, joints, clip, fps) {
  const samples = Math.ceil(clip.duration * fps - sampleSlack) + 1;
  const poses = new Float32Array(samples * joints.length * floatsPerPose);
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  for (let sample = 0, at = 0; sample < samples; sample++) {
    action.time = Math.min(sample / fps, clip.duration);
    mixer.update(0);
    scene.updateMatrixWorld();
    for (const joint of joints) {
      joint.matrixWorld.decompose(position, rotation, scale);
      position.toArray(poses, at);
      rotation.toArray(poses, at + 3);
      scale.toArray(poses, at + 7);
      at += floatsPerPose;
    }
  }
  action.stop(); // back to the rest pose, for joints that the next clip leaves alone
  return new Uint8Array(poses.buffer);
}

const [model, out, fps] = process.argv.slice(2);
const { scene, animations } = await loadModel(model);
const joints = scene.getObjectByProperty("isSkinnedMesh", true).skeleton.bones;
const clips = animations.map((clip) => sampleClip(scene, joints, clip, Number(fps)));
fs.mkdirSync(out, { recursive: true });
fs.writeFileSync(path.join(out, "poses.deflate"), zlib.deflateRawSync(Buffer.concat(clips)));
