extension ObjectModel {
  /// The members of groups, layers and compositions, and the conversions between their coordinates.
  static let layers = #"""
    const parentOf = layer => layer.data.parent === undefined ? undefined : layer.parent.byName.get(layer.data.parent);
    const transformOf = layer => expanded(layer).byName.get("transform").byName;

    // A layer and its parents. The host refuses a cycle of them only if it is drawn.
    function lineage(layer) {
      const layers = [];
      for (; layer && !layers.includes(layer); layer = parentOf(layer)) layers.push(layer);
      return layers;
    }

    function turn(point, axis, degrees) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const [sine, cosine] = [Math.sin(degrees * Math.PI / 180), Math.cos(degrees * Math.PI / 180)];
      [point[u], point[v]] = [point[u] * cosine - point[v] * sine, point[u] * sine + point[v] * cosine];
    }

    // From a layer's coordinates to its parent's, or back. A vector is not moved.
    //
    // Limb rigs often turn a layer by where its own points are, through other layers. As in After Effects, a property
    // that is being worked out then counts with its keyframes.
    function convertOnce(point, layer, frame, isInverse, isVector) {
      const transform = transformOf(layer);
      const read = (name, otherwise) => transform.has(name) ? valueOf(transform.get(name), frame, true) : otherwise;
      const [start, end] = isInverse ? ["position", "anchorPoint"] : ["anchorPoint", "position"];
      const is3D = layer.data.ddd === 1;
      const flat = value => [value[0], value[1], is3D ? value[2] ?? 0 : 0];
      if (!isVector) point = sub(point, flat(read(start, [0, 0])));
      if (point.some(x => x !== 0)) {
        const [x, y, z = 100] = read("scale", [100, 100]);
        const scale = [x / 100, y / 100, is3D ? z / 100 : 1];
        const [across, down] = layer.data.ao === 1 ? velocityOf(transform.get("position"), frame) : [1, 0];
        const turns = [[2, read("rotation", 0) + Math.atan2(down, across) * 180 / Math.PI]];
        if (is3D) {
          const orientation = read("orientation", [0, 0, 0]);
          turns.push([1, read("yRotation", 0)], [0, read("xRotation", 0)]);
          turns.push(...[2, 1, 0].map(axis => [axis, orientation[axis]]));
        }
        point = isInverse ? [...point] : mul(point, scale);
        for (const [axis, degrees] of isInverse ? turns.reverse() : turns) {
          turn(point, axis, isInverse ? -degrees : degrees);
        }
        if (isInverse) point = div(point, scale);
      }
      return isVector ? point : sum(point, flat(read(end, [0, 0])));
    }

    const conversion = ({ isInverse = false, isVector = false, usesCamera = false }) => layer => (given, time) => {
      const [x, y, z = 0] = plain(given);
      const layers = lineage(layer);
      const result = (isInverse ? layers.reverse() : layers)
        .reduce((point, each) => convertOnce(point, each, frameOf(time), isInverse, isVector), [+x, +y, +z]);
      const isInDepth = Math.abs(result[2]) > 1e-6 || layer.parent.children.some(({ data }) => data.ty === 13);
      if (usesCamera && layer.data.ddd === 1 && isInDepth) {
        throw Error("a conversion through the camera is not supported");
      }
      return result;
    };

    // Only a file's own composition has markers.
    function markersOf(list) {
      const markers = listOf(list);
      const key = wanted => {
        const index = typeof wanted === "string" ? markers.findIndex(({ cm }) => cm === wanted) + 1 : +wanted;
        const { tm, dr = 0, cm = "" } = markers[index - 1] ?? missing("marker", wanted);
        return { index, time: tm / frameRate, duration: dr / frameRate, comment: cm };
      };
      const nearestKey = time => key(nearestIndex(markers.map(({ tm }) => tm), frameAt(time)));
      return { numKeys: markers.length, key, nearestKey };
    }

    const commonMembers = {
      __proto__: null,
      name: node => node.name,
      _name: node => node.name,
      matchName: node => node.matchName,
      propertyIndex: node => node.index,
      propertyGroup: node => (levels = 1) => {
        let group = node;
        for (let level = 0; level < levels; level++) group = group.parent ?? missing("group at the level", levels);
        return viewOf(group);
      },
    };

    const isEnabled = ({ data }) => !data.hd && data.en !== 0;
    const groupMembers = {
      __proto__: commonMembers,
      numProperties: node => node.children.length,
      property: viewOf,
      param: viewOf,
      enabled: isEnabled,
      active: isEnabled,
    };

    const transformNames = ["anchorPoint", "position", "scale", "rotation", "opacity", "orientation"];
    const transformMember = name => layer =>
      transformOf(layer).has(name) ? viewOf(transformOf(layer).get(name)) : undefined;
    const layerSide = (key, solidKey) => layer =>
      layer.data[key] ?? layer.data[solidKey] ?? sourceOf(layer)?.data[key]
        ?? (layer.data.ty === 3 ? 100 : layer.parent.data[key]);

    const layerMembers = {
      __proto__: groupMembers,
      ...Object.fromEntries(transformNames.map(name => [name, transformMember(name)])),
      // The global functions are a layer's too.
      ...Object.fromEntries(Object.entries(globalFunctions).map(([name, body]) => [name, () => body])),
      time: now,
      sourceTime: layer => (time = now()) => {
        const remap = expanded(layer).byName.get("timeRemap");
        return remap ? valueOf(remap, frameAt(time)) : (time - layerMembers.startTime(layer)) / (layer.data.sr ?? 1);
      },
      index: layer => layer.index,
      parent: layer => parentOf(layer) && viewOf(parentOf(layer)),
      hasParent: layer => parentOf(layer) !== undefined,
      source: layer => sourceOf(layer) && viewOf(sourceOf(layer)),
      width: layerSide("w", "sw"),
      height: layerSide("h", "sh"),
      inPoint: layer => layer.data.ip / frameRate,
      outPoint: layer => layer.data.op / frameRate,
      startTime: layer => (layer.data.st ?? 0) / frameRate,
      threeDLayer: layer => layer.data.ddd === 1,
      hasVideo: () => true,
      active: layer => isEnabled(layer) && frameAt(now()) >= layer.data.ip && frameAt(now()) < layer.data.op,
      marker: () => markersOf([]),
      toWorld: conversion({}),
      toWorldVec: conversion({ isVector: true }),
      fromWorld: conversion({ isInverse: true }),
      fromWorldVec: conversion({ isInverse: true, isVector: true }),
      toComp: conversion({ usesCamera: true }),
      toCompVec: conversion({ isVector: true, usesCamera: true }),
      fromComp: conversion({ isInverse: true, usesCamera: true }),
      fromCompToSurface: conversion({ isInverse: true, usesCamera: true }),
      fromCompVec: conversion({ isInverse: true, isVector: true, usesCamera: true }),
      sourceRectAtTime: layer => (time = now(), includesStrokes = false) => {
        if (!layer.data.shapes && !layer.data.t) {
          return { left: 0, top: 0, width: layerMembers.width(layer), height: layerMembers.height(layer) };
        }
        // The host draws the layer to measure it, and cannot yet while the file is read.
        current.varies = true;
        unsettledReads++;
        const [left, top, width, height] =
          ask([Request.contentBounds, layer.parent.index, layer.position, frameAt(time), includesStrokes ? 1 : 0]);
        if (left === undefined) throw Error(`the layer "${layer.name}" is hidden, so it cannot be measured`);
        return { left, top, width, height };
      },
    };

    const compositionMembers = {
      __proto__: commonMembers,
      layer: node => (key, step) => viewOf(childOf(node, step === undefined ? plain(key) : key.index + step)),
      numLayers: node => node.children.length,
      width: node => node.data.w,
      height: node => node.data.h,
      // A file does not say how long a precomp is, so that lasts until its last layer ends.
      duration: ({ data }) => (data.op ?? data.layers.reduce((end, layer) => Math.max(end, layer.op), 0)) / frameRate,
      frameDuration: () => 1 / frameRate,
      displayStartTime: () => 0,
      pixelAspect: () => 1,
      marker: node => markersOf(node.data.markers),
    };
    """#
}
