import Diagnostics
import Errors
import Layers
import SVG
import Text
import Timeline

/// Looks over finished layers for keys that are each valid, but do not work together.
extension BuildContext {
  /// The layer and all inside it, once nothing more can happen to them.
  func finish(_ scope: LayerScope) -> Layer {
    let layer = scope.layer.finished()
    check(layer, madeBy: scope.layer)
    return layer
  }

  private func check(_ layer: Layer, madeBy layerBuilder: LayerBuilder) {
    guard let expanded = builder.layers[ObjectIdentifier(layerBuilder)] else { return }
    expanded.scope.finished = layer
    if let cascade = expanded.cascade {
      cascade.checkParams(of: expanded.scope, slots: layer.embedded?.params)
      if !builder.overrides.isGenerated {
        cascade.checkShadow(of: layer, in: expanded.scope)
        cascade.checkDelayedOpacity()
        if layer.type == .text {
          cascade.checkTextPosition(of: layer, in: expanded.scope)
          cascade.checkLineHeight(of: layer)
        }
      }
      switch layer.type {
      case .text: cascade.checkFonts(of: layer)
      case .gradient: cascade.checkStops(of: layer)
      case .image: cascade.checkSlices(of: layer)
      case .transformLayer: cascade.checkPlaneKeys()
      default: break
      }
    }
    for (child, finished) in zip(layerBuilder.children, layer.children) {
      check(finished, madeBy: child)
    }
  }
}

extension StyleCascade {
  /// A param that a use gives, that its component or its file lacks, and that nothing reads, is
  /// most likely misspelled.
  fileprivate func checkParams(of scope: LayerScope, slots: [String]?) {
    guard ownCount > 1 || slots != nil, let given = levels[0].element.params?.constant else {
      return
    }
    let declared = levels.dropFirst().flatMap { $0.element.params?.constant ?? [] }
    let known = declared.map(\.source.key) + (slots ?? [])
    for field in given where !known.contains(field.source.key) {
      let name = field.source.key
      guard let slot = scope.slot(ofParam: name), !scope.params[slot].isUsed else { continue }
      let file =
        scope.layer.type == .scene ? "the scene has no param" : "the Lottie file has no slot"
      let lack = ownCount > 1 ? "\(levels[1].label) has no param" : file
      let advice = known.isEmpty ? "it has none" : Spelling.advice(for: name, among: known)
      levels[0].context.location(of: field).warn("\(lack) \(name.quoted); \(advice)")
    }
  }

  fileprivate func checkStops(of layer: Layer) {
    let allColors = layer.values(of: "colors")
    let allLocations = layer.values(of: "locations")
    guard allColors.count == 1, case .colors(let colors) = allColors[0], allLocations.count == 1,
      case .locations(let locations) = allLocations[0], !locations.isEmpty,
      locations.count != colors.count
    else { return }
    (location(ofProperty: "locations") ?? location).report(
      #""locations" needs one number for each of the \#(colors.count) colours, not \#(locations.count)"#
    )
  }

  fileprivate func checkSlices(of layer: Layer) {
    guard let center = location(ofProperty: "contentsCenter"),
      layer.values(of: "contents").contains(where: {
        if case .image(.svg?) = $0 { true } else { false }
      })
    else { return }
    center.warn(#""contentsCenter" is ignored for an SVG file, which is stretched as a whole"#)
  }

  fileprivate func checkPlaneKeys() {
    let keys = [
      "backgroundColor", "borderWidth", "shadowOpacity", "masksToBounds", "blendMode", "blur",
      "backdropBlur",
    ]
    let mask = nearest(\.mask).map { $0.context.location(of: $0.field) }
    for case let key? in keys.map(location(ofProperty:)) + [mask] {
      key.warn(
        "\(key.source.label) is ignored, because a transformLayer has no plane of its own; "
          + "put it on a layer inside or around this one")
    }
  }

  /// Warns of weights and characters that a text layer asks for and its fonts lack.
  fileprivate func checkFonts(of layer: Layer) {
    var texts: [StyledText] = []
    for case .text(let text) in layer.values(of: "string") { texts.append(text) }
    var fonts: Set<ObjectIdentifier> = []
    for case .font(let font?) in layer.values(of: "font")
    where fonts.insert(ObjectIdentifier(font)).inserted {
      checkWeights(of: layer, in: font)
      (location(ofProperty: "string") ?? location).warn(ofGapsIn: texts, setIn: font)
    }
  }

  private func checkWeights(of layer: Layer, in font: FontFamily) {
    guard let only = font.onlyWeight else { return }
    let written = location(ofProperty: "fontWeight")
    // The model's weight counts only if it was written. Weights are 100 apart.
    let weights = layer.values(of: "fontWeight").dropFirst(written == nil ? 1 : 0)
    guard weights.contains(where: { abs(($0.number ?? only) - only) > 50 }) else { return }
    (written ?? location).warn(
      "the font \(font.name.quoted) has only the weight \(Int(only)), so \"fontWeight\" does "
        + "nothing; name a family with more weights, or a variable font")
  }
}

extension BuildLocation {
  /// - Parameter font: For the runs that have none of their own.
  func warn(ofGapsIn texts: [StyledText], setIn font: FontFamily) {
    var strings: [(font: FontFamily, string: String)] = []
    for run in texts.flatMap({ $0.runs.isEmpty ? [TextRun($0.string)] : $0.runs }) {
      let own = run.attributes.font ?? font
      if !strings.contains(where: { $0.font === own }) { strings.append((own, "")) }
      // Side by side, two characters could be read as one.
      for index in strings.indices where strings[index].font === own {
        strings[index].string += run.string + "\n"
      }
    }
    for (font, string) in strings {
      for warning in font.gaps(in: string, deadline: context.builder.overrides.deadline).warnings {
        warn(warning)
      }
    }
  }
}
