extension ObjectModel {
  /// Builds After Effects' tree of groups and properties from a layer's JSON, when the layer is first looked at.
  static let tree = #"""
    // For each key of the JSON: the name that After Effects shows, its match name, and any other names.
    const vector = name => "ADBE Vector " + name;
    const gradientNames = {
      s: ["Start Point", vector("Grad Start Pt")], e: ["End Point", vector("Grad End Pt")],
      h: ["Highlight Length", vector("Grad HiLite Length")], a: ["Highlight Angle", vector("Grad HiLite Angle")],
    };
    const fillNames = { c: ["Color", vector("Fill Color")], o: ["Opacity", vector("Fill Opacity")] };
    const strokeNames = {
      c: ["Color", vector("Stroke Color")], o: ["Opacity", vector("Stroke Opacity")],
      w: ["Stroke Width", vector("Stroke Width")], ml2: ["Miter Limit", vector("Stroke Miter Limit")],
    };
    const namesByType = {
      __proto__: null,
      transform: {
        a: ["Anchor Point", "ADBE Anchor Point", "pointOfInterest"], p: ["Position", "ADBE Position"],
        s: ["Scale", "ADBE Scale"], or: ["Orientation", "ADBE Orientation"], o: ["Opacity", "ADBE Opacity"],
        rx: ["X Rotation", "ADBE Rotate X"], ry: ["Y Rotation", "ADBE Rotate Y"],
        rz: ["Z Rotation", "ADBE Rotate Z", "Rotation", "rotation"], r: ["Rotation", "ADBE Rotate Z", "zRotation"],
      },
      splitPosition: {
        x: ["X Position", "ADBE Position_0"], y: ["Y Position", "ADBE Position_1"],
        z: ["Z Position", "ADBE Position_2"],
      },
      mask: {
        pt: ["Mask Path", "ADBE Mask Shape", "maskShape", "path"], f: ["Mask Feather", "ADBE Mask Feather"],
        o: ["Mask Opacity", "ADBE Mask Opacity"], x: ["Mask Expansion", "ADBE Mask Offset"],
      },
      text: { d: ["Source Text", "ADBE Text Document"] },
      textSelector: {
        s: ["Start", "ADBE Text Percent Start"], e: ["End", "ADBE Text Percent End"],
        o: ["Offset", "ADBE Text Percent Offset"], a: ["Amount", "ADBE Text Selector Max Amount"],
      },
      textProperties: {
        a: ["Anchor Point"], p: ["Position"], s: ["Scale"], r: ["Rotation"], o: ["Opacity"], t: ["Tracking Amount"],
        fc: ["Fill Color"], sc: ["Stroke Color"], sw: ["Stroke Width"], sk: ["Skew"],
      },
      tr: {
        a: ["Anchor Point", vector("Anchor")], p: ["Position", vector("Position")], s: ["Scale", vector("Scale")],
        r: ["Rotation", vector("Rotation")], o: ["Opacity", vector("Group Opacity")],
        sk: ["Skew", vector("Skew")], sa: ["Skew Axis", vector("Skew Axis")],
        so: ["Start Opacity"], eo: ["End Opacity"],
      },
      sh: { ks: ["Path", vector("Shape"), "shape"] },
      rc: {
        s: ["Size", vector("Rect Size")], p: ["Position", vector("Rect Position")],
        r: ["Roundness", vector("Rect Roundness")],
      },
      el: { s: ["Size", vector("Ellipse Size")], p: ["Position", vector("Ellipse Position")] },
      sr: {
        pt: ["Points", vector("Star Points")], p: ["Position", vector("Star Position")],
        r: ["Rotation", vector("Star Rotation")],
        ir: ["Inner Radius", vector("Star Inner Radius")], or: ["Outer Radius", vector("Star Outer Radius")],
        // After Effects misspells these two.
        is: ["Inner Roundness", vector("Star Inner Roundess")], os: ["Outer Roundness", vector("Star Outer Roundess")],
      },
      fl: fillNames, gf: { ...fillNames, ...gradientNames }, st: strokeNames, gs: { ...strokeNames, ...gradientNames },
      tm: { s: ["Start", vector("Trim Start")], e: ["End", vector("Trim End")], o: ["Offset", vector("Trim Offset")] },
      rp: { c: ["Copies", vector("Repeater Copies")], o: ["Offset", vector("Repeater Offset")] },
      rd: { r: ["Radius", vector("RoundCorner Radius")] },
      op: { a: ["Amount", vector("Offset Amount")] },
      pb: { a: ["Amount", vector("PuckerBloat Amount")] },
      zz: { s: ["Size", vector("Zigzag Size")], r: ["Ridges Per Segment", vector("Zigzag Detail")] },
      tw: { a: ["Angle", vector("Twist Angle")], c: ["Center", vector("Twist Center")] },
    };

