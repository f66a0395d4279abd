import Diagnostics

/// What an export has lost, each thing once.
final class LossLog {
  private(set) var messages: [String] = []
  private var seen: Set<String> = []

  func note(_ feature: String, in layer: String?) {
    let message =
      (layer.map { "in the layer \($0.quoted), " } ?? "in a layer without a name, ") + feature
    if seen.insert(message).inserted { messages.append(message) }
  }
}
