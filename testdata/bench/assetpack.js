// Packs each {tps} folder of PROJECT/in into PROJECT/out, with its cache in PROJECT/cache.
//
//   node assetpack.js PROJECT

import path from "node:path";

import { AssetPack } from "@assetpack/core";
import { texturePacker } from "@assetpack/core/texture-packer";

const [project] = process.argv.slice(2);
await new AssetPack({
  entry: path.join(project, "in"),
  output: path.join(project, "out"),
  cacheLocation: path.join(project, "cache"),
  logLevel: "error",
  strict: true,
  pipes: [
    texturePacker({
      texturePacker: { padding: 2, allowTrim: true, allowRotation: false },
      resolutionOptions: { resolutions: { default: 1 }, maximumTextureSize: 2048 },
    }),
  ],
}).run();
