/// Asks the renderer what only it knows: sizes of texts and images, system colours, and values in mid-animation.
///
/// A question is a small scene, and the key path of its one layer whose value at time 0 is wanted. Without a key
/// path, the answer is the scene's length.
final class RendererClient {
  /// Takes a question in JSON and answers in JSON, with `null` if the scene has an error.
  private let answer: (String) -> String
  private var systemColors: [String: [CGFloat]] = [:]

  init(answer: @escaping (String) -> String = { _ in "null" }) { self.answer = answer }

  /// Red, green, blue and alpha.
  func channels(ofSystemColor name: String) -> [CGFloat] {
    let channels =
      systemColors[name]
      ?? value(of: "backgroundColor", in: ["backgroundColor": .string(name)])?.numbers
    systemColors[name] = channels
    return channels ?? [0, 0, 0, 1]
  }

  func value(of keyPath: String, in layer: JSONObject) -> JSON? {
    let layer = JSON.object(layer + ["name": "subject"])
    return ask([
      "scene": ["size": [1, 1], "duration": 1, "layers": [layer]], "keyPath": .string(keyPath),
    ])
  }

  /// The size of a text or an image.
  func naturalSize(of layer: JSONObject) -> CGSize? {
    let sides = value(of: "size", in: ["size": "fit"] + layer)?.numbers ?? []
    return sides.count == 2 ? CGSize(width: sides[0], height: sides[1]) : nil
  }

  /// Nil if the renderer cannot tell how long the scene should be.
  func duration(of scene: JSONObject) -> Double? { ask(["scene": .object(scene)])?.number }

  /// How long a spring takes to come to rest.
  func settlingDuration(of spring: JSON) -> Double {
    let animation: JSON = ["keyPath": "zPosition", "to": 1, "timing": spring]
    return duration(of: ["size": [1, 1], "hold": 0, "layers": [["animations": [animation]]]])
      ?? .infinity
  }

  private func ask(_ question: JSON) -> JSON? {
    let value = try? JSONDecoder().decode(JSON.self, from: Data(answer(question.text).utf8))
    return value == .null ? nil : value
  }
}
