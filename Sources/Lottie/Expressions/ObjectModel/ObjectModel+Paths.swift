extension ObjectModel {
  /// The value of a path property. It never changes, so it is shared and not copied.
  static let paths = #"""
    class PathValue {
      // As the host has them: whether it is closed, and then a point and two tangents for each vertex.
      #numbers;
      #polyline;

      constructor(numbers) {
        this.#numbers = numbers;
        Object.freeze(this);
      }

      static numbersOf(path) { return path.#numbers; }

      points() { return this.#pairs(1); }
      inTangents() { return this.#pairs(3); }
      outTangents() { return this.#pairs(5); }
      isClosed() { return this.#numbers[0] === 1; }

      pointOnPath(share = 0.5) {
        const { from, to, part } = this.#stepAt(share);
        return sum(from, mul(sub(to, from), part));
      }

      tangentOnPath(share = 0.5) {
        const { from, to } = this.#stepAt(share);
        return globalFunctions.normalize(sub(to, from));
      }

      normalOnPath(share = 0.5) {
        const [x, y] = this.tangentOnPath(share);
        return [-y, x];
      }

      #pairs(first) {
        const pairs = [];
        for (let index = first; index < this.#numbers.length; index += 6) {
          pairs.push([this.#numbers[index], this.#numbers[index + 1]]);
        }
        return pairs;
      }

      // The short line that a share of the length falls on.
      #stepAt(share) {
        const line = this.#polyline ??= this.#flatten();
        const distance = Math.max(0, Math.min(share, 1)) * line.at(-1).distance;
        const end = Math.max(1, line.findIndex(step => step.distance >= distance));
        const [from, to = from] = [line[end - 1], line[end]];
        const part = (distance - from.distance) / (to.distance - from.distance || 1);
        return { from: from.point, to: to.point, part };
      }

      #flatten() {
        const stepsPerSide = 64;
        const [points, ins, outs] = [this.points(), this.inTangents(), this.outTangents()];
        const line = [{ point: points[0], distance: 0 }];
        for (let side = 0; side < points.length - (this.isClosed() ? 0 : 1); side++) {
          const next = (side + 1) % points.length;
          const [a, d] = [points[side], points[next]];
          const [b, c] = [sum(a, outs[side]), sum(d, ins[next])];
          for (let step = 1; step <= stepsPerSide; step++) {
            const t = step / stepsPerSide;
            const s = 1 - t;
            const along = axis => s * s * (s * a[axis] + 3 * t * b[axis]) + t * t * (3 * s * c[axis] + t * d[axis]);
            const point = [along(0), along(1)];
            const last = line[line.length - 1];
            const gap = Math.hypot(point[0] - last.point[0], point[1] - last.point[1]);
            if (gap > 0) line.push({ point, distance: last.distance + gap });
          }
        }
        return line;
      }
    }

    function createPath(points = [[0, 0], [100, 0], [100, 100], [0, 100]], ins = [], outs = [], isClosed = true) {
      if (points.length > longestResult) throw Error(`the path is over the limit of ${longestResult} vertices`);
      const numbers = [plain(isClosed) ? 1 : 0];
      for (let index = 0; index < points.length; index++) {
        for (const pair of [points[index], ins?.[index] ?? [0, 0], outs?.[index] ?? [0, 0]]) {
          numbers.push(+pair[0], +pair[1]);
        }
      }
      return new PathValue(numbers);
    }
    """#
}
