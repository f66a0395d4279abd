extension ObjectModel {
  /// Takes the clock and all else that expressions have no use for out of the global scope, and freezes the rest.
  static let sandbox = #"""
    function freezeAll(object, seen = new Set()) {
      if (Object(object) !== object || seen.has(object)) return object;
      seen.add(object);
      for (const key of Reflect.ownKeys(object)) freezeAll(Object.getOwnPropertyDescriptor(object, key).value, seen);
      return Object.freeze(object);
    }

    const standardNames = `Array Boolean Error Function Infinity JSON Map Math NaN Number Object RangeError
      RegExp Set String Symbol SyntaxError TypeError decodeURI decodeURIComponent encodeURI encodeURIComponent escape
      eval globalThis isFinite isNaN parseFloat parseInt undefined unescape`.split(/\s+/);
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      if (!standardNames.includes(name)) delete globalThis[name];
    }
    // These remember the latest match.
    for (const name of Object.getOwnPropertyNames(RegExp)) {
      if (/^(\$|input|last|left|right)/.test(name)) delete RegExp[name];
    }
    Math.random = uniform;
    // Scripts use exceptions to find the ends of keys, and recording the stack would take most of their time.
    Error.stackTraceLimit = 0;

    // The engine cannot be stopped inside one of its own functions, and a list with gaps can be billions long at
    // no cost. So those functions refuse what is far larger than any expression needs.
    function checkSize(size) {
      const mostElements = 1e6;
      if (size > mostElements) throw RangeError(`a list or a text is over the limit of ${mostElements} elements`);
      return size;
    }

    function guard(owner, name, check) {
      const original = owner[name];
      owner[name] = function (...values) { return original.apply(check(this, values), values); };
    }

    function checkedList(list, values) {
      for (const value of values) if (isArray(value)) checkSize(value.length);
      if (!isArray(list)) return Array.from({ length: checkSize(+list.length) }, (_, index) => list[index]);
      checkSize(list.length);
      return list;
    }

    for (const name of Object.getOwnPropertyNames(Array.prototype)) {
      if (!["length", "constructor", "at", "push", "pop"].includes(name)) guard(Array.prototype, name, checkedList);
    }
    for (const name of ["repeat", "padStart", "padEnd"]) {
      guard(String.prototype, name, (text, values) => {
        checkSize((values[0] = +values[0]) * (name === "repeat" ? text.length : 1));
        return text;
      });
    }
    // With a function to call for each element, these two can be stopped.
    for (const [owner, name, keep] of [[JSON, "stringify", (_, value) => value], [Array, "from", value => value]]) {
      guard(owner, name, (self, values) => {
        if (typeof values[1] !== "function") values[1] = keep;
        return self;
      });
    }

    // A frozen method would keep a script's own objects from having one of that name.
    for (const name of ["constructor", "toString", "valueOf"]) {
      const inherited = Object.prototype[name];
      Object.defineProperty(Object.prototype, name, {
        __proto__: null,
        get: () => inherited,
        set(value) {
          Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
        },
      });
    }

    Object.assign(globalThis, globalFunctions);
    // Text that is given to `eval` may use variables that the expression itself does not mention.
    for (const name of [variables, propertyMembers, layerMembers].flatMap(Object.keys).concat(layerGroups)) {
      if (name in globalThis) continue;
      const read = readerOf(name);
      Object.defineProperty(globalThis, name, { get: () => read(current.node) });
    }
    freezeAll([globalThis, PathValue, Key]);
    """#
}
