// node fold_grid.mjs SECONDS CLONES
// examples/fold_grid.holon as one loop over typed arrays. It knows where each wall ends up, so it needs no transforms.

const seconds = Number(process.argv[2]);
const clones = Number(process.argv[3]);

const framesPerRound = 10;
const framesPerSecond = 30;

/**
 * @param {number} count
 * @returns {{points: Float32Array, draw: (time: number) => void}}
 */
function foldGrid(count) {
  const pitch = 3.2;
  const side = Math.ceil(Math.sqrt(count));
  const extent = side * pitch;
  const middle = (side - 1) / 2;

  // A clone is five squares. A square is four points, and a style: red, green, blue, alpha and width.
  const points = new Float32Array(count * 60);
  const styles = new Float32Array(count * 25);

  /**
   * Writes the square that a hinge on the ground sweeps out along a vector.
   * @type {(at: number, fromX: number, fromY: number, toX: number, toY: number, x: number, y: number, z: number) =>
   *     void}
   */
  const sweep = (at, fromX, fromY, toX, toY, x, y, z) => {
    points[at] = fromX;
    points[at + 1] = fromY;
    points[at + 2] = 0;
    points[at + 3] = toX;
    points[at + 4] = toY;
    points[at + 5] = 0;
    points[at + 6] = toX + x;
    points[at + 7] = toY + y;
    points[at + 8] = z;
    points[at + 9] = fromX + x;
    points[at + 10] = fromY + y;
    points[at + 11] = z;
  };

  /** @param {number} time */
  function draw(time) {
    const probeX = Math.cos(time) * 0.35 * extent;
    const probeY = Math.sin(time) * 0.35 * extent;
    for (let clone = 0; clone < count; clone++) {
      const row = Math.floor(clone / side);
      const x = (clone - row * side - middle) * pitch;
      const y = (row - middle) * pitch;
      const awayX = x - probeX;
      const awayY = y - probeY;
      const far = Math.min(Math.sqrt(awayX * awayX + awayY * awayY) / (0.4 * extent), 1);
      const near = 1 - far * far * (3 - 2 * far);
      const outward = Math.cos(near * Math.PI / 2);
      const upward = Math.sin(near * Math.PI / 2);

      const west = x - 0.5;
      const east = x + 0.5;
      const south = y - 0.5;
      const north = y + 0.5;
      const first = clone * 60;
      sweep(first, west, south, east, south, 0, 1, 0);
      sweep(first + 12, west, north, east, north, 0, outward, upward);
      sweep(first + 24, west, south, west, north, -outward, 0, upward);
      sweep(first + 36, east, south, west, south, 0, -outward, upward);
      sweep(first + 48, east, north, east, south, outward, 0, upward);

      const red = 0.1 + 0.9 * near;
      const green = 0.6 - 0.3 * near;
      const blue = 1 - 0.8 * near;
      for (let at = clone * 25; at < clone * 25 + 25; at += 5) {
        styles[at] = red;
        styles[at + 1] = green;
        styles[at + 2] = blue;
        styles[at + 3] = 1;
        styles[at + 4] = 2;
      }
    }
  }
  return {points, draw};
}

const {points, draw} = foldGrid(clones);

let best = Infinity;
const deadline = performance.now() + seconds * 1000;
do {
  const start = performance.now();
  for (let frame = 1; frame <= framesPerRound; frame++) draw(frame / framesPerSecond);
  best = Math.min(best, (performance.now() - start) / framesPerRound);
} while (performance.now() < deadline);

// Every stroke is closed, so there are as many segments as points.
const segments = points.length / 3;
const checksum = points.reduce((sum, coordinate) => sum + Math.abs(coordinate), 0) / segments;
console.log(JSON.stringify({ms_per_frame: best, segments, checksum}));
