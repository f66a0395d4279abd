import Layers

extension Blueprint {
  /// Looks for keys that are each valid, but do not work together.
  func check(_ layer: Layer) {
    func at(_ key: String) -> Node { self[key] ?? own[0] }
    checkParams(slots: layer.embedded?.slots)
    switch layer.type {
    case .text: (levels.first { $0.json["string"] != nil } ?? own[0]).checkGlyphs(of: layer)
    case .gradient:
      let (colors, locations) = (layer.values(of: "colors"), layer.values(of: "locations"))
      if colors.count == 1, locations.count == 1, case .colors(let colors) = colors[0],
        case .locations(let locations) = locations[0], !locations.isEmpty,
        locations.count != colors.count
      {
        at("locations").report(
          #""locations" needs one number for each of the \#(colors.count) colours, not \#(locations.count)"#
        )
      }
    case .transformLayer:
      let flat = [
        "backgroundColor", "borderWidth", "shadowOpacity", "masksToBounds", "mask", "blendMode",
        "blur",
        "backdropBlur",
      ]
      for key in flat where self[key] != nil {
        at(key).warn(
          "\(key.quoted) is ignored, because a transformLayer has no plane of its own; "
            + "put it on a layer inside or around this one")
      }
    default: break
    }
  }

  /// A param that a use gives, that its component or its Lottie file lacks and that nothing reads, is
  /// most likely misspelled.
  private func checkParams(slots: [String]?) {
    guard own.count > 1 || slots != nil, let given = own[0]["params"]?.entries(),
      let names = own[0].context.names
    else { return }
    let known =
      levels.dropFirst().flatMap { $0["params"]?.entries() ?? [] }.map(\.key) + (slots ?? [])
    let lack = own.count > 1 ? "\(own[1].label) has no param" : "the Lottie file has no slot"
    for entry in given
    where !known.contains(entry.key)
      && names.params.contains(where: { $0.name == entry.key && !$0.isUsed })
    {
      entry.raw.warn(
        "\(lack) \(entry.key.quoted); \(known.isEmpty ? "it has none" : entry.raw.advice(for: entry.key, among: known))"
      )
    }
  }
}
