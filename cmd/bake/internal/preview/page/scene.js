// Draws sockets in space: the floor, and each socket's trail, axes and name.

import { blankOnScreen, drawDot, drawLabel, themeColor } from "./canvas.js";

/**
 * @import { Pose } from "./bake.js"
 * @import { Orbit, Vector } from "./orbit.js"
 * @typedef {{centre: number[], radius: number}} Sphere
 * @typedef {{name: string, color: string, pose: Pose, trail: Vector[]}} Marker
 */

/** With more sockets than this, axes and trails are drawn finer, and trails cast no shadow. */
const crowd = 8;

const axisColors = ["#ef4f5a", "#4fb84a", "#4a8df0"];

/**
 * Returns a sphere around some points and the model's origin.
 * @param {Vector[]} points
 * @returns {Sphere}
 */
export function enclose(points) {
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => points.reduce((end, point) => pick(end, point[axis]), 0)));
  return { centre: low.map((value, axis) => (value + high[axis]) / 2), radius: Math.hypot(...low.map((value, axis) => high[axis] - value)) / 2 || 1 };
}

/**
 * The side of the floor's squares: 1, 2 or 5 times a power of ten.
 * @param {Sphere} sphere
 */
export function gridStep({ radius }) {
  const power = 10 ** Math.floor(Math.log10(radius / 3));
  return power * ([5, 2].find((factor) => factor * power <= radius / 3) ?? 1);
}

/**
 * @param {number[]} rotation a unit quaternion
 * @returns {number[][]} the x, y and z axes that it turns to
 */
function axesOf([x, y, z, w]) {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/**
 * @param {Orbit} orbit
 * @param {Sphere} sphere what the camera was fitted to
 * @param {Marker[]} markers
 */
export function drawScene(orbit, sphere, markers) {
  const context = blankOnScreen(orbit.canvas);
  const project = orbit.projection();
  context.lineCap = context.lineJoin = "round";
  /** @type {(points: Vector[], color: string, width: number, alpha?: number) => void} */
  const line = (points, color, width, alpha = 1) => {
    context.beginPath();
    let joined = false;
    for (const at of points.map(project)) {
      if (at) context[joined ? "lineTo" : "moveTo"](at[0], at[1]);
      joined = Boolean(at);
    }
    Object.assign(context, { strokeStyle: color, lineWidth: width * devicePixelRatio, globalAlpha: alpha }).stroke();
    context.globalAlpha = 1;
  };

  drawFloor(line, sphere);
  const shadow = themeColor("--faint");
  const weight = markers.length > crowd ? 0.55 : 1;
  for (const { color, pose: { position }, trail } of markers) {
    if (markers.length <= crowd) {
      line(trail.map((point) => [point[0], 0, point[2]]), shadow, 1, 0.35);
      line([position, [position[0], 0, position[2]]], color, 1, 0.35);
    }
    line(trail, color, 2 * weight, 0.75 * weight);
  }
  for (const { pose: { position, rotation, scale } } of markers) {
    axesOf(rotation).forEach((axis, i) => {
      const length = (sphere.radius / 7) * weight * (scale[i] < 0 ? -1 : 1);
      line([position, position.map((value, j) => value + axis[j] * length)], axisColors[i], 2.5 * weight);
    });
  }
  const seen = markers.flatMap((marker) => {
    const at = project(marker.pose.position);
    return at ? [{ ...marker, x: at[0], y: at[1] }] : [];
  });
  const reach = 5 * devicePixelRatio;
  const taken = seen.map(({ x, y }) => new DOMRect(x - reach, y - reach, 2 * reach, 2 * reach));
  for (const { color, x, y } of seen) drawDot(context, x, y, color);
  for (const { name, x, y } of seen) drawLabel(context, name, x, y, taken);
  drawCompass(context, orbit);
}

/**
 * Draws a grid that fades with distance, square by square, so that it needs no clipping at the camera.
 * @param {(points: Vector[], color: string, width: number, alpha?: number) => void} line
 * @param {Sphere} sphere
 */
function drawFloor(line, sphere) {
  const step = gridStep(sphere);
  const reach = Math.ceil((1.5 * sphere.radius) / step);
  const [middleX, , middleZ] = sphere.centre.map((value) => Math.round(value / step));
  const color = themeColor("--faint");
  for (let i = -reach; i <= reach; i++) {
    for (let j = -reach; j <= reach; j++) {
      const [x, z, fade] = [middleX + i, middleZ + j, 1 - (Math.hypot(i, j) / reach) ** 2];
      if (fade <= 0) continue;
      line([[x * step, 0, z * step], [(x + 1) * step, 0, z * step]], z === 0 ? axisColors[0] : color, 1, fade * (z === 0 ? 0.7 : 0.35));
      line([[x * step, 0, z * step], [x * step, 0, (z + 1) * step]], x === 0 ? axisColors[2] : color, 1, fade * (x === 0 ? 0.7 : 0.35));
    }
  }
}

/**
 * Shows in a corner which way the model's axes point.
 * @param {CanvasRenderingContext2D} context
 * @param {Orbit} orbit
 */
function drawCompass(context, { axes: [right, up] }) {
  const unit = devicePixelRatio;
  const [x, y] = [52 * unit, context.canvas.height - 48 * unit];
  Object.assign(context, { font: `600 ${11 * unit}px ${themeColor("--sans")}`, textAlign: "center", textBaseline: "middle", lineWidth: 2 * unit });
  axisColors.forEach((color, i) => {
    context.strokeStyle = context.fillStyle = color;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + right[i] * 24 * unit, y - up[i] * 24 * unit);
    context.stroke();
    context.fillText("XYZ"[i], x + right[i] * 34 * unit, y - up[i] * 34 * unit);
  });
}
