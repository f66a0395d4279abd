import Diagnostics
import Drawing
import Errors
import Expressions
import Layers
import Text

/// Loads the images and fonts that values name.
extension BuildContext {
  func image(_ datum: Datum, at source: SourceValue) -> Image? {
    guard let name = decode(source, as: datum, with: { $0.string() }) else { return nil }
    let assets = assets(for: source)
    do {
      let image = try assets.image(name)
      if let warning = assets.warning(aboutImage: name) {
        warn(at: source, "in the image \(name.quoted), \(warning)")
      }
      return image
    } catch {
      return fail(at: source, "cannot use the image \(name.quoted)\(inLayer): \(error.message)")
    }
  }

  func font(_ datum: Datum, at source: SourceValue) -> FontFamily? {
    guard let name = decode(source, as: datum, with: { $0.string() }) else { return nil }
    do {
      return try assets(for: source).font(name)
    } catch {
      return fail(at: source, "cannot use the font \(name.quoted)\(inLayer): \(error.message)")
    }
  }

  private var inLayer: String { scope?.writtenName.map { " in the layer \($0.quoted)" } ?? "" }
}