    const propertyNodes = new Map();
    const listOf = value => isArray(value) ? value.filter(item => item && typeof item === "object") : [];

    function addNode(kind, parent, data, names, index = data.ix) {
      const node = {
        kind, parent, data, layer: parent?.layer, name: String(names[0] ?? ""), matchName: names[1] ?? "",
        index: index ?? (parent?.children.length ?? 0) + 1, children: [],
        byName: kind === "property" ? null : new Map(),
        view: null, id: data.property, parts: null, sampled: null, sampledFrame: NaN, keyValues: null,
        compiled: null, isRunning: false, hasFailed: false, results: null,
      };
      if (!parent) return node;
      parent.children.push(node);
      // Of two with one name, the first is found.
      for (const name of [...names, node.index]) if (!parent.byName.has(name)) parent.byName.set(name, node);
      return node;
    }

    // One that After Effects names itself is also a member of its group, as "Anchor Point" is `anchorPoint`.
    const withMemberName = names =>
      [...names, names[1] ?? "", names[0][0].toLowerCase() + names[0].slice(1).replaceAll(" ", "")];
    const addGroup = (parent, names, index, data = {}) => addNode("group", parent, data, withMemberName(names), index);
    const addItem = (parent, data, index) => addNode("group", parent, data, [data.nm, data.mn], index);

    function addProperty(parent, data, names, index) {
      if (data?.property === undefined) return;
      const node = addNode("property", parent, data, names, index);
      propertyNodes.set(node.id, node);
      return node;
    }

    function addProperties(parent, data, type) {
      return Object.entries(namesByType[type] ?? {})
        .map(([key, names]) => addProperty(parent, data?.[key], withMemberName(names)));
    }

    function addShapes(contents, items) {
      for (const item of listOf(items).filter(item => item.ty !== "tr")) {
        const node = addItem(contents, item);
        addProperties(node, item, item.ty);
        if (item.ty === "gr") addShapes(addGroup(node, ["Contents", "ADBE Vectors Group", "content"], 2), item.it);
        const transform = item.tr ?? listOf(item.it).find(inner => inner.ty === "tr");
        if (transform) addProperties(addGroup(node, ["Transform", vector("Transform Group")], 3), transform, "tr");
        addProperty(node, item.g?.k, withMemberName(["Colors", vector("Grad Colors")]));
        if (!isArray(item.d)) continue;
        const dashes = addGroup(node, ["Dashes", vector("Stroke Dashes"), "dash"]);
        for (const { nm, v } of listOf(item.d)) {
          addProperty(dashes, v, [String(nm).replace(/^./, first => first.toUpperCase()), "", nm]);
        }
      }
    }

    // After Effects numbers an effect's controls straight through its groups.
    function addControls(effect, controls) {
      for (const control of listOf(controls)) {
        const node = addProperty(effect, control.v, [control.nm, control.mn], control.ix);
        if (node && control.ty === 10) node.kind = "layerControl";
        addControls(effect, control.ef);
      }
    }

