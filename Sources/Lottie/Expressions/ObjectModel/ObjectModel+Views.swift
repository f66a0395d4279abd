extension ObjectModel {
  /// What expressions see of nodes. A group is a function that finds its children. A property behaves as its value,
  /// which is worked out only when something needs it.
  static let views = #"""
    const membersByKind = {
      composition: compositionMembers, layer: layerMembers, group: groupMembers,
      property: Object.assign(Object.create(commonMembers), propertyMembers),
    };

    // Views and keys answer to this with their value.
    const plainValue = Symbol();
    const copyOf = value => isArray(value) ? value.slice() : value;

    function plain(value) {
      return typeof value === "object" && value !== null ? value[plainValue] ?? value : value;
    }

    function memberOf(node, name) {
      const child = node.kind === "layer" || node.kind === "group" ? expanded(node).byName.get(name) : undefined;
      return child ? viewOf(child) : membersByKind[node.kind][name]?.(node);
    }

    // Each view of a property has its own copy of the value, which an expression may change.
    const copyIn = state => state.value ??= copyOf(valueOf(state.node, state.frame));
    const propertyTraps = {
      get(state, name) {
        if (name === plainValue) return copyIn(state);
        if (name === Symbol.toPrimitive) return () => isArray(copyIn(state)) ? String(state.value) : state.value;
        if (name in membersByKind.property) return membersByKind.property[name](state.node);
        const member = copyIn(state)[name];
        return typeof member === "function" && name !== "constructor" ? member.bind(state.value) : member;
      },
      set: (state, name, value) => Reflect.set(Object(copyIn(state)), name, value),
      has: (state, name) => name in Object(copyIn(state)),
    };

    function viewOf(node) {
      if (node.kind === "layerControl") {
        const layer = node.layer.parent.byName.get(valueOf(node, current.frame));
        return layer ? viewOf(layer) : null;
      }
      if (node.kind !== "property") return node.view ??= groupView(node);
      // With a list behind it, the view of a vector counts as a list.
      const state = node.data.size > 1 ? [] : {};
      state.node = node;
      state.frame = current.frame;
      return new Proxy(state, propertyTraps);
    }

    function groupView(node) {
      const find = key => viewOf(childOf(node, plain(key)));
      // Nothing can be stored on it, or one frame could leave something for another.
      delete find.name;
      delete find.length;
      return new Proxy(Object.freeze(find), {
        get: (_, name) => name === Symbol.toPrimitive ? () => node.name : memberOf(node, name),
      });
    }
    """#
}
