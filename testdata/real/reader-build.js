// Assembles archives byte by byte, so that tests can hold what bake would never write.

import { createHash } from "node:crypto";
import { deflateRawSync, deflateSync, gzipSync } from "node:zlib";

/** Returns little-endian fields, each given as [bytes, value]. */
export function fields(...list) {
  return Buffer.concat(
    list.map(([size, value]) => {
      const field = Buffer.alloc(8);
      field.writeBigUInt64LE(BigInt(value));
      return field.subarray(0, size);
    }),
  );
}

const u16 = (value) => [2, value];
const u32 = (value) => [4, value];
const u64 = (value) => [8, value];

function crc32(bytes) {
  const gzip = gzipSync(bytes, { level: 0 });
  return gzip.readUInt32LE(gzip.length - 8);
}

/** Returns a ZIP of entries, which are bytes or JSON. claims gives false sizes by name. */
export function zip(entries, { deflate = false, zip64 = false, claims = {}, comment = "" } = {}) {
  const body = [];
  const directory = [];
  let offset = 0;
  for (const [entry, content] of Object.entries(entries)) {
    const name = Buffer.from(entry);
    const bytes = content instanceof Uint8Array ? content : Buffer.from(JSON.stringify(content));
    const packed = deflate ? deflateRawSync(bytes) : bytes;
    const size = claims[entry] ?? bytes.length;
    const small = (value) => u32(zip64 ? 0xffffffff : value);
    const extra = zip64 ? fields(u16(1), u16(24), u64(size), u64(packed.length), u64(offset)) : Buffer.alloc(0);
    const shared = fields(
      ...[u16(45), u16(0), u16(deflate ? 8 : 0), u16(0), u16(0x21), u32(crc32(bytes))],
      ...[small(packed.length), small(size), u16(name.length), u16(extra.length)],
    );
    const local = Buffer.concat([fields(u32(0x04034b50)), shared, name, extra, packed]);
    directory.push(fields(u32(0x02014b50), u16(45)), shared, fields(u16(0), u64(0), small(offset)), name, extra);
    body.push(local);
    offset += local.length;
  }

  const count = body.length;
  const listing = Buffer.concat(directory);
  const end = zip64
    ? fields(
        ...[u32(0x06064b50), u64(44), u16(45), u16(45), u64(0), u64(count), u64(count), u64(listing.length), u64(offset)],
        ...[u32(0x07064b50), u32(0), u64(offset + listing.length), u32(1)],
        ...[u32(0x06054b50), u32(0), u32(0xffffffff), u32(0xffffffff), u32(0xffffffff)],
      )
    : fields(u32(0x06054b50), u32(0), u16(count), u16(count), u32(listing.length), u32(offset));
  return Buffer.concat([...body, listing, end, fields(u16(comment.length)), Buffer.from(comment)]);
}

/** Returns a PNG of rows that are already filtered, with each byte of their stream in a chunk of its own. */
export function png(width, height, rows) {
  const chunk = (name, body) => {
    const named = Buffer.concat([Buffer.from(name), body]);
    return Buffer.concat([fields(u32(body.length)).reverse(), named, fields(u32(crc32(named))).reverse()]);
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([fields(u32(height), u32(width)).reverse(), Buffer.of(8, 6, 0, 0, 0)])),
    ...Array.from(deflateSync(Buffer.from(rows.flat())), (byte) => chunk("IDAT", Buffer.of(byte))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Returns a KTX2 with no descriptor, of mip levels that are already compressed. */
export function ktx2(width, height, levels) {
  let offset = 80 + 24 * levels.length;
  const index = levels.map((level, mip) => {
    offset += level.length;
    return fields(u64(offset - level.length), u64(level.length), u64(4 * Math.max(1, width >> mip) * Math.max(1, height >> mip)));
  });
  const header = fields(...[43, 1, width, height, 0, 0, 1, levels.length, 2].map(u32));
  return Buffer.concat([Buffer.from("\xabKTX 20\xbb\r\n\x1a\n", "latin1"), header, Buffer.alloc(32), ...index, ...levels]);
}

/** Returns the entries of an archive whose one texture, "dot", is the whole of its one page. */
export function onePage(format, width, height, file) {
  const entry = `page.${format}`;
  const sha256 = createHash("sha256").update(file).digest("hex");
  const frames = [{ rect: [0, 0, width, height], size: [width, height] }];
  return {
    "index.json": { format: 1, name: "small", levels: [{ name: "day" }], textures: { entry: "textures.json" } },
    "textures.json": {
      atlases: [{ name: "default", scales: [{ scale: 1, pages: [{ width, height, files: [{ format, entry, sha256 }] }] }] }],
      textures: [{ name: "dot", durations: [1], average: [0x010203], scales: [{ frames }] }],
    },
    [entry]: file,
  };
}
