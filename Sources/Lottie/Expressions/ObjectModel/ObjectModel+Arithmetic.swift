extension ObjectModel {
  /// The global functions: vectors, interpolation, colours, random numbers and times. Exporters replace each operator
  /// by a call, because After Effects' operators also work on vectors.
  static let arithmetic = #"""
    const { Array, Error, Math, Number, Object, Proxy, Reflect, String, Symbol } = globalThis;
    const { isArray } = Array;
    const onValues = body => (...values) => body(...values.map(plain));

    // The shorter vector is filled up with zeros, and a number is a vector of one.
    function componentwise(a, b, combine) {
      if (!isArray(a) && !isArray(b)) return combine(a, b);
      if (!isArray(a)) a = [a];
      if (!isArray(b)) b = [b];
      return (a.length < b.length ? b : a).map((_, axis) => combine(a[axis] ?? 0, b[axis] ?? 0));
    }

    function sum(a, b) {
      a = plain(a);
      b = plain(b);
      return typeof a === "string" || typeof b === "string" ? a + b : componentwise(a, b, (x, y) => x + y);
    }

    const sub = (a, b) => componentwise(plain(a), plain(b), (x, y) => x - y);

    // A number acts on each component.
    const scaling = combine => (a, b) => {
      a = plain(a);
      b = plain(b);
      if (isArray(a)) return a.map((x, axis) => combine(x, isArray(b) ? b[axis] ?? 1 : b));
      return isArray(b) ? b.map(y => combine(a, y)) : combine(a, b);
    };
    const mul = scaling((x, y) => x * y);
    const div = scaling((x, y) => x / y);
    const mod = scaling((x, y) => x % y);
    const dot = onValues((a, b) => a.reduce((total, x, axis) => total + x * (b[axis] ?? 0), 0));

    function length(a, b = 0) {
      const difference = sub(a, b);
      return isArray(difference) ? Math.sqrt(dot(difference, difference)) : Math.abs(difference);
    }

    const interpolation = curve => onValues((t, ...rest) => {
      const [start, end, from, to] = rest.length < 4 ? [0, 1, ...rest] : rest;
      const [low, high] = start < end ? [start, end] : [end, start];
      const share = t <= low ? 0 : t >= high ? 1 : curve((t - low) / (high - low));
      return sum(mul(from, 1 - share), mul(to, share));
    });
    const smoothStep = t => t * t * (3 - 2 * t);
    const easeIn = t => t * t * (2 - t);

    // From 0 to 1, and the same for the same numbers.
    function hash(...numbers) {
      let bits = 0x9e3779b9;
      for (const number of numbers) {
        bits = Math.imul(bits ^ number ^ Math.imul(number % 1 * 1e9, 0x27d4eb2f), 0x85ebca6b);
        bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
        bits ^= bits >>> 16;
      }
      return (bits >>> 0) / 2 ** 32;
    }

    // Goes smoothly through a random value from -1 to 1 at each whole point.
    function noise(point, corner = []) {
      if (point.length === 0) return 2 * hash(...corner) - 1;
      const [x, ...rest] = point;
      const cell = Math.floor(x);
      const share = smoothStep(x - cell);
      return (1 - share) * noise(rest, [...corner, cell]) + share * noise(rest, [...corner, cell + 1]);
    }

    function uniform() {
      if (!current.isTimeless) current.varies = true;
      return hash(current.node.id, current.seed, current.isTimeless ? 0 : current.frame, current.draws++);
    }

    // Nine in ten lie between 0 and 1.
    const gaussian = () => 0.5 + 0.304 * Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
    const randomIn = draw => onValues((a = 1, b) =>
      componentwise(b === undefined ? 0 : a, b ?? a, (low, high) => low + (high - low) * draw()));

    function rgbToHsl([red, green, blue, alpha = 1]) {
      const high = Math.max(red, green, blue);
      const chroma = high - Math.min(red, green, blue);
      const lightness = high - chroma / 2;
      if (chroma === 0) return [0, 0, lightness, alpha];
      const sixths = high === red ? (green - blue) / chroma + 6
        : high === green ? (blue - red) / chroma + 2 : (red - green) / chroma + 4;
      return [sixths % 6 / 6, chroma / (1 - Math.abs(2 * lightness - 1)), lightness, alpha];
    }

    function hslToRgb([hue, saturation, lightness, alpha = 1]) {
      const reach = saturation * Math.min(lightness, 1 - lightness);
      const channel = start => {
        const twelfths = (start + 12 * (hue - Math.floor(hue))) % 12;
        return lightness - reach * Math.max(-1, Math.min(twelfths - 3, 9 - twelfths, 1));
      };
      return [channel(0), channel(8), channel(4), alpha];
    }

    function hexToRgb(text) {
      let digits = text.replace(/^(#|0x)/i, "");
      if (digits.length < 6) digits = digits.replace(/./g, "$&$&");
      return [0, 2, 4, 6].map(start => parseInt(digits.substr(start, 2) || "ff", 16) / 255);
    }

    const globalFunctions = {
      sum, add: sum, sub, mul, div, mod, dot, length,
      $bm_sum: sum, $bm_sub: sub, $bm_mul: mul, $bm_div: div, $bm_mod: mod,
      $bm_neg: value => mul(value, -1),
      $bm_isInstanceOfArray: isArray,
      cross: onValues(([x, y, z = 0], [u, v, w = 0]) => [y * w - z * v, z * u - x * w, x * v - y * u]),
      normalize: vector => div(vector, length(vector) || 1),
      clamp: onValues((value, a, b) => componentwise(
        componentwise(value, componentwise(a, b, Math.min), Math.max), componentwise(a, b, Math.max), Math.min)),
      lookAt(from, to) {
        const [x, y, z = 0] = sub(to, from);
        return mul([Math.atan2(-y, z), Math.atan2(x, Math.hypot(y, z)), 0], 180 / Math.PI);
      },
      linear: interpolation(t => t),
      ease: interpolation(smoothStep),
      easeIn: interpolation(easeIn),
      easeOut: interpolation(t => 1 - easeIn(1 - t)),
      degreesToRadians: degrees => degrees * Math.PI / 180,
      radiansToDegrees: radians => radians * 180 / Math.PI,
      rgbToHsl: onValues(rgbToHsl), hslToRgb: onValues(hslToRgb), hexToRgb: onValues(hexToRgb),
      random: randomIn(uniform),
      gaussRandom: randomIn(gaussian),
      noise: onValues(point => noise([point].flat().slice(0, 3))),
      seedRandom(seed, isTimeless = false) {
        Object.assign(current, { seed: +seed, isTimeless: plain(isTimeless), draws: 0 });
      },
      timeToFrames: (time = now(), rate = frameRate) => Math.floor(time * rate + 1e-6),
      framesToTime: (frames, rate = frameRate) => frames / rate,
      posterizeTime(rate) {
        current.heldFrame = rate > 0 ? frameAt(Math.floor(now() * rate + 1e-6) / rate) : 0;
      },
      comp: name => viewOf(compositionNamed(plain(name))),
      createPath: (...parts) => createPath(...parts),
      timeToTimecode(time = now(), rate = 30) {
        const frames = Math.floor(Math.abs(time) * rate + 1e-6);
        const parts = [frames / rate / 3600, frames / rate / 60 % 60, frames / rate % 60, frames % rate];
        return (time < 0 ? "-" : "") + parts.map(part => String(Math.floor(part)).padStart(2, "0")).join(":");
      },
      timeToCurrentFormat: (time, rate = Math.round(frameRate)) => globalFunctions.timeToTimecode(time, rate),
    };
    // The spellings of the first versions of After Effects.
    globalFunctions.degrees_to_radians = globalFunctions.degreesToRadians;
    globalFunctions.radians_to_degrees = globalFunctions.radiansToDegrees;
    """#
}
