// A camera that circles a place, with y up, and projects onto a canvas.

import { element, h } from "./dom.js";
import { followDrags } from "./viewport.js";
import { iconButton } from "./widgets.js";

/** @typedef {ArrayLike<number>} Vector x, y and z */

/** The distance to a plane that is one canvas high, in canvas heights. */
const focalLength = 1.6;

const radiansPerPixel = 0.008;

export class Orbit {
  canvas = element("canvas");
  #yaw = 0;
  #pitch = 0;
  #distance = 1;
  #target = [0, 0, 0];
  #onChange;

  /**
   * @param {() => void} onChange
   * @param {() => void} fit
   */
  constructor(onChange, fit) {
    this.#onChange = onChange;
    followDrags(this.canvas, (right, down, event) => (event.shiftKey || event.buttons > 1 ? this.#pan(right, down) : this.#turn(right, down)));
    this.canvas.oncontextmenu = (event) => event.preventDefault();
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#dolly(Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
    }, { passive: false });
    /** @type {Record<string, () => void>} */
    this.keys = {
      "+": () => this.#dolly(0.8),
      "-": () => this.#dolly(1.25),
      f: fit,
      "Shift+ArrowLeft": () => this.#turn(-24, 0),
      "Shift+ArrowRight": () => this.#turn(24, 0),
      "Shift+ArrowUp": () => this.#turn(0, -24),
      "Shift+ArrowDown": () => this.#turn(0, 24),
    };
    this.buttons = h("div.zooms", null,
      iconButton("minus", "Zoom out", "−", this.keys["-"]), iconButton("plus", "Zoom in", "+", this.keys["+"]), iconButton("fit", "Fit", "F", this.keys.f));
  }

  /**
   * Looks at a sphere from the front, a little from the right and above.
   * @param {number[]} centre
   * @param {number} radius
   */
  frame(centre, radius) {
    this.#yaw = 0.6;
    this.#pitch = 0.35;
    this.#target = centre;
    this.#distance = radius * focalLength * 2.5;
    this.#onChange();
  }

  /** The camera's right, up and backward directions. */
  get axes() {
    const [sinYaw, cosYaw, sinPitch, cosPitch] = [this.#yaw, this.#pitch].flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
    return [[cosYaw, 0, -sinYaw], [-sinPitch * sinYaw, cosPitch, -sinPitch * cosYaw], [cosPitch * sinYaw, sinPitch, cosPitch * cosYaw]];
  }

  /** Returns a function that gives a point's place on the canvas, or nothing if it is behind the camera. */
  projection() {
    const { axes, canvas: { width, height } } = this;
    const [x, y, z] = this.#target;
    return (/** @type {Vector} */ point) => {
      const [right, up, back] = axes.map((axis) => axis[0] * (point[0] - x) + axis[1] * (point[1] - y) + axis[2] * (point[2] - z));
      const depth = this.#distance - back;
      const scale = (focalLength * Math.min(width, height)) / depth;
      return depth > this.#distance / 100 ? [width / 2 + right * scale, height / 2 - up * scale] : undefined;
    };
  }

  /**
   * @param {number} right in CSS pixels
   * @param {number} down
   */
  #turn(right, down) {
    this.#yaw -= right * radiansPerPixel;
    this.#pitch = Math.max(-Math.PI / 2, Math.min(this.#pitch + down * radiansPerPixel, Math.PI / 2));
    this.#onChange();
  }

  /**
   * @param {number} right in CSS pixels
   * @param {number} down
   */
  #pan(right, down) {
    const [across, up] = this.axes;
    const unit = this.#distance / (focalLength * Math.min(this.canvas.clientWidth, this.canvas.clientHeight));
    this.#target = this.#target.map((value, i) => value + (up[i] * down - across[i] * right) * unit);
    this.#onChange();
  }

  /** @param {number} factor */
  #dolly(factor) {
    this.#distance *= factor;
    this.#onChange();
  }
}
