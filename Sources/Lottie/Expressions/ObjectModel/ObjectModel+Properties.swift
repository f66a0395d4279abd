extension ObjectModel {
  /// The members of a property: its keys, its values at other times, and its loops.
  static let properties = #"""
    // A time comes from a division, so one that should be a whole frame can land beside it.
    function frameAt(time) {
      const frame = time * frameRate;
      return Math.abs(frame - Math.round(frame)) < 1e-6 ? Math.round(frame) : frame;
    }

    const frameOf = time => time === undefined ? current.frame : frameAt(time);

    function keyframed(node, frame) {
      const { keys, texts, isPath } = node.data;
      if (keys.length > 0) current.varies = true;
      if (texts) return texts[Math.max(0, keys.findLastIndex(key => key <= frame))];
      if (node.parts) return node.parts.map(part => part ? valueOf(part, frame) : 0);
      // Outside its keys, a property stands still.
      const within = keys.length === 0 ? 0 : Math.max(keys[0] - 1, Math.min(frame, keys[keys.length - 1]));
      if (node.sampledFrame !== within) {
        const numbers = ask([Request.sample, node.id, within]);
        node.sampled = isPath ? new PathValue(numbers) : numbers.length === 1 ? numbers[0] : numbers;
        node.sampledFrame = within;
      }
      return node.sampled;
    }

    function velocityOf(node, frame, valueAt = valueOf) {
      const seconds = 0.001;
      return div(sub(valueAt(node, frame), valueAt(node, frame - seconds * frameRate)), seconds);
    }

    class Key {
      constructor(index, time, value) {
        this.index = index;
        this.time = time;
        this.value = this[plainValue] = value;
      }

      valueOf() { return this.value; }
    }

    // Exporters' scripts also read a key as a list of its components.
    function keyOf(node, index) {
      const frame = node.data.keys[index - 1] ?? missing("key", +index);
      const { varies } = current;
      const value = copyOf((node.keyValues ??= [])[index] ??= keyframed(node, frame));
      current.varies = varies;
      const key = new Key(+index, frame / frameRate, value);
      if (!isArray(value)) key[0] = value;
      else for (let axis = 0; axis < value.length; axis++) key[axis] = value[axis];
      return key;
    }

    function nearestIndex(frames, frame) {
      let best = 0;
      for (let index = 1; index < frames.length; index++) {
        if (Math.abs(frames[index] - frame) < Math.abs(frames[best] - frame)) best = index;
      }
      return best + 1;
    }

    // Repeats the frames from `edge`, the first or the last key, back to `other`.
    function loop(node, type, edge, other, direction) {
      const { frame } = current;
      const beyond = (frame - edge) * direction;
      const span = Math.abs(edge - other);
      const at = inward => copyOf(keyframed(node, edge - inward * direction));
      if (!(beyond > 0 && span > 0)) return copyOf(keyframed(node, frame));
      const rounds = Math.floor(beyond / span);
      const into = beyond - rounds * span;
      switch (String(type).toLowerCase()) {
        case "cycle": return at(span - into);
        case "pingpong": return at(rounds % 2 === 0 ? into : span - into);
        case "offset": return sum(at(span - into), mul(sub(at(0), at(span)), rounds + 1));
        case "continue": return sum(at(0), mul(sub(at(0), at(0.001)), beyond / 0.001));
        default: missing("kind of loop", type);
      }
    }

    // The loop is as long as `size` says, in the count of keys or in seconds. With 0, it has all the keys.
    const looping = (direction, isInSeconds) => node => (type = "cycle", size = 0) => {
      const keys = direction > 0 ? node.data.keys.toReversed() : node.data.keys;
      const other = isInSeconds ? keys[0] - direction * frameAt(size) : keys[Math.floor(size)];
      return loop(node, type, keys[0], size > 0 && other !== undefined ? other : keys.at(-1), direction);
    };

    // After Effects does not publish its noise, so this moves alike but not the same.
    const wiggleOffset = (axis, frequency, amount, octaves = 1, falloff = 0.5, time = now()) => {
      let offset = 0;
      for (let octave = 0; octave < Math.min(octaves, 16); octave++) {
        const seed = [current.node.id, current.seed, axis, octave];
        offset += amount * falloff ** octave * noise([time * frequency * 2 ** octave + hash(...seed)], seed);
      }
      return offset;
    };

    const pathMember = (name, timeArgument) => node => (...values) =>
      valueOf(node, frameOf(values[timeArgument]))[name](values[0]);

    const propertyMembers = {
      __proto__: null,
      value: node => copyOf(valueOf(node, current.frame)),
      valueAtTime: node => time => copyOf(valueOf(node, frameAt(time))),
      getValueAtTime: node => propertyMembers.valueAtTime(node),
      velocity: node => velocityOf(node, current.frame),
      velocityAtTime: node => time => velocityOf(node, frameAt(time)),
      speed: node => length(velocityOf(node, current.frame)),
      speedAtTime: node => time => length(velocityOf(node, frameAt(time))),
      numKeys: node => node.data.keys.length,
      key: node => index => keyOf(node, index),
      nearestKey: node => time => keyOf(node, nearestIndex(node.data.keys, frameAt(time))),
      loopIn: looping(-1, false),
      loopOut: looping(1, false),
      loop_in: looping(-1, false),
      loop_out: looping(1, false),
      loopInDuration: looping(-1, true),
      loopOutDuration: looping(1, true),
      wiggle: node => (frequency, amount, octaves, falloff, time) => {
        const moved = (x, axis) => x + wiggleOffset(axis, frequency, amount, octaves, falloff, time);
        const value = valueOf(node, frameOf(time));
        return isArray(value) ? value.map(moved) : moved(value, 0);
      },
      temporalWiggle: node => (...settings) =>
        copyOf(valueOf(node, frameAt((settings[4] ?? now()) + wiggleOffset(0, ...settings)))),
      smooth: node => (seconds = 0.2, samples = 5, time) => {
        let total = 0;
        for (let sample = 0; sample < samples; sample++) {
          const offset = samples > 1 ? sample / (samples - 1) - 0.5 : 0;
          total = sum(total, valueOf(node, frameOf(time) + offset * seconds * frameRate));
        }
        return div(total, Math.ceil(samples));
      },
      points: pathMember("points", 0),
      inTangents: pathMember("inTangents", 0),
      outTangents: pathMember("outTangents", 0),
      isClosed: pathMember("isClosed", 0),
      pointOnPath: pathMember("pointOnPath", 1),
      tangentOnPath: pathMember("tangentOnPath", 1),
      normalOnPath: pathMember("normalOnPath", 1),
      createPath: () => createPath,
    };
    """#
}