    function addText(text, data) {
      addProperties(text, data, "text");
      const animators = addGroup(text, ["Animators", "ADBE Text Animators", "animator"], 4);
      for (const item of listOf(data.a)) {
        const animator = addItem(animators, item);
        const selectors = addGroup(animator, ["Selectors", "ADBE Text Selectors", "selector"]);
        const selector = addGroup(selectors, ["Range Selector 1", "ADBE Text Selector"]);
        addProperties(selector, item.s, "textSelector");
        // Exporters write an expression on the selector, or on its amount.
        const amount = addProperty(selector, item.s, ["Amount"]) ?? selector.byName.get("Amount");
        if (amount) amount.isSelector = true;
        const properties = addGroup(animator, ["Properties", "ADBE Text Animator Properties", "property"]);
        addProperties(properties, item.a, "textProperties");
      }
    }

    // Those that have no name here cannot be read, but their own expressions still run.
    function addOtherProperties(group, data) {
      if (!data || typeof data !== "object") return;
      if (data.property === undefined) Object.values(data).forEach(inner => addOtherProperties(group, inner));
      else if (!propertyNodes.has(data.property)) addProperty(group, data, []);
    }

    function expanded(layer) {
      if (layer.kind !== "layer" || layer.isExpanded) return layer;
      const { data } = layer;
      // An expression that is stopped may leave a layer half built.
      layer.children = [];
      layer.byName.clear();
      if (data.shapes) addShapes(addGroup(layer, ["Contents", "ADBE Root Vectors Group", "content"], 2), data.shapes);
      if (data.t) addText(addGroup(layer, ["Text", "ADBE Text Properties"], 2), data.t);
      const masks = addGroup(layer, ["Masks", "ADBE Mask Parade", "mask"], 3);
      for (const mask of listOf(data.masksProperties)) addProperties(addItem(masks, mask), mask, "mask");
      const effects = addGroup(layer, ["Effects", "ADBE Effect Parade", "effect"], 4);
      for (const effect of listOf(data.ef)) addControls(addItem(effects, effect), effect.ef);
      const transform = addGroup(layer, ["Transform", "ADBE Transform Group", 6], 5);
      addProperties(transform, data.ks, "transform");
      if (data.ks?.p?.s) {
        const parts = addProperties(transform, data.ks.p, "splitPosition");
        const names = withMemberName(["Position", "ADBE Position"]);
        addNode("property", transform, { keys: [], size: 3 }, names, 2).parts = parts;
      }
      addProperty(layer, data.tm, withMemberName(["Time Remap", "ADBE Time Remapping"]));
      addOtherProperties(addGroup(layer, ["Others"], 0), data);
      layer.isExpanded = true;
      return layer;
    }

    const compositions = JSON.parse(json).map((data, position) => {
      const composition = addNode("composition", null, data, [data.nm], position);
      for (const layerData of data.layers) {
        const layer = addNode("layer", composition, layerData ?? {}, [layerData?.nm], layerData?.ind);
        layer.layer = layer;
        layer.position = composition.children.length - 1;
      }
      return composition;
    });
    const frameRate = +compositions[0].data.fr;

    // Older files give a precomp's name and size only on the layers that show it.
    const sourceOf = layer => compositions.find(({ data }) => data.id !== null && data.id === layer.data.refId);
    for (const layer of compositions.flatMap(({ children }) => children).filter(({ data }) => data.ty === 0)) {
      const source = sourceOf(layer) ?? { data: {} };
      source.name ||= layer.name;
      source.data.w ??= layer.data.w;
      source.data.h ??= layer.data.h;
    }

    const missing = (what, key) => { throw Error(`there is no ${what} ${JSON.stringify(key)}`); };
    const compositionNamed = name => compositions.find(node => node.name === name) ?? missing("composition", name);
    const childOf = (node, key) => expanded(node).byName.get(key)
      ?? (node.kind === "layer" && typeof key === "string" ? transformOf(node).get(key) : undefined)
      ?? missing(node.kind === "composition" ? "layer" : `such item in "${node.name}":`, key);
    """#
}
