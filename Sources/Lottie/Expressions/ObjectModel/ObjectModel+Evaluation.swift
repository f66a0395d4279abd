extension ObjectModel {
  /// Compiles and runs expressions, and keeps their results.
  ///
  /// A result must not depend on what has run before it. So each run has variables of its own, and a result is
  /// kept only if it would be the same whichever expression had asked for it.
  static let evaluation = #"""
    // As in ExpressionRuntime.
    const Request = { sample: 0, contentBounds: 1, reportFailure: 2 };

    function send(numbers) {
      shared[0] = numbers.length;
      for (let index = 0; index < numbers.length; index++) shared[index + 1] = numbers[index];
    }

    function received() {
      const numbers = [];
      for (let index = 1; index <= shared[0]; index++) numbers.push(shared[index]);
      return numbers;
    }

    function ask(numbers, ...text) {
      send(numbers);
      host(...text);
      return received();
    }

    // The runs in progress, the innermost last.
    const runs = [];
    let current = null;
    // Counts the reads whose result depends on which expressions are running.
    let unsettledReads = 0;
    let textUnit = { index: 1, count: 1 };

    function now() {
      current.varies = true;
      return current.frame / frameRate;
    }

    const ofTextUnit = key => () => {
      current.varies = true;
      unsettledReads++;
      return textUnit[key];
    };

    // The variables of a run. The members of its property and of its layer are variables too.
    const variables = {
      __proto__: null,
      time: now,
      thisProperty: viewOf,
      thisLayer: node => viewOf(node.layer),
      thisComp: node => viewOf(node.layer.parent),
      textIndex: ofTextUnit("index"),
      textTotal: ofTextUnit("count"),
      selectorValue: () => [100, 100, 100],
      name: node => node.layer.name,
      // Exporters put this before a bare `position`, `scale`, `rotation` or `anchorPoint`.
      $bm_transform: node => memberOf(node.layer, "transform"),
    };
    const layerGroups = ["content", "effect", "mask", "text", "timeRemap", "transform"];

    function readerOf(name) {
      if (name in variables) return variables[name];
      if (name in membersByKind.property) return membersByKind.property[name];
      if (name in layerMembers || layerGroups.includes(name)) return node => memberOf(node.layer, name);
      // A parameter is found far more quickly than a member of the frozen global object.
      if (!Object.hasOwn(globalThis, name) || name === "eval") return;
      const value = globalThis[name];
      return () => value;
    }

    function isVariableName(name) {
      try {
        return Boolean(Function(name, ""));
      } catch {
        return false;
      }
    }

    // Each variable that the source mentions becomes a parameter, and so does each name that it assigns to, which
    // would otherwise be global. Exporters put the result in $bm_rt. Without that, it is the last statement's.
    function compile(source) {
      const assigned = new Set(source.match(/(?<![\w$])[a-z_$][\w$]*(?=\s*([-+*\/%]?=[^=]|\s(in|of)\s))/gi));
      const names = [...new Set(source.match(/(?<![\w$]|[\w$)\]]\.)[a-z_$][\w$]*/gi))]
        .filter(name => readerOf(name) || (assigned.has(name) && isVariableName(name)));
      const wrapped = text => Function(...names, `${text}\n;return $bm_rt`);
      let body;
      try {
        body = source.includes("$bm_rt")
          ? wrapped(source) : Function(...names, `return eval(${JSON.stringify(source)})`);
      } catch {
        // Only in a block may `let` declare the name of a parameter.
        body = wrapped(`{${source}\n}`);
      }
      const readers = names.map(name => readerOf(name) ?? (() => undefined));
      return { body: freezeAll(body), readers };
    }
    const compiledBySource = new Map();

    // The result in the form of the property's keyframes.
    function conformed(given, node) {
      const { texts, isPath = false, size } = node.data;
      let result = plain(typeof given === "function" ? given.path : given);
      if (node.isSelector && size > 1 && typeof result === "number") result = [result, result, result];
      if (result === undefined || result === null) throw Error("it gives no value");
      if (texts) {
        const text = String(result);
        if (text.length > longestResult) throw Error(`the text is over the limit of ${longestResult} characters`);
        return text;
      }
      if (isPath !== result instanceof PathValue || (size > 1 && !(isArray(result) && result.length >= 2))) {
        throw Error(`it must give ${isPath ? "a path" : size > 1 ? "a list of numbers" : "a number"}`);
      }
      if (isPath) PathValue.numbersOf(result).forEach(finite);
      if (!(size > 1)) return isPath ? result : finite(isArray(result) ? result[0] : result);
      // A depth or an alpha may be left out.
      const numbers = [];
      for (let axis = 0; axis < size; axis++) {
        numbers.push(finite(result[axis] ?? (axis < 2 ? NaN : keyframed(node, current.frame)[axis])));
      }
      return numbers;
    }

    function finite(value) {
      const number = +value;
      if (!Number.isFinite(number)) throw Error("its result is not a finite number");
      return number;
    }

    function numbersOf(value) {
      if (typeof value === "string") return Array.from(value, character => character.codePointAt(0));
      return value instanceof PathValue ? PathValue.numbersOf(value) : isArray(value) ? value : [value];
    }

    function describe(error) {
      try {
        const withoutSource = String(error?.message ?? error).replace(/ \(evaluating.*|\. \(In '.*/s, "");
        return withoutSource.replace(/[\0-\x1f\x7f-\x9f]/g, " ").slice(0, 200);
      } catch {
        return "it throws";
      }
    }

    function runOnce(node) {
      const source = node.data.x;
      if (!node.compiled && !compiledBySource.has(source)) compiledBySource.set(source, compile(source));
      const { body, readers } = node.compiled ??= compiledBySource.get(source);
      const values = [];
      for (let index = 0; index < readers.length; index++) values.push(readers[index](node));
      return conformed(body.apply(viewOf(node.layer), values), node);
    }

    function run(node, frame) {
      const outer = current;
      const own = {
        node, frame, heldFrame: frame, value: null, varies: false, isCyclic: false,
        seed: 0, isTimeless: false, draws: 0,
      };
      runs.push(current = own);
      node.isRunning = true;
      try {
        own.value = runOnce(node);
        if (own.heldFrame !== frame) {
          Object.assign(own, { frame: own.heldFrame, seed: 0, isTimeless: false, draws: 0 });
          own.value = runOnce(node);
        }
        if (own.isCyclic) throw Error();
      } catch (error) {
        const cause = own.isCyclic ? "it depends on itself" : describe(error);
        if (!node.hasFailed) ask([Request.reportFailure, node.id], cause);
        node.hasFailed = true;
        own.value = keyframed(node, frame);
      }
      node.isRunning = false;
      runs.pop();
      current = outer;
      return own;
    }

    // An expression that reads its own property gets the keyframes. One that does so through others fails, and they
    // all do, unless the reader is lenient.
    function valueOf(node, frame, isLenient = false) {
      if (node.parts) {
        const isOwn = node.parts.includes(current.node);
        return node.parts.map(part => part ? valueOf(part, frame, isLenient || isOwn) : 0);
      }
      if (node.data.x === undefined || node === current.node) return keyframed(node, frame);
      if (node.isRunning) {
        unsettledReads++;
        if (isLenient) return keyframed(node, frame);
        for (const run of runs.slice(runs.findIndex(run => run.node === node))) run.isCyclic = true;
        throw Error("it depends on itself");
      }
      const results = node.results ??= new Map();
      let result = results.get(frame);
      if (!result) {
        const unsettledBefore = unsettledReads;
        result = run(node, frame);
        const mostResults = 32;
        if (results.size >= mostResults) results.clear();
        if (unsettledReads === unsettledBefore) results.set(frame, result);
      }
      current.varies ||= result.varies;
      return result.value;
    }

    // Gives whether the value may differ at other frames, and then its numbers. `depth` is above 0 while the host
    // draws a layer to measure it.
    function evaluateForHost() {
      const [frame, depth, composition, layer, property, index, count] = received();
      // A call that was stopped has left its runs behind.
      if (depth === 0 && runs.length > 0) for (const { node } of runs.splice(0)) node.isRunning = false;
      expanded(compositions[composition].children[layer]);
      const outer = current;
      const outerUnit = textUnit;
      const caller = current = { node: null, frame, varies: false };
      textUnit = { index, count };
      const value = valueOf(propertyNodes.get(property), frame, true);
      current = outer;
      textUnit = outerUnit;
      send([+caller.varies].concat(numbersOf(value)));
    }
    """#
}
