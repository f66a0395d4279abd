import Assets
import Diagnostics
import Drawing
import Geometry
import Posix
import SVG

/// Loads the images that layers show, each of them once.
final class LottieImageLoader {
  typealias ImagePicture = (picture: DisplayItem.Content, count: DrawCount)

  private let files: AssetStore
  private let slotFiles: [AssetStore]
  private let reporter: LottieReporter
  /// By the ids of their assets.
  private var images: [String: ImagePicture?] = [:]
  /// The warning for each image that is left out, which every layer that shows it repeats.
  private var omissions: [String: LottieLocated<String>] = [:]

  init(files: AssetStore, slotFiles: [AssetStore], reporter: LottieReporter) {
    self.files = files
    self.slotFiles = slotFiles
    self.reporter = reporter
  }

  /// Nil if the asset has an error or is not drawn.
  func image(of asset: LottieAsset) -> ImagePicture? {
    let image = images[asset.id] ?? load(asset)
    images[asset.id] = .some(image)
    if let omission = omissions[asset.id] { reporter.warn(omission.value, at: omission.location) }
    return image
  }

  private func load(_ asset: LottieAsset) -> ImagePicture? {
    reporter.report(asset.problems)
    guard let model = asset.image else {
      if asset.layers != nil { reporter.error(#""p" is missing here"#, at: asset.location) }
      return nil
    }
    let path = model.path
    let location = model.fileName.location
    guard !path.isRemote else {
      omissions[asset.id] = LottieLocated(
        value: "the image \(path.quoted) is not drawn, because nothing is fetched from a network",
        location: location)
      return nil
    }
    do {
      let image = try (location.slotOverride.map { slotFiles[$0] } ?? files).image(path)
      files.shared.note(image, report: reporter.reporter(at: location))
      let item = model.item(showing: image.contents)
      var count = DrawCount()
      count.layers = image.contents.svg?.layerCount ?? 0
      count.segments = image.contents.svg?.segmentCount ?? 0
      count.depth = image.contents.svg?.depth ?? 0
      return (item.transform == .identity ? item.content : .group(Group([item])), count)
    } catch  where error.reason == .missingFile && location.slotOverride == nil {
      omissions[asset.id] = LottieLocated(
        value: "the image \(path.quoted) is left out: \(error.message)", location: location)
      return nil
    } catch {
      reporter.error("cannot use the image \(path.quoted): \(error.message)", at: location)
      return nil
    }
  }
}

extension LottieImage {
  /// An image in a slot keeps its shape, and is cropped to fill the asset. Any other is stretched.
  fileprivate func item(showing contents: ImageContents) -> DisplayItem {
    let frame = Rect(size: size ?? contents.size)
    let scales = frame.size / contents.size
    guard slotID != nil, scales.x != scales.y else { return contents.item(filling: frame) }
    let covering = contents.size * max(scales.x, scales.y)
    let whole = contents.item(filling: Rect(origin: frame.center - covering * 0.5, size: covering))
    return DisplayItem(.group(Group([whole], clip: .box(RoundedRect(frame)))))
  }

  /// Exporters start a folder with a slash, and still mean one beside the file.
  fileprivate var path: String {
    let name = fileName.value
    guard !folder.isEmpty, !name.hasPrefix("data:"), !name.isRemote else { return name }
    let start = folder.isRemote ? folder : String(folder.drop { $0 == "/" })
    return start + (folder.hasSuffix("/") ? "" : "/") + name
  }
}
