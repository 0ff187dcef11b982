// Time that can be paused, moved and slowed. It is read from the real clock, so a slow frame never makes it drift.

export class Clock {
  playing = true;
  speed = 1;
  #start = 0;
  #since = performance.now();

  /** Seconds played. */
  get time() {
    return this.#start + (this.playing ? ((performance.now() - this.#since) / 1000) * this.speed : 0);
  }

  /** @param {number} time */
  seek(time) {
    this.#start = time;
    this.#since = performance.now();
  }

  /** @param {number} time */
  pauseAt(time) {
    this.seek(time);
    this.playing = false;
  }

  toggle() {
    this.seek(this.time);
    this.playing = !this.playing;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.seek(this.time);
    this.speed = speed;
  }
}

/**
 * The remainder that is never negative.
 * @param {number} n
 * @param {number} length
 */
export const wrap = (n, length) => n - length * Math.floor(n / length);
