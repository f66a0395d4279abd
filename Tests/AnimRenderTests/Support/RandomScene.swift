import Geometry

extension SeededRandom {
  /// A one-second scene that uses every drawing feature, partly still and partly moving.
  mutating func sceneText(width: Int, height: Int, isOpaque: Bool = true) -> String {
    let background = isOpaque ? #""white""# : pick([#""clear""#, color(), #""black""#])
    let layers = (0..<integer(3...7)).map { _ in layer(reach: Double(max(width, height)), depth: 0)
    }
    return """
      {"size": [\(width), \(height)], "fps": 12, "duration": 1, "background": \(background),
       "layers": [\(layers.joined(separator: ","))]}
      """
  }

  private mutating func color() -> String {
    "[\(number(0...1)), \(number(0...1)), \(number(0...1)), \(chance(0.5) ? 1 : number(0...1))]"
  }

  private mutating func layer(reach: Double, depth: Int) -> String {
    func pair(_ range: ClosedRange<Double>) -> String {
      "[\(number(range) * reach), \(number(range) * reach)]"
    }
    func path() -> String { "\"\(awkwardPath(side: reach / 2, hasCurves: true).data)\"" }
    func value(_ key: String) -> String {
      switch key {
      case "position": pair(-0.1...0.9)
      case "size": pair(0...0.7)
      case "bounds.origin": pair(-0.1...0.1)
      case "transform.rotation", "sublayerTransform.rotation", "zPosition": "\(number(-3...3))"
      case "transform.scale.x": "\(number(-1...2))"
      case "opacity", "strokeEnd": "\(pick([0, 1, number(0...1), number(0...1)]))"
      case "cornerRadius", "borderWidth", "lineWidth", "lineDashPhase": "\(number(0...12))"
      case "hidden": "\(chance(0.3))"
      case "masksToBounds": "\(chance(0.8))"
      case "path": path()
      case "lineDashPattern": "[\(number(0...9)), \(number(1...9))]"
      case "lineCap": pick([#""round""#, #""square""#])
      case "lineJoin": pick([#""round""#, #""bevel""#])
      case "fillRule": #""evenOdd""#
      default: color()
      }
    }
    var keys = [
      "position", "size", "bounds.origin", "transform.rotation", "transform.scale.x",
      "sublayerTransform.rotation",
      "zPosition", "opacity", "hidden", "cornerRadius", "borderWidth", "borderColor",
      "backgroundColor", "masksToBounds",
    ]
    var members: [String] = []
    if chance(0.5) {
      keys += [
        "fillColor", "fillRule", "strokeColor", "lineWidth", "lineCap", "lineJoin",
        "lineDashPattern", "lineDashPhase", "strokeEnd", "path",
      ]
      members.append(#""type": "shape""#)
    }
    for key in keys
    where key == "path" || chance(key.hasSuffix("Color") || key == "size" ? 0.8 : 0.35) {
      members.append(#""\#(key)": \#(value(key))"#)
    }
    let animations = (0..<pick([0, 0, 1, 2])).map { _ in
      let key = pick(keys)
      return
        #"{"keyPath": "\#(key)", "to": \#(value(key)), "beginTime": \#(number(0...0.6)), "duration": \#(number(0.1...0.6))}"#
    }
    let sublayers = (0..<(depth < 3 ? pick([0, 0, 1, 3]) : 0)).map { _ in
      layer(reach: reach * 0.7, depth: depth + 1)
    }
    if chance(0.1) { members.append(#""beginTime": \#(number(0...1))"#) }
    members.append(#""animations": [\#(animations.joined(separator: ","))]"#)
    members.append(#""sublayers": [\#(sublayers.joined(separator: ","))]"#)
    return "{\(members.joined(separator: ", "))}"
  }
}
