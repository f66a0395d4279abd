import Drawing
import Foundation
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

  private static let spatialKeys = [
    "position", "size", "bounds.origin", "transform.rotation", "transform.scale.x",
    "sublayerTransform.rotation", "zPosition", "opacity", "hidden",
  ]
  private static let depthKeys = [
    "transform.rotation.x", "transform.rotation.y", "transform.perspective",
    "sublayerTransform.perspective", "doubleSided",
  ]
  private static let boxKeys = [
    "cornerRadius", "cornerCurve", "maskedCorners", "borderWidth", "borderColor", "backgroundColor",
    "masksToBounds",
  ]
  /// Each set is given to some of the layers.
  private static let effectKeys = [
    ["shadowOpacity", "shadowColor", "shadowRadius", "shadowOffset", "shadowPath"], ["blur"],
    ["backdropBlur"], ["blendMode"],
  ]
  /// The first key of each is always given.
  private static let typeKeys: KeyValuePairs = [
    "shape": [
      "path", "fillColor", "fillRule", "strokeColor", "lineWidth", "lineCap", "lineJoin",
      "lineDashPattern", "lineDashPhase", "strokeEnd",
    ],
    "gradient": ["colors", "gradientType", "locations", "startPoint", "endPoint"],
    "text": [
      "string", "fontSize", "foregroundColor", "wrapped", "kern", "lineHeight", "truncationMode",
    ],
    "image": ["contents", "contentsGravity", "contentsRect", "contentsCenter", "contentsScale"],
    "replicator": ["instanceCount", "instanceDelay", "instanceTransform", "instanceColor"],
    "emitter": ["emitterPosition", "emitterSize", "emitterShape", "renderMode", "birthRate"],
  ]

  private mutating func color() -> String {
    "[\(number(0...1)), \(number(0...1)), \(number(0...1)), \(chance(0.5) ? 1 : number(0...1))]"
  }

  private mutating func value(of key: String, reach: Double) -> String {
    func numbers(_ count: Int, _ range: ClosedRange<Double>, times scale: Double = 1) -> String {
      "\((0..<count).map { _ in number(range) * scale })"
    }
    func word(_ choices: String...) -> String { "\"\(pick(choices))\"" }
    return switch key {
    case "position", "emitterPosition": numbers(2, -0.1...0.9, times: reach)
    case "size", "emitterSize": numbers(2, 0...0.7, times: reach)
    case "bounds.origin", "shadowOffset": numbers(2, -0.1...0.1, times: reach)
    case "startPoint", "endPoint": numbers(2, -0.2...1.2)
    case "locations": numbers(3, -0.5...1.5)
    case "contentsRect", "contentsCenter": numbers(4, 0...0.6)
    case "lineDashPattern": numbers(2, 1...9)
    case "zPosition", "kern": "\(number(-3...3))"
    case _ where key.contains("rotation"): "\(number(-3...3))"
    case _ where key.hasSuffix("perspective"): "\(number(0.3...3) * reach)"
    case "transform.scale.x": "\(number(-1...2))"
    case "opacity", "strokeEnd": "\(pick([0, 1, number(0...1), number(0...1)]))"
    case "shadowOpacity", "instanceDelay": "\(number(0...1))"
    case "cornerRadius", "borderWidth", "lineWidth", "lineDashPhase", "contentsScale", "birthRate":
      "\(number(0...12))"
    case "blur", "backdropBlur", "shadowRadius": "\(number(0...pick([3, 6, 20])))"
    case "fontSize", "lineHeight": "\(number(6...40))"
    case "instanceCount": "\(integer(0...3))"
    case "instanceTransform":
      #"{"translation": \#(numbers(3, -9...9)), "rotation": \#(numbers(3, 0...1))}"#
    case "hidden", "doubleSided": "\(chance(0.3))"
    case "masksToBounds", "wrapped": "\(chance(0.8))"
    case "path", "shadowPath": word(awkwardPath(side: reach / 2, hasCurves: true).data)
    case "colors": "[\(color()), \(color()), \(color())]"
    case "maskedCorners": #"["topLeft", "bottomRight"]"#
    case "cornerCurve": word("continuous")
    case "lineCap": word("round", "square")
    case "lineJoin": word("round", "bevel")
    case "fillRule": word("evenOdd")
    case "blendMode": word(pick(BlendMode.allCases).rawValue)
    case "gradientType": word("radial", "conic")
    case "string": word("Quick jumps over 🙂 it", "שלום abc", "W")
    case "truncationMode": word("start", "middle", "end")
    case "contents": word(avatar)
    case "contentsGravity": word("center", "resizeAspect", "resizeAspectFill")
    case "emitterShape": word("line", "circle", "rectangle")
    case "renderMode": word("additive", "oldestLast")
    default: color()
    }
  }

  private mutating func layer(reach: Double, depth: Int) -> String {
    var (keys, required, members) = (Self.spatialKeys, Set<String>(), [String]())
    if chance(0.2) { keys += Self.depthKeys }
    let isFlat = !chance(0.06)
    if isFlat {
      keys += Self.boxKeys
      for effect in Self.effectKeys where chance(0.15) {
        keys += effect
        required.insert(effect[0])
      }
      if depth < 2, chance(0.15) {
        members.append(#""mask": \#(layer(reach: reach, depth: depth + 2))"#)
      }
    }
    if !isFlat {
      members.append(#""type": "transformLayer""#)
    } else if chance(0.7) {
      let (type, own) = Self.typeKeys[chance(0.3) ? 0 : integer(0...Self.typeKeys.count - 1)]
      keys += own
      required.insert(own[0])
      members.append(#""type": "\#(type)""#)
      // This is the default. Written out, it says that a text is meant to start far above its position.
      if type == "text" { members.append(#""verticalAlignment": "top""#) }
      if type == "emitter" {
        members.append(
          #"""
          "emitterCells": [{"birthRate": \#(number(1...9)), "lifetime": \#(number(0.1...0.5)), "spin": 3,
            "velocity": \#(number(0...90)), "emissionRange": 6, "color": \#(color()),
            "contents": \#(layer(reach: reach / 3, depth: 3))}]
          """#)
      }
    }
    for key in keys
    where required.contains(key) || chance(key.hasSuffix("Color") || key == "size" ? 0.8 : 0.35) {
      members.append(#""\#(key)": \#(value(of: key, reach: reach))"#)
    }
    let animations = (0..<pick([0, 0, 1, 2])).map { _ in
      let key = chance(0.3) ? "position" : pick(keys)
      return #"""
        {"keyPath": "\#(key)", "to": \#(value(of: key, reach: reach)),
         "beginTime": \#(number(0...0.6)), "duration": \#(number(0.1...0.6))}
        """#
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

/// As a data URI, so that a scene can show it from any folder.
private let avatar =
  "data:image/png;base64,"
  + Data((try? bytes(ofFile: projectRoot + "/scenes/pictures/avatar.png")) ?? [])
  .base64EncodedString()
