import Drawing
import Errors
import Export
import Geometry
import Layers
import SVG
import Text
import Timing

extension Scene {
  /// - Parameters:
  ///   - playback: The stretch of time to export.
  ///   - items: Gives the display items at a time.
  func exportSource(
    during playback: Playback, items: @escaping (Double) throws(Failure) -> [DisplayItem]
  ) -> Export.Source {
    let size = Point(Double(viewport.width), Double(viewport.height))
    var source = Export.Source(size: size, playback: playback) { time throws(Failure) in
      let color = background(at: time)
      let backdrop = DisplayItem(id: -1, .fill(.box(RoundedRect(Rect(size: size))), .color(color)))
      return (color.alpha > 0 ? [backdrop] : [])
        + viewport.displayList(of: try items(time), over: color).items
    }
    source.scale = viewport.transform.largestScale
    source.eventTimes = timeline.flatMap { [$0.begin, $0.end] }
    // A Lottie file that is exported keeps its own.
    source.markers =
      markers + (root.sublayers.count == 1 ? root.sublayers[0].embedded?.lottie?.markers ?? [] : [])
    source.words = { times in
      var seen = Set<String>()
      return words(at: times).filter { !$0.isEmpty && seen.insert($0).inserted }
    }
    return source
  }

  /// The words of its layers that are not hidden: their texts, and the texts in the files that they show.
  private func words(at times: [Double]) -> [String] {
    allLayers.flatMap { address -> [String] in
      let types: [LayerType] = [.text, .image, .lottie, .svg, .scene]
      guard types.contains(address.layer.type) else { return [] }
      let shown = times.filter { Property.hidden.read(address.presentation(at: $0)) != .flag(true) }
      return Self.words(of: address, at: shown)
    }
  }

  private static func words(of address: LayerAddress, at times: [Double]) -> [String] {
    let localTimes = times.map(address.clock.localTime)
    switch address.layer.embedded {
    case .scene(let inner, _): return inner.scene.words(at: localTimes)
    case .lottie(let animation): return localTimes.flatMap(animation.words)
    case .svg(let document): return times.isEmpty ? [] : document.words
    default: break
    }
    return times.flatMap { time -> [String] in
      if let text = address.textLayout(at: time) {
        return [text.lineStrings.joined(separator: " ")]
      }
      let contents = Property.named("contents")?.read(address.presentation(at: time))
      guard case .image(.svg(let document)?)? = contents else { return [] }
      return document.words
    }
  }
}
